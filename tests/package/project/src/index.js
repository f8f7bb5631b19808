import * as tensorcut from 'tensorcut';
import { registerOps } from 'tensorcut/tfjs';
import { workload } from '../workload.mjs';
import legacy from './legacy.cjs';

const ops = [];
registerOps({ registerOp: (name) => ops.push(name), tensor() {} });
const isOneCopy = legacy.TensorcutError === tensorcut.TensorcutError;
console.log(JSON.stringify({ ...workload(tensorcut), ops: ops.length, isOneCopy }));
