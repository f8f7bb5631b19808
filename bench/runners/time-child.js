import { caseNamed } from '../cases/index.js';
import { measure } from '../measure.js';
import { writeNativeJob } from './native.js';

const job = JSON.parse(process.argv[2]);
const benchCase = caseNamed(job.name);

const result = await measure(benchCase, job, (args, answer) => {
  if (job.nativeFolder) writeNativeJob(job.nativeFolder, benchCase, args, answer);
});
console.log(JSON.stringify(result));
