import * as tensorcut from '../node_modules/tensorcut/dist/esm/index.js';
import '../node_modules/tensorcut/dist/esm/tfjs.js';
import { workload } from '../workload.mjs';

try {
  console.log(JSON.stringify(workload(tensorcut)));
} catch ({ name, code, message }) {
  console.log(JSON.stringify({ name, code, message }));
}
