// Every size at which the TypeScript side changes method. None of them changes a result.

/** Elements in one trip through the window: enough to hide the calls, few enough to stay in cache. */
export const BLOCK_ELEMENTS = 2 ** 14;

/** The same for kernels that only move bytes. */
export const BLOCK_BYTES = 2 ** 17;

/** `subarray` and `set` cost about 100 ns a call, which is what a loop over this many words costs. */
export const SET_RUN_WORDS = 64;

/** Runs and rows this long are copied straight to their place: `set` beats the extra trip. */
export const DIRECT_RUN_BYTES = 512;

/** A block with fewer runs than this, or a part of a grid, does not repay setting up a kernel. */
export const FEWEST_KERNEL_RUNS = 32;

/** With many parts, the window gathers this much for each before a `set` hands it over. */
export const BYTES_PER_PART = 2048;

/** The most that all parts together may gather, which leaves room for 2^20 cursors. */
export const MOST_GATHERED_BYTES = 2 ** 23;

/** Stitching by blocks visits every piece for every block, and needs this many rows a visit. */
export const FEWEST_ROWS_PER_VISIT = 256;

/** A table of cells costs more to build than it saves, unless each cell serves this many values. */
export const VALUES_PER_CELL = 8;

/** The largest table of cells for a search or a selection; a larger one leaves the cache. */
export const MOST_CELLS = 2 ** 16;

/** Counting in the window clears and reads every counter, so it needs a value for this many. */
export const COUNTERS_PER_VALUE = 4;

/** Values regrouped by position at once, and the side of that block for a wide batch. */
export const REGROUP_ELEMENTS = 2 ** 16;
export const REGROUP_ROWS = 2 ** 8;

/** Selection sorts this many keys or fewer outright: both of the sort's buffers stay in cache. */
export const SORTED_KEYS = 2 ** 14;
