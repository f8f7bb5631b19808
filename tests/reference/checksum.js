// The checksum of saved analyzer state, version 1, for tests that edit state and cover their tracks.

/** A tag for the kind of value, then its contents. */
function wordsOf(value) {
  if (typeof value === 'number') {
    const bytes = Buffer.alloc(8);
    bytes.writeDoubleBE(value);
    return [1, bytes.readInt32BE(0), bytes.readInt32BE(4)];
  }
  if (typeof value === 'string') {
    return [2, value.length, ...value.split('').map((unit) => unit.charCodeAt(0))];
  }
  if (Array.isArray(value)) return [3, value.length].concat(value.flatMap(wordsOf));
  if (value === null) return [5];
  if (typeof value === 'boolean') return [value ? 7 : 6];
  const keys = Object.keys(value).sort();
  return [4].concat(wordsOf(keys.flatMap((key) => [key, value[key]])));
}

/** `state`, which must be JSON data, with a checksum that fits it. */
export function resealed(state) {
  const fields = { ...state };
  delete fields.checksum;
  const hash = wordsOf(fields).reduce((before, word) => {
    const mixed = Math.imul(before ^ word, 0x9e3779b1);
    return mixed ^ (mixed >>> 15);
  }, 0);
  return { ...fields, checksum: hash >>> 0 };
}
