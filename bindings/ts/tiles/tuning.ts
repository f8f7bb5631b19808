// Every size at which tiling changes method. None of them changes a result.

/** The bytes of sums in one trip through the window. The values and weights take as much again. */
export const SLAB_BYTES = 2 ** 17;

/** The weights that are kept for later tiles which weigh alike: a row of tiles has about four kinds. */
export const KEPT_WEIGHTS = 2 ** 22;

/** What keeping one tile's weights costs besides, counted in weights. */
export const KEEPING_COST = 2 ** 8;

/** Runs this long leave the window by `set`, through views that are kept. */
export const SHORTEST_KEPT_RUN = 16;

/**
 * A seam between one tile and the next is handed on in a packed copy when it has this many runs,
 * and none is longer than this: fetching each from the canvas would cost more than its bytes do.
 */
export const FEWEST_CARRIED_RUNS = 32;
export const LONGEST_CARRIED_RUN = 256;

/** For tiles of up to this many elements, a plan keeps its last result's geometry and weights. */
export const LARGEST_REMEMBERED_TILE = 2 ** 18;
