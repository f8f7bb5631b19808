// Every size at which accumulating by id changes method.

/** Counting in the window clears and reads every counter, so it needs a value for this many. */
export const COUNTERS_PER_VALUE = 4;

/** Copying all records through the window costs less than picking out one in this many. */
export const RECORDS_PER_VALUE = 2;

/** The cells that one pass over the values serves, if the window holds them. */
export const CELLS_PER_PASS = 2 ** 18;

/** Picking out each value's record costs about as much as this many passes. */
export const MOST_PASSES = 12;

/** A box of a matrix has this many values, so that its copy as float64 stays in cache. */
export const BOX_ELEMENTS = 2 ** 15;

/** With fewer rows, merging a box's columns into their records would cost more than adding them. */
export const FEWEST_BOX_ROWS = 2 ** 7;

/** Records in one trip through the window. */
export const RECORDS_PER_BLOCK = 2 ** 11;
