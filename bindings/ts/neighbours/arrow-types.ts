// What the compiler can tell about `fromArrow`'s result from the type of a column.
import type { DTypeOf, RaggedTensor, Tensor } from '../core/types.js';

/** The options of {@link fromArrow}. */
export interface FromArrowOptions<
  Nulls extends 'error' | 'nan' = 'error' | 'nan',
  Unit extends 'ms' | undefined = undefined,
> {
  /**
   * For a null that is not a string. `'error'` is the default. With `'nan'` it is NaN: floats keep
   * their dtype, and all else becomes `float64`.
   */
  nulls?: Nulls;
  /** What replaces a null string, which is an error without it. */
  nullString?: string;
  /** With `'ms'`, timestamps are `float64` milliseconds since 1970, as Dates are, fractions kept. */
  timeUnit?: Unit;
}

/** What a column of any type is read as: a tensor, or ragged rows of any depth. */
export type ArrowResult = Tensor | { values: ArrowResult; rowSplits: Tensor<'int32'> };

/** The dtype that the innermost type of an apache-arrow column is read as. */
export type ArrowDType<Type, Array, Nulls, Unit> = Type extends { TValue: string }
  ? 'string'
  : Type extends { precision: unknown }
    ? Array extends Uint16Array
      ? 'float16'
      : DTypeOf<Array>
    : Nulls extends 'nan'
      ? 'float64'
      : Type extends { TValue: boolean }
        ? 'bool'
        : Type extends { unit: unknown }
          ? 'timezone' extends keyof Type
            ? Unit extends 'ms'
              ? 'float64'
              : 'int64'
            : 'float64'
          : DTypeOf<Array>;

/** What a column of an Arrow type is read as. Of a type that is not known, it could be any. */
export type FromArrowResult<Type, Nulls = 'error', Unit = undefined> = unknown extends Type
  ? ArrowResult
  : Type extends { valueType: infer Item }
    ? FromArrowResult<Item, Nulls, Unit> extends infer Items
      ? Type extends { indices: unknown }
        ? Items
        : [Type, Items] extends [{ listSize: number }, Tensor]
          ? Items
          : RaggedTensor<Items, Tensor<'int32'>>
      : never
    : Type extends { TArray: infer Array }
      ? unknown extends Array
        ? ArrowResult
        : Tensor<ArrowDType<Type, Array, Nulls, Unit>>
      : ArrowResult;
