/** The array that holds the elements of each dtype. */
export interface DataOf {
  int8: Int8Array;
  int16: Int16Array;
  int32: Int32Array;
  int64: BigInt64Array;
  uint8: Uint8Array;
  uint16: Uint16Array;
  uint32: Uint32Array;
  uint64: BigUint64Array;
  float32: Float32Array;
  float64: Float64Array;
  /** 0 and 1. */
  bool: Uint8Array;
  /** The bits. */
  float16: Uint16Array;
  /** The bits. */
  bfloat16: Uint16Array;
  /** Real and imaginary parts, interleaved. */
  complex64: Float32Array;
  /** Real and imaginary parts, interleaved. */
  complex128: Float64Array;
  string: string[];
}

/** The type of a tensor's elements. */
export type DType = keyof DataOf;
export type TypedDType = Exclude<DType, 'string'>;
/** The dtypes that kernels compute with. */
export type RealDType = Exclude<TypedDType, 'complex64' | 'complex128'>;
export type Data = DataOf[DType];
export type TypedData = DataOf[TypedDType];

interface ArrayClass<Instance> {
  new (length: number): Instance;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Instance;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
  readonly prototype: Instance;
}

export const ARRAY_OF: { [D in TypedDType]: ArrayClass<DataOf[D]> } = {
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
  bool: Uint8Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  complex64: Float32Array,
  complex128: Float64Array,
};

/** Whether an array that reads as `own` can be the data of `dtype`. A Float16Array holds no bits. */
export function canHold(own: TypedDType, dtype: DType): boolean {
  if (own === dtype) return true;
  return own !== 'float16' && dtype !== 'string' && ARRAY_OF[own] === ARRAY_OF[dtype];
}

export function isDType(value: unknown): value is DType {
  return typeof value === 'string' && (value === 'string' || Object.hasOwn(ARRAY_OF, value));
}

export function isComplex(dtype: DType): dtype is 'complex64' | 'complex128' {
  return dtype === 'complex64' || dtype === 'complex128';
}

export function isReal(dtype: DType): dtype is RealDType {
  return dtype !== 'string' && !isComplex(dtype);
}

export function isFloat(dtype: DType): boolean {
  return dtype === 'float32' || dtype === 'float64' || dtype === 'float16' || dtype === 'bfloat16';
}

export function isBigInt(dtype: DType): dtype is 'int64' | 'uint64' {
  return dtype === 'int64' || dtype === 'uint64';
}

/** How many slots of its array one element takes. */
export function slotsOf(dtype: DType): number {
  return isComplex(dtype) ? 2 : 1;
}

export function slotBytes(dtype: TypedDType): number {
  return ARRAY_OF[dtype].BYTES_PER_ELEMENT;
}

export function elementBytes(dtype: TypedDType): number {
  return slotBytes(dtype) * slotsOf(dtype);
}
