// Every size at which quantiles change method. None of them changes a result.

/** This many values or fewer are sorted outright: both of the sort's buffers stay in cache. */
export const MOST_SORTED = 2 ** 14;

/** A sketch takes a run shorter than this value by value, which costs less than a kernel call. */
export const FEWEST_KERNEL_VALUES = 128;

/**
 * This many sketches stay in cache. With more, a batch that has a value for most of them is put in
 * order first, so that each sketch is fetched once.
 */
export const MOST_SCATTERED_SKETCHES = 2 ** 12;

/** A typed array costs about 200 bytes of heap, so first levels this small share their arrays. */
export const MOST_POOLED = 63;
