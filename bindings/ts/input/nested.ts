import type { DType } from '../core/dtypes.js';
import { refuse, reject } from '../core/refusal.js';
import { checkShapeLimits, elementName, product } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { copyRange, zeros } from '../core/storage.js';
import type { Tensor } from '../core/types.js';
import { isTypedArray, readTypedArray } from './typed-array.js';

/** Receives the innermost rows in order. `start` is the row-major index of a row's first element. */
export interface RowSink {
  list(row: readonly unknown[], length: number, start: number, shape: number[]): void;
  typed(row: Tensor, start: number, shape: number[]): void;
}

const isRow = (value: unknown) => Array.isArray(value) || isTypedArray(value);

/** Checks that nested arrays are even, and returns their shape. Reads each element once. */
export function walkNested(root: unknown, name: string, sink: RowSink): number[] {
  const shape: number[] = [];
  // The first path down to an element sets the rank and the shape.
  let rank = Infinity;

  const visit = (value: unknown, depth: number, index: number): void => {
    const where = () => elementName(name, index, shape.slice(0, depth));
    if (!isRow(value)) reject(where(), value, `a row of length ${shape[depth]}`);
    const typed = isTypedArray(value) ? readTypedArray(value, name) : undefined;
    let row = value as readonly unknown[];
    const length = typed ? typed.shape[0] : row.length;

    if (rank === Infinity) {
      shape.push(length);
      checkShapeLimits(name, shape);
      const first = typed || length === 0 ? undefined : row[0];
      if (!isRow(first)) rank = shape.length;
      if (!typed && length > 0) row = withFirst(row, first);
    }
    if (length !== shape[depth]) {
      refuse(`${where()} has length ${length}, expected ${shape[depth]} like the first row`);
    }

    if (depth + 1 < rank) {
      if (typed) refuse(`${where()} is a typed array, expected an array of rows`);
      for (let i = 0; i < length; i++) visit(row[i], depth + 1, index * length + i);
    } else if (typed) {
      sink.typed(typed, index * length, shape);
    } else {
      sink.list(row, length, index * length, shape);
    }
  };

  visit(root, 0, 0);
  return shape;
}

/** `row`, whose first element was just read, such that a getter there does not run again. */
function withFirst(row: readonly unknown[], first: unknown): readonly unknown[] {
  const isPlain = Object.getOwnPropertyDescriptor(row, 0)?.get === undefined;
  return isPlain ? row : (Object.create(row, { 0: { value: first } }) as unknown[]);
}

const KIND_OF = { float64: 'number', int64: 'bigint', uint64: 'bigint', bool: 'boolean' } as const;

function dtypeOfLeaf(leaf: unknown, name: string, wanted?: DType): DType {
  if (typeof leaf === 'number') return 'float64';
  if (typeof leaf === 'bigint') return wanted === 'uint64' ? wanted : 'int64';
  if (typeof leaf === 'boolean') return 'bool';
  if (typeof leaf === 'string') return 'string';
  reject(name, leaf, 'a number, bigint, boolean or string');
}

function storeLeaf(result: Tensor, index: number, leaf: unknown, name: string): void {
  const { dtype, shape, data } = result;
  const kind = dtype in KIND_OF ? KIND_OF[dtype as keyof typeof KIND_OF] : dtype;
  if (typeof leaf !== kind) {
    reject(elementName(name, index, shape), leaf, `${kind} like the first element`);
  }
  data[index] = leaf as never;
  if (typeof leaf === 'bigint' && data[index] !== leaf) {
    reject(elementName(name, index, shape), leaf, `a value of ${dtype}`);
  }
}

/** Reads a scalar or nested arrays. `wanted` is the dtype that the caller will convert to. */
export function readNested(value: unknown, name: string, wanted?: DType): Tensor {
  if (!Array.isArray(value)) {
    const scalar = zeros(dtypeOfLeaf(value, name, wanted), []);
    storeLeaf(scalar, 0, value, name);
    return scalar;
  }

  let result: Tensor | undefined;
  const shape = walkNested(value, name, {
    list(row, length, start, shape) {
      let numbers = result?.dtype === 'float64' ? (result.data as Float64Array) : undefined;
      for (let i = 0; i < length; i++) {
        const leaf = row[i];
        if (numbers && typeof leaf === 'number') {
          numbers[start + i] = leaf;
          continue;
        }
        result ??= zeros(dtypeOfLeaf(leaf, elementName(name, 0, shape), wanted), shape);
        storeLeaf(result, start + i, leaf, name);
        if (result.dtype === 'float64') numbers = result.data as Float64Array;
      }
    },
    typed(row, start, shape) {
      result ??= zeros(row.dtype, shape);
      if (row.dtype !== result.dtype) {
        refuse(`${rowName(name, start, shape)} has dtype ${row.dtype}, expected ${result.dtype}`);
      }
      copyRange(result.data, start, row.data, 0, row.shape[0]);
    },
  });
  return result ?? zeros('float64', shape);
}

function rowName(name: string, start: number, shape: Shape): string {
  if (product(shape) === 0) return `a row of ${name}`;
  return elementName(name, start / shape[shape.length - 1], shape.slice(0, -1));
}
