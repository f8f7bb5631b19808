// Emscripten embeds the module as base64, which hides repeats from gzip and brotli, since a byte's
// spelling depends on where it stands. Giving each byte one spelling makes the download 9 kB less.

/** A byte is a character for its low six bits, after one for its high two unless those are 0. */
function encode(bytes) {
  const spell = (byte) => (byte < 64 ? [48 + byte] : [112 + (byte >> 6), 48 + (byte & 63)]);
  return Buffer.from([...bytes].flatMap(spell)).toString('ascii');
}

function decodeModule(text, length) {
  const bytes = new Uint8Array(length);
  for (let from = 0, to = 0; from < text.length; from++) {
    const code = text.charCodeAt(from);
    if (code < 112) bytes[to++] |= code - 48;
    else bytes[to] = (code - 112) << 6;
  }
  return bytes;
}

export function recodeModule(source) {
  // Every module starts with the same four bytes, and the decoder's name is minified.
  const [call, base64] = source.match(/[\w$]+\("(AGFzbQ[^"]+)"\)/);
  const bytes = Buffer.from(base64, 'base64');
  const recoded = `decodeModule(${JSON.stringify(encode(bytes))},${bytes.length})`;
  return `${source.replace(call, () => recoded)}${decodeModule}\n`;
}
