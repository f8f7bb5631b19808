import { fromImage, toArray, toImage } from '../node_modules/tensorcut/dist/esm/index.js';
import { report } from './report.mjs';

const context = new OffscreenCanvas(2, 1).getContext('2d');
context.fillStyle = 'rgb(255 0 51)';
context.fillRect(0, 0, 2, 1);

const planes = fromImage(context.getImageData(0, 0, 2, 1), { layout: 'chw', scale: 1 });
const { data, width, height } = toImage(planes, { layout: 'chw', scale: 1 });
report({ planes: toArray(planes), back: toArray(new ImageData(data, width, height)) });
