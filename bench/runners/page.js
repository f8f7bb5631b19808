import { caseNamed } from '../cases/index.js';
import { measure } from '../measure.js';

export const measureJob = (job) => measure(caseNamed(job.name), job);
