import { checkLimit, MAX_RANK } from '../core/limits.js';
import { operation } from '../input/operation.js';
import { reject } from '../core/refusal.js';
import { checkShapeLimits } from '../core/shape.js';
import { zeros } from '../core/storage.js';
import type { DTypeOf, RaggedTensor, Tensor } from '../core/types.js';
import { isRecord, readOptionalChoice, readOptions } from '../input/options.js';
import { rowsOf, TYPE_ID } from './arrow-layout.js';
import type { ArrowType, Chunk, Rows } from './arrow-layout.js';
import { fixedSizeItems, listItems } from './arrow-lists.js';
import { dtypeOfArrow, readValues } from './arrow-values.js';

type Nulls = 'error' | 'nan';

export interface FromArrowOptions<Choice extends Nulls = Nulls> {
  /** With `'nan'`, a null is NaN: floats keep their dtype, and all else becomes `float64`. */
  nulls?: Choice;
}

type Ragged<Values> = RaggedTensor<Values, Tensor<'int32'>>;

type Column = Tensor | { values: Column; rowSplits: Tensor<'int32'> };

type ValuesDType<Type, Array, Choice> = Type extends { precision: unknown }
  ? Array extends Uint16Array
    ? 'float16'
    : DTypeOf<Array>
  : Choice extends 'nan'
    ? 'float64'
    : Type extends { TValue: boolean }
      ? 'bool'
      : DTypeOf<Array>;

type FixedSizeColumn<Items> = Items extends Tensor ? Items : Ragged<Items>;

/** What a column of an Arrow type is read as. Of a type that is not known, it could be either. */
type ColumnOf<Type, Choice> = unknown extends Type
  ? Column
  : Type extends { valueType: infer Item }
    ? Type extends { listSize: number }
      ? FixedSizeColumn<ColumnOf<Item, Choice>>
      : Ragged<ColumnOf<Item, Choice>>
    : Type extends { TArray: infer Array }
      ? unknown extends Array
        ? Column
        : Tensor<ValuesDType<Type, Array, Choice>>
      : Column;

/**
 * Copies an Apache Arrow column, which may be chunked or sliced. Numbers, bools and timestamps give
 * a `Tensor`, a FixedSizeList adds a dimension, and a List gives a `RaggedTensor`.
 *
 * @example
 * ```js
 * import { Int16, vectorFromArray } from 'apache-arrow';
 *
 * const delay = vectorFromArray([5, null, -3], new Int16());
 * toArray(fromArrow(delay, { nulls: 'nan' })); // => [5, NaN, -3]
 * ```
 */
export function fromArrow<Type extends { readonly typeId: number }, Choice extends Nulls = 'error'>(
  vector: { readonly type: Type; readonly data: readonly object[] },
  options?: FromArrowOptions<Choice>,
): ColumnOf<Type, Choice> {
  return operation('fromArrow', () => {
    const { nulls } = readOptions(options, ['nulls']);
    const nullIsNaN = readOptionalChoice(nulls, 'nulls', ['error', 'nan']) === 'nan';
    const { type, chunks } = readVector(vector);
    const spans = chunks.map((chunk) => ({ chunk, start: 0, end: chunk.length }));
    return readColumn(
      type,
      rowsOf(spans, (row) => `vector[${row}]`),
      nullIsNaN,
    );
  }) as ColumnOf<Type, Choice>;
}

function isList({ typeId }: ArrowType): boolean {
  return [TYPE_ID.list, TYPE_ID.largeList, TYPE_ID.fixedSizeList].includes(typeId);
}

/** Checks the whole type first, so that whether a column is supported never depends on its data. */
function readVector(vector: unknown): { type: ArrowType; chunks: Chunk[] } {
  const { type, data } = isRecord(vector) ? vector : { type: undefined, data: undefined };
  const isChunk = (chunk: unknown) => isRecord(chunk) && 'nullCount' in chunk;
  if (!isRecord(type) || !Array.isArray(data) || !data.every(isChunk)) {
    reject('vector', vector, 'an Arrow Vector, such as table.getChild(name)');
  }
  const outermost = type as unknown as ArrowType;
  let innermost = outermost;
  for (let rank = 2; isList(innermost); rank++) {
    checkLimit('the rank of vector', rank, MAX_RANK);
    innermost = innermost.children[0].type;
  }
  dtypeOfArrow(innermost);
  return { type: outermost, chunks: data as Chunk[] };
}

function readColumn(type: ArrowType, rows: Rows, nullIsNaN: boolean): Column {
  if (!isList(type)) return readValues(dtypeOfArrow(type), rows, nullIsNaN);
  const itemType = type.children[0].type;
  if (type.typeId !== TYPE_ID.fixedSizeList) {
    const [items, rowSplits] = listItems(rows);
    return { values: readColumn(itemType, items, nullIsNaN), rowSplits };
  }

  const size = type.listSize;
  checkShapeLimits('vector', [rows.count, size]);
  const values = readColumn(itemType, fixedSizeItems(rows, size, nullIsNaN), nullIsNaN);
  if ('shape' in values) return { ...values, shape: [rows.count, size, ...values.shape.slice(1)] };
  // Ragged items can only sit in ragged rows, here all of one length.
  const rowSplits = zeros('int32', [rows.count + 1]);
  for (let row = 1; row <= rows.count; row++) rowSplits.data[row] = row * size;
  return { values, rowSplits };
}
