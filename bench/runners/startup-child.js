const values = Float32Array.from({ length: 16 }, (_, i) => i);
const boundaries = Float32Array.of(3, 7, 11);

const firstCalls = {
  async tensorcut() {
    const { bucketize } = await import('tensorcut');
    return bucketize(values, boundaries).data;
  },
  async tfjs() {
    // `require` loads these packages sooner than `import`, which first scans them for exports.
    const require = (await import('node:module')).createRequire(import.meta.url);
    const tf = require('@tensorflow/tfjs-core');
    require('@tensorflow/tfjs-backend-wasm');
    await tf.setBackend('wasm');
    return tf.upperBound(boundaries, values).dataSync();
  },
};

const start = performance.now();
const ids = await firstCalls[JSON.parse(process.argv[2])]();
const ms = performance.now() - start;
console.log(JSON.stringify({ ms, ids: [...ids] }));
