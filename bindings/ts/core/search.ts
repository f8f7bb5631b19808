/** The first place from `low` up to `high` whose value is `wanted` or more, in a sorted list. */
export function firstAtOrAbove(
  sorted: ArrayLike<number>,
  wanted: number,
  low = 0,
  high = sorted.length,
): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}
