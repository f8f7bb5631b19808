// The sizes at which the block copy changes method. None of them changes a result.

/** Parts whose runs are this long are copied straight to their place: `set` beats the extra trip. */
export const STRAIGHT_RUN_BYTES = 2048;

/** A block with fewer runs than this does not repay setting up a kernel. */
export const FEWEST_KERNEL_RUNS = 32;

/** With fewer runs in its two innermost axes, the kernel does better along a longer axis. */
export const FEWEST_INNER_RUNS = 64;

/** One trip through the window, for a few parts: both of its buffers stay in cache. */
export const TRIP_BYTES = 2 ** 17;

/** With more parts, a trip brings this much for each, so that its `set` is worth the call. */
export const TRIP_BYTES_PER_PART = 2048;

/** The parts that share a trip. More would only make it outgrow the cache. */
export const PARTS_PER_TRIP = 512;

/** A trip that transposes has short runs on both sides, so it is larger. */
export const TRANSPOSED_BYTES = 2 ** 20;
