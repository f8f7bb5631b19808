import { tensor, toArray, type Tensor, type TensorLike } from 'tensorcut';

export type NumericTensor = Tensor<
  | 'int8'
  | 'int16'
  | 'int32'
  | 'int64'
  | 'uint8'
  | 'uint16'
  | 'uint32'
  | 'uint64'
  | 'float32'
  | 'float64'
>;

/** Pixels, shaped `[height, width, channels]`. */
export type Picture = Tensor<'uint8' | 'uint16'>;

/** 0, 1, 2, ... in the given shape. */
export function counting(shape: number[]): Tensor<'int32'> {
  const length = shape.reduce((product, size) => product * size, 1);
  return { dtype: 'int32', shape, data: Int32Array.from({ length }, (_, index) => index) };
}

/** A small tensor's elements as a flat list of numbers. */
export function numbersOf(values: TensorLike): number[] {
  return toArray(tensor(values, { shape: [-1], dtype: 'float64' })) as number[];
}
