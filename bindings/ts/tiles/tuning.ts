// Every size at which tiling changes method. None of them changes a result.

/** The bytes of sums in one trip through the window. The values and weights take as much again. */
export const SLAB_BYTES = 2 ** 17;

/** The weights that are kept for later tiles which weigh alike: a row of tiles has about four kinds. */
export const KEPT_WEIGHTS = 2 ** 22;

/** What keeping one tile's weights costs besides, counted in weights. */
export const KEEPING_COST = 2 ** 8;
