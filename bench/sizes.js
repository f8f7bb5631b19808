/** The size at which a call is all set-up. */
export const TINY = 16;
export const SMALL = 2 ** 16;
/** The size of a case that names no other. */
export const MAIN = 2 ** 22;

export const sizeName = (size) =>
  size > 1024 && Number.isInteger(Math.log2(size)) ? `2^${Math.log2(size)}` : String(size);

export const parseSize = (name) => (name.startsWith('2^') ? 2 ** name.slice(2) : Number(name));
