import * as tensorcut from '../node_modules/tensorcut/dist/esm/index.js';
import { workload } from '../workload.mjs';
import { report } from './report.mjs';

if (globalThis.document) {
  new Worker(import.meta.url, { type: 'module' }).onmessage = ({ data }) => {
    report({ ...data, part: tensorcut.toArray(data.part) });
  };
} else {
  const [, part] = tensorcut.split([1, 2], 2);
  postMessage({ ...workload(tensorcut), part }, [part.data.buffer]);
}
