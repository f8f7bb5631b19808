export { booleanMask } from './boolean-mask.js';
export { gather } from './gather.js';
