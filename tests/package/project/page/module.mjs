import * as tensorcut from '../node_modules/tensorcut/dist/esm/index.js';
import '../node_modules/tensorcut/dist/esm/tfjs.js';
import { workload } from '../workload.mjs';
import { report } from './report.mjs';

try {
  report(workload(tensorcut));
} catch ({ name, code, message }) {
  report({ name, code, message });
}
