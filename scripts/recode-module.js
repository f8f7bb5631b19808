// Emscripten embeds the module as base64, which hides repeats from gzip and brotli, since a byte's
// spelling depends on where it stands. Giving each byte one spelling makes the download 9 kB less.

/** A byte is a character for its low six bits, after one for its high two unless those are 0. */
function encode(bytes) {
  const spell = (byte) => (byte < 64 ? [48 + byte] : [112 + (byte >> 6), 48 + (byte & 63)]);
  return Buffer.from(bytes.flatMap(spell)).toString('ascii');
}

/** All byte values, commonest first, then each byte's place among them, which is mostly below 64. */
function ranked(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const values = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  // Within each 64 the order is free, and a rising one packs best.
  const byValue = (start) => values.slice(start, start + 64).sort((a, b) => a - b);
  const table = [0, 64, 128, 192].flatMap(byValue);
  return [...table, ...Array.from(bytes, (byte) => table.indexOf(byte))];
}

function decodeModule(text, length) {
  const bytes = new Uint8Array(256 + length);
  for (let from = 0, to = 0; from < text.length; from++) {
    const code = text.charCodeAt(from);
    const rank = bytes[to] | (code - 48);
    if (code >= 112) bytes[to] = (code - 112) << 6;
    else bytes[to] = to++ < 256 ? rank : bytes[rank];
  }
  return bytes.subarray(256);
}

/** The source of the file that all modules import. */
export const DECODER = `export ${decodeModule}\n`;

export function recodeModule(source) {
  // Every module starts with the same four bytes.
  const [literal, base64] = source.match(/"(AGFzbQ[^"]+)"/);
  const bytes = Buffer.from(base64, 'base64');
  const recoded = `decodeModule(${JSON.stringify(encode(ranked(bytes)))},${bytes.length})`;
  // The annotation lets a bundler drop a module that a program never starts.
  const droppable = source.replace('var Module = (', 'var Module = /* @__PURE__ */ (');
  return `import { decodeModule } from './decode.js';\n${droppable.replace(literal, () => recoded)}`;
}
