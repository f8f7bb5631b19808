// Every size at which a search of boundaries changes method. None of them changes a result.

/** Loading this many thresholds into the window costs what bisecting for one value does outside. */
export const THRESHOLDS_PER_VALUE = 64;

/**
 * A kept table is copied into the window for each call. With fewer values than this for each
 * threshold, the copy of a full table would cost more than it saves, and a compact one is used.
 */
export const VALUES_FOR_FULL_TABLE = 2;

/** From this many on, boundaries cost more to copy than to borrow, and a kernel checks their order. */
export const LONG_LIST = 48;

/** Up to this many values, a bucketizer takes its short way: set-up would be much of the call. */
export const SHORT_CALL_VALUES = 512;
