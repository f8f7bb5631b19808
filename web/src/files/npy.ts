import { parse, type TypedArray } from 'npyjs';
import { tensor, type Tensor } from 'tensorcut';
import { Refusal } from '../refusal';
import type { NumericTensor } from '../tensors';
import { checkCount, MAX_ELEMENTS } from './limits';

export function readNpy(bytes: ArrayBuffer): NumericTensor {
  let array: Tensor;
  try {
    const parsed = parse(bytes);
    array = tensor({ ...parsed, data: parsed.data as TypedArray });
  } catch (error) {
    throw new Refusal(
      `It is not a complete .npy file of little-endian numbers (${(error as Error).message}).`,
    );
  }
  if (array.dtype === 'string' || array.dtype.startsWith('complex')) {
    throw new Refusal(`It holds ${array.dtype} values, and this page takes real numbers.`);
  }
  if (array.data.length === 0) throw new Refusal('It holds no values.');
  checkCount(array.data.length, MAX_ELEMENTS, 'values');
  return (array.dtype === 'bool' ? tensor(array, { dtype: 'uint8' }) : array) as NumericTensor;
}
