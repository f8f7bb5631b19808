import { isFloat, slotBytes } from '../core/dtypes.js';
import { vector } from '../core/storage.js';
import type { RealTensor } from '../core/types.js';
import { convert } from '../input/convert.js';
import { extendKeyRange, markKeys, rankMarks } from '../kernels/key-groups.js';
import { withWindow } from '../kernels/window.js';
import { copyOut, forEachBlock, reserveBlock, wordReader } from './numbering.js';
import type { Numbering } from './numbering.js';
import { ENTRIES_PER_ROW, WIDEST_RANGE } from './tuning.js';

/** Numbers integers that lie close together, which are their own codes. Gives nothing for others. */
export function numberByRange(values: RealTensor): Numbering | undefined {
  const { dtype } = values;
  const rows = values.data.length;
  if (isFloat(dtype) || slotBytes(dtype) > 4 || rows === 0) return undefined;
  return withWindow((window) => {
    const read = wordReader(window, values);
    const block = reserveBlock(window, 'int32', rows);
    const range = window.reserve('int32', 2);
    range[0] = 2 ** 31 - 1;
    range[1] = -(2 ** 31);
    const widest = dtype === 'bool' ? 2 : Math.min(rows * ENTRIES_PER_ROW, WIDEST_RANGE);
    forEachBlock(rows, (start, count) => {
      read(block, start, count);
      extendKeyRange(block, count, range);
      return range[1] - range[0] >= widest;
    });
    const lowest = range[0];
    const width = range[1] - lowest + 1;
    // Neither a uint32 past 2^31 nor a bool past 1 is the number that was read.
    const isMisread = dtype === 'uint32' ? lowest < 0 : dtype === 'bool' && range[1] > 1;
    if (width > widest || isMisread) return undefined;

    const table = window.reserve('int32', width).fill(0);
    let distinct = 0;
    forEachBlock(rows, (start, count) => {
      read(block, start, count);
      return (distinct += markKeys(block, count, lowest, table)) === width;
    });
    const marked = window.reserve('int32', distinct);
    rankMarks(table, lowest, marked);
    const keys = convert(vector('int32', copyOut('int32', marked, distinct)), dtype, 'keys');
    return {
      keys,
      codes: values,
      lowest,
      segments: [{ end: rows, ranks: copyOut('int32', table, width) }],
    };
  });
}
