const { abs, fround } = Math;

/** The array behind each dtype. Where two dtypes share one, the first is what it reads as. */
export const ARRAYS = {
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  bool: Uint8Array,
  complex64: Float32Array,
  complex128: Float64Array,
  string: Array,
};

export const DTYPES = Object.keys(ARRAYS);
export const INTEGERS = DTYPES.filter((dtype) => dtype.includes('int'));
export const FLOATS = DTYPES.filter((dtype) => dtype.includes('float'));
export const NUMERIC = [...INTEGERS, ...FLOATS];

/** As npyjs reports them. NumPy has no bfloat16. */
export const NUMPY_CODES = {
  int8: 'i1',
  int16: 'i2',
  int32: 'i4',
  int64: 'i8',
  uint8: 'u1',
  uint16: 'u2',
  uint32: 'u4',
  uint64: 'u8',
  float16: 'f2',
  float32: 'f4',
  float64: 'f8',
  bool: 'b1',
  complex64: 'c8',
  complex128: 'c16',
  string: 'U9',
};

export const isBig = (dtype) => dtype === 'int64' || dtype === 'uint64';
export const isHalf = (dtype) => dtype === 'float16' || dtype === 'bfloat16';

/** Entries of `data` for each element. */
export const lanesOf = (dtype) => (dtype === 'complex64' || dtype === 'complex128' ? 2 : 1);

export function integerRange(dtype) {
  const span = 2n ** BigInt(8 * ARRAYS[dtype].BYTES_PER_ELEMENT);
  return dtype.startsWith('u') ? [0n, span - 1n] : [-span / 2n, span / 2n - 1n];
}

const HALVES = {
  float16: { fractions: 1024, bias: 15, infinity: 0x7c00 },
  bfloat16: { fractions: 128, bias: 127, infinity: 0x7f80 },
};

/** The value of `bits`, were there no infinity. */
function magnitudeOf(bits, { fractions, bias }) {
  const fraction = (bits % fractions) / fractions;
  const exponent = (bits / fractions) | 0;
  return exponent === 0 ? fraction * 2 ** (1 - bias) : (1 + fraction) * 2 ** (exponent - bias);
}

export function decodeHalf(dtype, bits) {
  const format = HALVES[dtype];
  const unsigned = bits & 0x7fff;
  if (unsigned > format.infinity) return NaN;
  const magnitude = unsigned === format.infinity ? Infinity : magnitudeOf(unsigned, format);
  return bits === unsigned ? magnitude : -magnitude;
}

/** Searches all the bit patterns for the nearest one; a tie goes to the even one. */
export function encodeHalf(dtype, value) {
  const format = HALVES[dtype];
  if (value !== value) return 0x7fff;
  const magnitude = value < 0 ? -value : value;
  let [low, high] = [0, format.infinity];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (magnitudeOf(middle, format) <= magnitude) low = middle;
    else high = middle;
  }
  const halfway = (magnitudeOf(low, format) + magnitudeOf(high, format)) / 2;
  const down = magnitude < halfway || (magnitude <= halfway && low % 2 === 0);
  return (down ? low : high) | (value < 0 || Object.is(value, -0) ? 0x8000 : 0);
}

/** Rounds once: a bigint that went through float64 first would be rounded twice. */
export function toFloat32(value) {
  if (typeof value === 'number') return fround(value);
  if (abs(Number(value)) < 2 ** 53) return fround(Number(value));
  if (value < 0n) return -toFloat32(-value);
  const unit = 2n ** BigInt(value.toString(2).length - 24);
  const [kept, twiceRest] = [value / unit, 2n * (value % unit)];
  const up = twiceRest > unit || (twiceRest === unit && kept % 2n === 1n);
  return fround(Number((up ? kept + 1n : kept) * unit));
}
