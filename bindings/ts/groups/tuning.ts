// The sizes at which moving rows changes method. None of them changes a result.

/** Rows enter and leave the window this much at a time, so that the kernel finds them in cache. */
export const CHUNK_BYTES = 2 ** 16;

/** Rows are sorted into their parts in blocks of at least this, which fit the second-level cache. */
export const SORTED_BYTES = 2 ** 18;

/** With many parts a block grows, to hold this much for each before a `set` hands it over. */
export const BYTES_PER_PART = 1024;

/** With more parts than this, a block would leave the last cache, and so rows are scattered. */
export const MOST_SORTED_PARTS = 2 ** 12;

/** Ragged rows take two `set`s for each part and block, and so are sorted into fewer parts. */
export const MOST_RAGGED_PARTS = 2 ** 9;

/** With fewer rows, set-up is most of a call: they are sorted at once, and ids are never bits. */
export const FEW_ROWS = 256;

/** A one-shot partition of such rows makes no plan, if together they have no more slots than this. */
export const FEW_SLOTS = 2 ** 12;

/** A row this long is moved by `set`, which then beats the trip through the window. */
export const DIRECT_ROW_BYTES = 384;

/** Padding a row directly takes a `set` and a `fill`, so the window pays up to a longer one. */
export const PADDED_ROW_BYTES = 1024;

/** Loading rows into the window pays if one in this many is wanted, and so does placing them there. */
export const ROWS_PER_PICK = 8;

/** Stitching by rising indices builds this much of the result at a time, in the second-level cache. */
export const STITCHED_BYTES = 2 ** 17;

/** Stitching by blocks visits every piece for every block, and needs this many rows a visit. */
export const FEWEST_ROWS_PER_VISIT = 256;

/** An array that lasts for a whole call lies in the window if this much is left for the blocks. */
export const SPARE_BYTES = 2 ** 21;
