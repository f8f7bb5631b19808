// Sizes at which several families change method; each has its own beside it. None changes a result.

/** Elements in one trip through the window: enough to hide the calls, few enough to stay in cache. */
export const BLOCK_ELEMENTS = 2 ** 14;

/** `subarray` and `set` cost about 100 ns a call, which is what a loop over this many words costs. */
export const SET_RUN_WORDS = 64;

/** A table of cells costs more to build than it saves, unless each cell serves this many values. */
export const VALUES_PER_CELL = 8;

/** The largest table of cells for a search or a selection; a larger one leaves the cache. */
export const MOST_CELLS = 2 ** 16;
