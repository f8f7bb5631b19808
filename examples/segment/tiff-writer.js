// Writes a BigTIFF piece by piece. geotiff.js can only write an image that is whole in memory.
import { closeSync, openSync, writeSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { globals } from 'geotiff';

const HEADER_BYTES = 16;
const ENTRY_BYTES = 20;
const INLINE_BYTES = 8;
const DEFLATE = 8;
/** The TIFF type of each kind of array. Text is bytes that end with a zero. */
const TYPES = {
  Uint8Array: 2,
  Uint16Array: 3,
  Uint32Array: 4,
  Float64Array: 12,
  BigUint64Array: 16,
};

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const longs = (values) => BigUint64Array.from(values, BigInt);

export class TiffWriter {
  #file;
  #length = HEADER_BYTES;

  constructor(path) {
    this.#file = openSync(path, 'w');
  }

  /** Compresses and writes one tile or strip, and gives its place for `finish`. */
  writeBlock(samples) {
    const bytes = deflateSync(samples, { level: 1 });
    return { offset: this.#append(bytes), length: bytes.length };
  }

  /** `tags` holds a typed array or a string under each name. With `TileWidth`, blocks are tiles. */
  finish(blocks, tags) {
    const kind = tags.TileWidth ? 'Tile' : 'Strip';
    const entries = Object.entries({
      ...tags,
      Compression: Uint16Array.of(DEFLATE),
      [`${kind}Offsets`]: longs(blocks.map(({ offset }) => offset)),
      [`${kind}ByteCounts`]: longs(blocks.map(({ length }) => length)),
    })
      .map(([name, values]) => [globals.getTag(name).tag, values])
      .sort(([a], [b]) => a - b)
      .map(([tag, values]) => this.#entry(tag, values));
    const parts = [bytesOf(longs([entries.length])), ...entries, bytesOf(longs([0]))];
    const directory = this.#append(Buffer.concat(parts));

    const header = Buffer.concat([Buffer.from('II+\0\b\0\0\0'), bytesOf(longs([directory]))]);
    writeSync(this.#file, header, 0, HEADER_BYTES, 0);
    closeSync(this.#file);
  }

  #entry(tag, values) {
    const array = typeof values === 'string' ? Buffer.from(values.replace(/\0?$/, '\0')) : values;
    const entry = Buffer.alloc(ENTRY_BYTES);
    entry.writeUInt16LE(tag, 0);
    entry.writeUInt16LE(TYPES[array[Symbol.toStringTag]], 2);
    entry.writeBigUInt64LE(BigInt(array.length), 4);
    if (array.byteLength <= INLINE_BYTES) bytesOf(array).copy(entry, 12);
    else entry.writeBigUInt64LE(BigInt(this.#append(bytesOf(array))), 12);
    return entry;
  }

  /** Gives the offset, which TIFF wants even. */
  #append(bytes) {
    const offset = this.#length + (this.#length % 2);
    writeSync(this.#file, bytes, 0, bytes.length, offset);
    this.#length = offset + bytes.length;
    return offset;
  }
}
