// Browsers draw what there is of a file that was cut short, and leave the rest blank.

const START_OF_SCAN = 0xda;
const END_OF_IMAGE = 0xd9;

function jpegEnds(bytes: Uint8Array): boolean {
  // The segments before the scan may hold a thumbnail, which has an end of its own.
  let at = 2;
  while (bytes[at] === 0xff && bytes[at + 1] !== START_OF_SCAN) {
    at += bytes[at + 1] === 0xff ? 1 : 2 + 256 * bytes[at + 2] + bytes[at + 3];
  }
  return bytes
    .subarray(at)
    .some((byte, index, scan) => byte === END_OF_IMAGE && scan[index - 1] === 0xff);
}

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return [...signature].every((letter, index) => bytes[index] === letter.charCodeAt(0));
}

/** For JPEG, GIF, WebP and BMP. The decoders of other formats notice by themselves. */
export function isCutShort(bytes: Uint8Array): boolean {
  const sizeAt = (at: number) => new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, true);
  if (startsWith(bytes, '\xff\xd8')) return !jpegEnds(bytes);
  if (startsWith(bytes, 'GIF8')) return bytes.findLast((byte) => byte > 0x20) !== 0x3b;
  if (startsWith(bytes, 'RIFF')) return bytes.length < 8 || bytes.length < 8 + sizeAt(4);
  if (startsWith(bytes, 'BM')) return bytes.length < 6 || bytes.length < sizeAt(2);
  return false;
}
