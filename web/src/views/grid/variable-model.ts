import { concatND, readVariableSplitND, toArray, Variable, type Tensor } from 'tensorcut';
import { plural } from '../../format';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { entriesOf } from '../../state/parse';
import { counting } from '../../tensors';

export const FORM = {
  defaults: { splits: '2,2', paddings: '1,1', shape: '3,3', auto: 'off' },
  labels: { splits: 'Splits', paddings: 'Paddings', shape: 'Shape', auto: 'Pad automatically' },
};

export const SIDES = { min: 1, max: 10 };
export const SPLITS = { min: 1, max: 6 };
export const PADDINGS = { min: 0, max: 5 };

export interface Grid {
  shape: number[];
  splits: number[];
  paddings: number[];
  /** The variable with its padding. */
  padded: Tensor<'int32'>;
  tiles: Tensor<'int32'>[];
  snippet: Snippet;
}

export function computeGrid(settings: typeof FORM.defaults): Grid {
  const entries = entriesOf(settings, FORM);
  const shape = entries.shape.pair(SIDES);
  const splits = entries.splits.pair(SPLITS);
  const paddings = entries.auto.isOn() ? 'auto' : entries.paddings.pair(PADDINGS);
  ['row', 'column'].forEach((noun, axis) => {
    if (paddings === 'auto' || (shape[axis] + paddings[axis]) % splits[axis] === 0) return;
    throw entries.paddings.refusal(
      `${plural(shape[axis], noun)} and ${paddings[axis]} of padding do not divide into ${splits[axis]} splits.`,
    );
  });

  const values = counting(shape);
  const tiles = readVariableSplitND(new Variable(values), splits, {
    paddings,
  }) as Tensor<'int32'>[];
  const padded = concatND(tiles, splits);

  const last = tiles.length - 1;
  const code = snippet(
    ['readVariableSplitND', 'tensor', 'toArray', 'Variable'],
    [
      [
        `const data = Int32Array.from({ length: ${values.data.length} }, (_, i) => i);`,
        `const variable = new Variable(tensor(data, { shape: ${literal(shape)} }));`,
      ].join('\n'),
      [
        `const tiles = readVariableSplitND(variable, ${literal(splits)}, ${literal({ paddings })});`,
        ...[...new Set([0, last])].map((tile) =>
          prints(`toArray(tiles[${tile}])`, toArray(tiles[tile])),
        ),
      ].join('\n'),
    ],
  );
  return {
    shape,
    splits,
    paddings: shape.map((side, axis) => padded.shape[axis] - side),
    padded,
    tiles,
    snippet: code,
  };
}
