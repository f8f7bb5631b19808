// Radix selection. A round counts the keys in each cell of their range, and keeps only the cells
// that hold a wanted rank. Those are sorted once they are few, or else go through another round.
import type { RealDType } from '../../core/dtypes.js';
import { allocate, copyRange, vector } from '../../core/storage.js';
import { BLOCK_ELEMENTS, MOST_CELLS, SORTED_KEYS, VALUES_PER_CELL } from '../../core/tuning.js';
import { withWindow } from '../../kernels/window.js';
import type { Window } from '../../kernels/window.js';
import { makePlan, rowSplitsOf } from '../../groups/plan.js';
import { packRows } from '../../groups/route.js';
import { countCells, extendRange, keepGrouped } from '../../kernels/quantiles.js';
import type { Keys } from '../../kernels/quantiles.js';
import { keyTypeOf, loadKeys, valuesOfKeys } from './keys.js';
import type { Numbers } from './keys.js';

/** What to select from: values of `valueType`, or after the first round their keys. */
interface Source {
  valueType: RealDType;
  storedType: RealDType;
  data: Numbers;
}

/** Ranks that never fall, given the number of values that are not NaN. */
type RanksFor = (count: number) => Float64Array;

/** Writes the values at the ranks to `out`, or NaN when there are no values. */
export function select(dtype: RealDType, data: Numbers, ranksFor: RanksFor, out: Float64Array) {
  selectFrom({ valueType: dtype, storedType: dtype, data }, ranksFor, out);
}

function selectFrom(source: Source, ranksFor: RanksFor, out: Float64Array): void {
  const { valueType, storedType, data } = source;
  if (data.length <= SORTED_KEYS) {
    withWindow((window) => {
      const sorted = valuesOfKeys(window, valueType, loadKeys(window, storedType, data), true);
      const ranks = ranksFor(sorted.length);
      for (let i = 0; i < out.length; i++) out[i] = sorted[ranks[i]] ?? NaN;
    });
    return;
  }

  const groups = withWindow((window) => narrow(window, source, ranksFor, out));
  for (const { keys, ranks, firstRank } of groups) {
    const group = { valueType, storedType: keyTypeOf(valueType), data: keys };
    selectFrom(group, () => ranks, out.subarray(firstRank, firstRank + ranks.length));
  }
}

function forEachKeyBlock(
  window: Window,
  { storedType, data }: Source,
  visit: (keys: Keys) => void,
) {
  for (let start = 0; start < data.length; start += BLOCK_ELEMENTS) {
    window.scope(() => {
      visit(loadKeys(window, storedType, data.subarray(start, start + BLOCK_ELEMENTS)));
    });
  }
}

/** Keys that hold some of the ranks, which are counted anew within them. */
interface Group {
  keys: Keys;
  ranks: Float64Array;
  firstRank: number;
}

/** One round. When it can answer outright, it writes `out` and returns no groups. */
function narrow(window: Window, source: Source, ranksFor: RanksFor, out: Float64Array): Group[] {
  const keyType = keyTypeOf(source.valueType);

  const range = window.reserve(keyType, 2);
  let count = 0;
  forEachKeyBlock(window, source, (keys) => {
    if (count === 0 && keys.length > 0) range[0] = range[1] = keys[0];
    count += keys.length;
    extendRange(keyType, keys, range);
  });
  if (count === 0 || range[0] === range[1]) {
    out.fill(count === 0 ? NaN : valuesOfKeys(window, source.valueType, range, false)[0]);
    return [];
  }

  const wantedCells = Math.min(MOST_CELLS, source.data.length / VALUES_PER_CELL);
  const cells = window.reserve('int32', 2 ** Math.floor(Math.log2(wantedCells))).fill(0);
  forEachKeyBlock(window, source, (keys) => {
    countCells(keyType, keys, range, cells);
  });

  const ranks = ranksFor(count);
  const { firstRanks, total } = assignGroups(cells, ranks);
  const kept = allocate(keyType, total);
  const groupIds = allocate('int32', total);
  const idBlock = window.reserve('int32', BLOCK_ELEMENTS);
  let filled = 0;
  forEachKeyBlock(window, source, (keys) => {
    const found = keepGrouped(keyType, keys, range, cells, idBlock);
    // Only another thread's writes could make this pass find more than the last one counted.
    const length = Math.min(found, total - filled);
    copyRange(kept, filled, keys, 0, length);
    copyRange(groupIds, filled, idBlock, 0, length);
    filled += length;
  });

  const plan = makePlan(vector('int32', groupIds), firstRanks.length);
  const { data } = packRows(plan, vector(keyType, kept));
  const starts = rowSplitsOf(plan.counts);
  return firstRanks.map((firstRank, group) => ({
    keys: data.subarray(starts[group], starts[group + 1]),
    ranks: ranks.subarray(firstRank, firstRanks[group + 1]),
    firstRank,
  }));
}

/**
 * Replaces each cell's count with its group, or -1, and each rank with its rank in its group. A
 * group is a few cells that can be sorted together, or one that needs another round.
 */
function assignGroups(cells: Int32Array, ranks: Float64Array) {
  const firstRanks: number[] = [];
  let total = 0;
  let groupSize = Infinity;
  for (let cell = 0, below = 0, next = 0; cell < cells.length; cell++) {
    const count = cells[cell];
    cells[cell] = -1;
    if (next < ranks.length && ranks[next] < below + count) {
      if (groupSize + count > SORTED_KEYS) {
        firstRanks.push(next);
        groupSize = 0;
      }
      while (next < ranks.length && ranks[next] < below + count) ranks[next++] += groupSize - below;
      cells[cell] = firstRanks.length - 1;
      groupSize += count;
      total += count;
    }
    below += count;
  }
  return { firstRanks, total };
}
