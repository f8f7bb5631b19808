// ESRGAN Slim from UpscalerJS (MIT): a trained network that doubles an RGB image of any size.
import { readFile } from 'node:fs/promises';
import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';

export const SCALE = 2;
/** How far the network looks around a pixel: the radii of its convolutions, added up. */
export const REACH = 10;

const FOLDER = new URL('../node_modules/@upscalerjs/esrgan-slim/models/x2/', import.meta.url);

async function readArtifacts() {
  const json = JSON.parse(await readFile(new URL('model.json', FOLDER), 'utf8'));
  return tf.io.getModelArtifactsForJSON(json, async ([{ weights, paths }]) => {
    const bytes = await readFile(new URL(paths[0], FOLDER));
    return [weights, new Uint8Array(bytes).buffer];
  });
}

/** Gives a function from RGBA `[height, width, 4]` to the same, doubled, with values of 0 to 255. */
export async function loadModel() {
  await tf.setBackend('wasm');
  const network = await tf.loadLayersModel({ load: readArtifacts });
  return ({ data, shape }) =>
    tf.tidy(() => {
      const [colours, alpha] = tf.split(tf.tensor(data, [1, ...shape], 'float32'), [3, 1], 3);
      // The network knows only colours, so alpha is interpolated.
      const size = [SCALE * shape[0], SCALE * shape[1]];
      const parts = [network.predict(colours), tf.image.resizeBilinear(alpha, size, false, true)];
      return { data: tf.concat(parts, 3).dataSync(), shape: [...size, 4] };
    });
}
