export { argmax, max } from './argmax.js';
export type { ArgmaxOptions, IndexType, IndexTypeOf } from './argmax.js';
export { topK } from './top-k.js';
export type { TopK } from './top-k.js';
