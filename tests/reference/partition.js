import { MAX_ELEMENTS, MAX_PARTS, listOf, need } from './checks.js';
import { copier, copyOf, fromValues, gather, zeros } from './elements.js';
import { read, readList, readScalar, readWhole } from './inputs.js';
import { product, range, sameShape, startsWith } from './shapes.js';

function rowShapeOf(source, leading) {
  need(startsWith(source.shape, leading), 'a shape that starts with that of the ids');
  return source.shape.slice(leading.length);
}

function takeRows(data, ids, rows) {
  const rowShape = rowShapeOf(data, ids.shape);
  const width = product(rowShape);
  const indexOf = (i) => rows[(i / width) | 0] * width + (i % width);
  return gather(data, [rows.length, ...rowShape], indexOf);
}

export function dynamicStitch(indices, data) {
  const lists = listOf(indices).map((list) => readWhole(list, 0, MAX_ELEMENTS - 1));
  const pieces = listOf(data).map(read);
  need(lists.length === pieces.length, 'a piece for each list');
  const rowShape = rowShapeOf(pieces[0], lists[0].shape);
  const width = product(rowShape);
  const last = lists.flatMap(({ values }) => values).reduce((a, b) => (a > b ? a : b), -1);
  const result = zeros(pieces[0].dtype, [last + 1, ...rowShape]);
  pieces.forEach((piece, p) => {
    need(piece.dtype === result.dtype, 'one dtype');
    need(sameShape(rowShapeOf(piece, lists[p].shape), rowShape), 'one row shape');
    const copy = copier(result, piece);
    lists[p].values.forEach((to, from) => {
      for (let k = 0; k < width; k++) copy(to * width + k, from * width + k);
    });
  });
  return result;
}

export function partitioner(partitions, numPartitions) {
  const count = readScalar(numPartitions, 1, MAX_PARTS);
  const ids = readWhole(partitions, 0, count - 1, { allowBool: true });
  const members = range(count).map(() => []);
  ids.values.forEach((id, row) => members[id].push(row));
  const rowSplits = [0];
  for (const rows of members) rowSplits.push(rowSplits.at(-1) + rows.length);

  function stitchParts(parts) {
    if (!Array.isArray(parts)) {
      need(sameShape(readList(parts?.rowSplits, 0, Infinity), rowSplits), 'the same row splits');
      return dynamicStitch([Int32Array.from(members.flat())], [parts.values]);
    }
    need(parts.length === count, 'every part');
    const given = range(count).filter((p) => parts[p] !== undefined || members[p].length > 0);
    return dynamicStitch(
      given.map((p) => Int32Array.from(members[p])),
      given.map((p) => parts[p]),
    );
  }

  return {
    numPartitions: count,
    counts: Int32Array.from(members, (rows) => rows.length),
    partition(data) {
      const source = read(data);
      return members.map((rows) => takeRows(source, ids, rows));
    },
    pack: (data) => ({
      values: takeRows(read(data), ids, members.flat()),
      rowSplits: fromValues('int32', [count + 1], rowSplits),
    }),
    stitch(parts) {
      const flat = stitchParts(parts);
      return copyOf(flat, [...ids.shape, ...flat.shape.slice(1)]);
    },
  };
}

export function dynamicPartition(data, partitions, numPartitions) {
  return partitioner(partitions, numPartitions).partition(data);
}
