import type { DType } from '../core/dtypes.js';
import { operation } from '../input/operation.js';
import { reject } from '../core/refusal.js';
import { checkSameShape, product } from '../core/shape.js';
import { copyOf, copyRange } from '../core/storage.js';
import type { DTypeOf, Tensor, TensorLike } from '../core/types.js';
import { checkDType, readTensor } from '../input/dense.js';
import { readOptionalChoice, readOptions } from '../input/options.js';
import { readWholeNumber } from '../input/sizes.js';
import {
  cutTiles,
  joinTiles,
  paddedShapeOf,
  readCounts,
  readPaddings,
  readSplitPaddings,
  withoutPaddings,
} from './equal-grid.js';
import type { ConcatNDOptions, SplitNDOptions } from './split-nd.js';

/** A tensor whose values can be replaced, and whose dtype and shape stay. */
export interface Variable<D extends DType = DType> {
  readonly dtype: D;
  readonly shape: number[];
  /** A snapshot: later writes do not show in it. */
  read(): Tensor<D>;
  /** Replaces the values with those of a tensor of the same dtype and shape. */
  assign(value: TensorLike): void;
}

interface VariableClass {
  new <Input extends TensorLike>(initial: Input): Variable<DTypeOf<Input>>;
  readonly prototype: Variable;
}

const contents = new WeakMap<object, Tensor>();

function contentsOf(variable: unknown): Tensor {
  return contents.get(variable as object) ?? reject('variable', variable, 'a Variable');
}

/**
 * Holds its own copy of a tensor, like a TensorFlow resource variable.
 *
 * @example
 * ```js
 * const weights = new Variable([1, 2]);
 * weights.assign([3, 4]);
 * toArray(weights.read()); // => [3, 4]
 * ```
 */
// A class cannot derive its type parameter from its argument's type, hence the interface.
export const Variable = class Variable {
  constructor(initial: TensorLike) {
    contents.set(
      this,
      operation('Variable', () => copyOf(readTensor(initial, 'initial'))),
    );
  }

  get dtype(): DType {
    return operation('Variable.dtype', () => contentsOf(this).dtype);
  }

  get shape(): number[] {
    return operation('Variable.shape', () => contentsOf(this).shape.slice());
  }

  read(): Tensor {
    return operation('Variable.read', () => copyOf(contentsOf(this)));
  }

  assign(value: TensorLike): void {
    operation('Variable.assign', () => {
      const { dtype, shape, data } = contentsOf(this);
      const source = readTensor(value, 'value');
      checkDType(source, 'value', dtype);
      checkSameShape('value', source.shape, shape);
      copyRange(data, 0, source.data, 0, data.length);
    });
  }
} as VariableClass;

export interface ReadVariableSplitNDOptions extends SplitNDOptions {
  /** TensorFlow's `T`: checked against the variable's dtype. */
  dtype?: DType;
  /** TensorFlow's `N`: checked against the number of tiles. */
  count?: TensorLike;
}

/**
 * Cuts a variable into a grid of equal tiles, with no snapshot in between, as TensorFlow's
 * ReadVariableXlaSplitND.
 *
 * @example
 * ```js
 * const variable = new Variable([[0, 1, 2], [3, 4, 5], [6, 7, 8]]);
 * const tiles = readVariableSplitND(variable, [2, 2], { paddings: [1, 1] });
 * toArray(tiles[1]); // => [[2, 0], [5, 0]]
 * ```
 */
export function readVariableSplitND<D extends DType>(
  variable: Variable<D>,
  numSplits: TensorLike,
  options?: ReadVariableSplitNDOptions,
): Tensor<D>[] {
  return operation('readVariableSplitND', (reader) => {
    const whole = contentsOf(variable);
    const given = readOptions(options, ['paddings', 'dtype', 'count']);
    const counts = readCounts(numSplits, 'numSplits');
    readOptionalChoice(given.dtype, 'dtype', [whole.dtype]);
    const count = given.count === undefined ? undefined : readWholeNumber(given.count, 'count');
    readOptionalChoice(count, 'count', [product(counts)]);
    const paddings = readSplitPaddings(given.paddings, counts);
    return cutTiles(whole, counts, paddings, reader.finish());
  }) as Tensor<D>[];
}

/**
 * Joins a grid of equal tiles straight into a variable of the same dtype and shape, as TensorFlow's
 * AssignVariableXlaConcatND.
 *
 * @example
 * ```js
 * const variable = new Variable([0, 0, 0]);
 * assignVariableConcatND(variable, [[1, 2], [3, 0]], [2], { paddings: [1] });
 * toArray(variable.read()); // => [1, 2, 3]
 * ```
 */
export function assignVariableConcatND(
  variable: Variable,
  tiles: readonly TensorLike[],
  numConcats: TensorLike,
  options?: Pick<ConcatNDOptions, 'paddings'>,
): void {
  operation('assignVariableConcatND', (reader) => {
    const whole = contentsOf(variable);
    const given = readOptions(options, ['paddings']);
    const counts = readCounts(numConcats, 'numConcats');
    const paddings = readPaddings(given.paddings, counts);
    const parts = reader.tensors(tiles, 'tiles');
    reader.finish();

    const shape = withoutPaddings(paddedShapeOf(parts, counts), paddings);
    checkDType(parts[0], 'tiles[0]', whole.dtype);
    checkSameShape('the join of tiles', shape, whole.shape);
    joinTiles(whole, parts, counts);
  });
}
