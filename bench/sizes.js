export const TINY = 16;
export const SMALL = 2 ** 16;
/** The size at which the targets are set. */
export const MAIN = 2 ** 22;
export const LARGE = 2 ** 26;

export const SIZES = [TINY, SMALL, MAIN, LARGE];

export const sizeName = (size) => (size === TINY ? '16' : `2^${Math.log2(size)}`);
