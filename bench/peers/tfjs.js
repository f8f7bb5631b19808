// TensorFlow.js on its wasm backend, on one thread, from typed arrays to typed arrays.

async function load() {
  const tf = await import('@tensorflow/tfjs-core');
  const { setWasmPaths } = await import('@tensorflow/tfjs-backend-wasm');
  if (globalThis.document) setWasmPaths('/node_modules/@tensorflow/tfjs-backend-wasm/dist/');
  tf.enableProdMode();
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  if (!(await tf.setBackend('wasm'))) throw new Error('the wasm backend did not start');
  return tf;
}

let loaded;

/** A contender from `operation(tf, ...args)`, which gives a list of tensors. */
function rival(operation) {
  return {
    async prepare(...args) {
      const tf = await (loaded ??= load());
      return () => {
        // Read outside `tidy`, which would search each returned array for tensors, item by item.
        const results = tf.tidy(() => operation(tf, ...args));
        const arrays = results.map((result) => result.dataSync());
        tf.dispose(results);
        return arrays;
      };
    },
  };
}

const toTensor = (tf, { data, shape }) => tf.tensor(data, shape);

export const bucketize = rival((tf, values, boundaries) => [
  tf.upperBound(tf.tensor1d(boundaries), tf.tensor1d(values)),
]);

export const split = rival((tf, value, sizes, axis) => tf.split(toTensor(tf, value), sizes, axis));

export const concat = rival((tf, values, axis) => [
  tf.concat(
    values.map((value) => toTensor(tf, value)),
    axis,
  ),
]);
