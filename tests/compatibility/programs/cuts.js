import { small } from '../outcomes.js';

export const cuts = {
  split(tc, draw) {
    const shape = draw.shape();
    const [axis, count] = [draw.int(0, shape.length - 1), draw.int(1, 4)];
    const value = draw.bits(shape.with(axis, Math.ceil(shape[axis] / count) * count));
    return tc.split(value, count, draw.pick(axis, axis - shape.length));
  },

  'splitV, and concat in another order'(tc, draw) {
    const shape = draw.shape();
    const axis = draw.int(0, shape.length - 1);
    const size = () => draw.int(0, Math.floor(shape[axis] / 2));
    const parts = tc.splitV(draw.bits(shape), [size(), -1, size()], axis);
    return [parts, tc.concat(parts.toReversed(), axis)];
  },

  'channels to planes, and back into out'(tc, draw) {
    const channels = draw.inTurn([2, 3, 4]);
    const dtype = draw.pick('uint8', 'uint8', 'int16', 'float32', 'float64');
    const planes = tc.split(draw.bits([draw.rows(), channels], dtype), channels, 1);
    const out = draw.bits([planes[0].shape[0] * channels], dtype).data;
    const joined = tc.concat(planes.toReversed(), -1, { out });
    return [planes, joined, joined.data === out];
  },

  'split into views': small((tc, draw) => {
    const value = draw.bits([1, 6, draw.rows()], draw.pick('uint8', 'float32', 'int64'));
    const parts = tc.split(value, 3, 1, { view: true });
    return [parts, parts.map(({ data }) => [data.buffer === value.data.buffer, data.byteOffset])];
  }),

  'splitND and concatND'(tc, draw) {
    const shape = draw.shape();
    const counts = shape.map(() => draw.int(1, 4));
    const least = shape.map(
      (length, axis) => (counts[axis] - (length % counts[axis])) % counts[axis],
    );
    const paddings = least.map((padding, axis) => padding + draw.int(0, 1) * counts[axis]);
    const value = draw.bits(shape);
    const padded = tc.splitND(value, counts, { paddings });
    const tight = tc.splitND(value, counts, { paddings: 'auto' });
    return [
      padded,
      tight,
      tc.concatND(padded.toReversed(), counts, { paddings }),
      tc.concatND(tight.toReversed(), counts, { shape }),
    ];
  },

  'a variable is read and assigned in tiles'(tc, draw) {
    const shape = draw.shape(2).map((length) => 2 * Math.ceil(length / 2) - 1);
    const options = { paddings: [1, 1] };
    const variable = new tc.Variable(draw.bits(shape));
    const first = variable.read();
    variable.assign(draw.bits(shape));
    const tiles = tc.readVariableSplitND(variable, [2, 2], { ...options, count: 4 });
    tc.assignVariableConcatND(variable, tiles.toReversed(), [2, 2], options);
    return [variable.dtype, variable.shape, first, tiles, variable.read()];
  },
};
