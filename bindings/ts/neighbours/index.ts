export { fromArrow } from './from-arrow.js';
