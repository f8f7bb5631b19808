// Searches a matrix box by box, so that the window needs only the lists of a box's columns.
import { blockOf, copyRuns, shifted } from '../blocks/block.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { RealTensor } from '../core/types.js';
import type { NoData } from '../input/no-data.js';
import { withWindow } from '../kernels/window.js';
import type { PreparedBoundaries } from './prepared.js';

/** A box of the values, seen as a matrix. */
export interface Box {
  origin: [row: number, column: number];
  shape: [rows: number, columns: number];
}

/**
 * Calls `visit` on the int32 buckets, in the window, of each box of the values. `columns` is the
 * number of lists when there are several, and any divisor of the size when there is one.
 */
export function forEachBucketBox(
  prepared: PreparedBoundaries,
  { dtype, data }: RealTensor,
  columns: number,
  noData: NoData | undefined,
  visit: (buckets: Int32Array, box: Box) => void,
): void {
  if (data.length === 0) return;
  const rows = data.length / columns;
  const matrix = blockOf({ dtype, shape: [rows, columns], data });

  withWindow((window) => {
    const block = window.reserve(dtype, Math.min(data.length, BLOCK_ELEMENTS));
    const buckets = window.reserve('int32', block.length);
    const isShared = prepared.rule.positions.every((dimension) => dimension === 1);
    const shared = isShared ? prepared.openSearch(window, dtype, data.length, noData) : undefined;
    const fitting = isShared ? columns : Math.max(1, prepared.listsThatFit(window, dtype));
    const boxColumns = Math.min(columns, block.length, fitting);
    const boxRows = Math.floor(block.length / boxColumns);

    for (let column = 0; column < columns; column += boxColumns) {
      const width = Math.min(boxColumns, columns - column);
      const positions = isShared ? 1 : width;
      const choice = { groupOfRow: undefined, rowSize: width, positions, start: 0 };
      window.scope(() => {
        const search =
          shared ?? prepared.openLists(window, dtype, rows * width, noData, column, width);
        for (let row = 0; row < rows; row += boxRows) {
          const box: Box = { origin: [row, column], shape: [Math.min(boxRows, rows - row), width] };
          const values = window.within(block, dtype, 0, box.shape[0] * width);
          const target = blockOf({ dtype, shape: box.shape, data: values });
          copyRuns(target, shifted(matrix, box.origin), box.shape);
          search.find(values, buckets, choice);
          visit(buckets, box);
        }
      });
    }
  });
}
