import * as tensorcut from 'tensorcut';
import 'tensorcut/tfjs';
import { workload } from '../workload.mjs';

console.log(JSON.stringify(workload(tensorcut)));
