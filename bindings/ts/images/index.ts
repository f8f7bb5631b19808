export { fromImage } from './from-image.js';
export type { FromImageOptions } from './from-image.js';
export type { ImageLayout, ImageOptions } from './options.js';
export { toImage } from './to-image.js';
export type { RgbaImage, ToImageOptions } from './to-image.js';
