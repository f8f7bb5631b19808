import { need, oneOf, withDefaults } from './checks.js';
import { lanesOf } from './dtypes.js';
import { deliver, fromValues, gather, valuesOf } from './elements.js';
import { axisOf, read, readScalar } from './inputs.js';
import { product, range, toCoordinates, toIndex } from './shapes.js';

const HIGHEST_INDEX = { int32: Infinity, uint8: 255, uint16: 65535 };
const INDEX_TYPE_OF = {
  Int32Array: 'int32',
  Uint8Array: 'uint8',
  Uint8ClampedArray: 'uint8',
  Uint16Array: 'uint16',
};

/** For a stable sort, largest first. */
function compare(a, b) {
  if (a !== a || b !== b) return (b !== b) - (a !== a);
  return (a < b) - (a > b);
}

export function topK(x, k, axis = -1) {
  const source = read(x);
  need(source.dtype !== 'string' && lanesOf(source.dtype) === 1, 'values that have an order');
  const along = axisOf(axis, source.shape.length);
  const length = source.shape[along];
  const shape = source.shape.with(along, readScalar(k, 0, length));
  const values = valuesOf(source);
  const placeOf = (i, index) => toIndex(toCoordinates(i, shape).with(along, index), source.shape);

  const orders = new Map();
  const indices = range(product(shape)).map((i) => {
    const start = placeOf(i, 0);
    if (!orders.has(start)) {
      const line = range(length).map((index) => values[placeOf(i, index)]);
      orders.set(
        start,
        range(length).sort((a, b) => compare(line[a], line[b])),
      );
    }
    return orders.get(start)[toCoordinates(i, shape)[along]];
  });
  return {
    values: gather(source, shape, (i) => placeOf(i, indices[i])),
    indices: fromValues('int32', shape, indices),
  };
}

function best(x, axis) {
  const source = read(x);
  const along = axisOf(axis, source.shape.length);
  const shape = source.shape.toSpliced(along, 1);
  return { ...topK(source, 1, along), shape, length: source.shape[along] };
}

export function argmax(x, axis = -1, options) {
  const given = withDefaults(options, { dtype: undefined, out: undefined });
  const { indices, shape, length } = best(x, axis);
  const { dtype = INDEX_TYPE_OF[given.out?.[Symbol.toStringTag]] ?? 'int32' } = given;
  need(length - 1 <= HIGHEST_INDEX[oneOf(dtype, 'int32', 'uint8', 'uint16')], 'indices that fit');
  return deliver(fromValues(dtype, shape, [...indices.data]), given.out);
}

export function max(x, axis = -1, options) {
  const { out } = withDefaults(options, { out: undefined });
  const { values, shape } = best(x, axis);
  return deliver({ ...values, shape }, out);
}
