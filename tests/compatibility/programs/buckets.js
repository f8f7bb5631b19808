import { REAL_DTYPES } from '../draw.js';

const drawOptions = (draw) => ({
  closed: draw.pick('left', 'right'),
  nan: draw.pick('last', 'separate'),
});

export const buckets = {
  bucketize: (tc, draw) =>
    tc.bucketize(draw.numbers(draw.shape()), draw.boundaries(), drawOptions(draw)),

  'bucketize of float32 into out'(tc, draw) {
    const { data } = draw.numbers([draw.rows()], 'float32');
    const out = new (draw.pick(Uint16Array, Int32Array))(data.length).fill(77);
    const boundaries = draw.boundaries(draw.inTurn([1, 15, 31, 255, 4095]));
    return [tc.bucketize(data, boundaries, { ...drawOptions(draw), out }).data === out, out];
  },

  'bucketize of any bits, by some of themselves'(tc, draw) {
    const values = draw.bits([draw.rows()], draw.inTurn(REAL_DTYPES.slice(0, 10)));
    const some = values.data.slice(0, draw.pick(3, 20, 200)).filter((x) => !Number.isNaN(x));
    return tc.bucketize(values, some.sort(), { ...drawOptions(draw), dtype: 'uint8' });
  },

  'bucketize as TensorFlow rounds'(tc, draw) {
    const values = draw.numbers(
      [draw.rows()],
      draw.inTurn(['float32', 'float64', 'int32', 'int64']),
    );
    return tc.bucketize(values, draw.boundaries(), { compat: 'tensorflow' });
  },

  'bucketize with a list for each position'(tc, draw) {
    const [width, count] = [draw.pick(1, 3, 64), draw.pick(1, 9, 40)];
    const lists = draw.list(width, () => draw.boundaries(count));
    return tc.bucketize(draw.batch('dense', width), lists, drawOptions(draw));
  },

  'bucketize of sparse and ragged input': (tc, draw) =>
    tc.bucketize(draw.batch(draw.pick('sparse', 'ragged'), 7), draw.boundaries()),
};
