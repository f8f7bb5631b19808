export { padRows, unpadRows } from './pad.js';
export type { PaddedRows, PadRowsOptions } from './pad.js';
export { toRagged } from './to-ragged.js';
export type { ToRaggedOptions } from './to-ragged.js';
