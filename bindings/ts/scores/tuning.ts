// The sizes at which scores change method. None of them changes a result.

/** Scores in one trip through the window: the kernel reads them while they are still in cache. */
export const TRIP_BYTES = 2 ** 18;

/** Whole planes come in one `set`, which pays if a trip holds this many of them. */
export const FEWEST_PLANES_PER_TRIP = 6;

/** Of larger planes, a trip brings runs at least this long, for `set`'s sake. */
export const FEWEST_CELLS_PER_TRIP = 2048;

/** The kernel compares this many neighbouring cells at a time. Fewer are transposed first. */
export const FEWEST_PLANE_CELLS = 16;

/** A shorter axis is transposed into planes, as searching each row has a cost of its own. */
export const FEWEST_ROW_SCORES = 48;

/** The candidates of all heaps in the window, 4 MiB. A larger `k` is merged from sorted stretches. */
export const MOST_CANDIDATES = 2 ** 18;

/** The length of those stretches, whose heaps stay in cache. */
export const SORTED_STRETCH = 2 ** 14;
