// Every size at which a search of boundaries changes method. None of them changes a result.

/** Loading this many thresholds into the window costs what bisecting for one value does outside. */
export const THRESHOLDS_PER_VALUE = 64;

/**
 * A kept table is copied into the window for each call. With fewer values than this for each
 * threshold, the copy of a full table would cost more than it saves, and a compact one is used.
 */
export const VALUES_FOR_FULL_TABLE = 2;
