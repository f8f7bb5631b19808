import * as tensorcut from 'tensorcut';
import { registerOps } from 'tensorcut/tfjs';
import { workload } from '../workload.mjs';
import legacy from './legacy.cjs';

/** Uses both entries, and the main one through `require` as well. */
export function useEverything() {
  const ops = [];
  registerOps({ registerOp: (name) => ops.push(name), tensor() {} });
  const isOneCopy = legacy.TensorcutError === tensorcut.TensorcutError;
  return { ...workload(tensorcut), ops: ops.length, isOneCopy };
}
