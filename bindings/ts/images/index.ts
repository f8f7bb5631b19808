export { fromImage, toImage } from './images.js';
