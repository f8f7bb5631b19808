// The innermost level of an Arrow column: numbers, bools and timestamps.
import { convert } from '../input/convert.js';
import { isDType, isFloat, slotBytes } from '../core/dtypes.js';
import type { RealDType, TypedData } from '../core/dtypes.js';
import { refuse } from '../core/refusal.js';
import { zeros } from '../core/storage.js';
import type { RealTensor } from '../core/types.js';
import { readTypedArray } from '../input/typed-array.js';
import { bitAt, forEachNull, isNull, refuseDamaged, refuseNull, TYPE_ID } from './arrow-layout.js';
import type { ArrowType, Chunk, Rows } from './arrow-layout.js';

const FLOAT16_NAN = 0x7e00;

export function dtypeOfArrow(type: ArrowType): RealDType {
  const dtype = {
    [TYPE_ID.int]: `${type.isSigned ? 'int' : 'uint'}${type.bitWidth}`,
    [TYPE_ID.float]: `float${16 << type.precision}`,
    [TYPE_ID.bool]: 'bool',
    [TYPE_ID.timestamp]: 'int64',
  }[type.typeId];
  if (!isDType(dtype)) {
    refuse(
      `vector holds ${String(type)}, expected numbers, bools, timestamps or lists of them`,
      'UNSUPPORTED',
    );
  }
  return dtype as RealDType;
}

export function readValues(dtype: RealDType, rows: Rows, nullIsNaN: boolean): RealTensor {
  const stored = gather(dtype, rows);
  const result = nullIsNaN && !isFloat(dtype) ? convert(stored, 'float64', 'vector') : stored;
  const nan = dtype === 'float16' ? FLOAT16_NAN : NaN;
  let first = 0;
  for (const span of rows.spans) {
    forEachNull(span, (row) => {
      if (!nullIsNaN) refuseNull(rows.nameOf(first + row));
      result.data[first + row] = nan;
    });
    first += span.end - span.start;
  }
  return result;
}

function gather(dtype: RealDType, { spans, count, nameOf }: Rows): RealTensor {
  const result = zeros(dtype, [count]);
  const target = bytesOf(result.data);
  const width = slotBytes(dtype);
  let first = 0;
  for (const { chunk, start, end } of spans) {
    if (chunk) {
      const source = bytesOf(readTypedArray(chunk.values, 'vector').data);
      const held = dtype === 'bool' ? 8 * source.length - chunk.offset : source.length / width;
      // A table pads a short column with nulls, and gives them no room in `values`.
      for (let row = Math.max(start, Math.floor(held)); row < end; row++) {
        if (!isNull(chunk, row)) refuseDamaged(nameOf(first + row - start));
      }
      if (dtype === 'bool') unpackBits(target.subarray(first), source, chunk, start, end);
      else target.set(source.subarray(start * width, end * width), first * width);
    }
    first += end - start;
  }
  return result;
}

function bytesOf({ buffer, byteOffset, byteLength }: TypedData): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function unpackBits(
  target: Uint8Array,
  bits: Uint8Array,
  { offset }: Chunk,
  start: number,
  end: number,
): void {
  for (let row = start; row < end; row++) target[row - start] = bitAt(bits, offset + row);
}
