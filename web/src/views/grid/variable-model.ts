import { concatND, readVariableSplitND, toArray, Variable, type Tensor } from 'tensorcut';
import { blaming, Refusal } from '../../refusal';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { checkDrawable, toNumber, toWhole } from '../../state/parse';
import { counting } from '../../tensors';

export const DEFAULTS = { splits: '2,2', paddings: '1,1', shape: '3,3', auto: 'off' };

const MAX_SIDE = 10;
const MAX_SPLITS = 6;
const MAX_PADDING = 5;

export interface Grid {
  shape: number[];
  splits: number[];
  paddings: number[];
  /** The variable with its padding. */
  padded: Tensor<'int32'>;
  tiles: Tensor<'int32'>[];
  snippet: Snippet;
}

function readPair(text: string, limit: number, things: string): number[] {
  const pair = text.split(',').map(toNumber);
  checkDrawable(Math.max(...pair), limit, things);
  return pair;
}

function readShape(text: string): number[] {
  const sides = text.split(',');
  if (sides.length !== 2) throw new Refusal('This page draws two dimensions.');
  return sides.map((side) => toWhole(side, 1, MAX_SIDE));
}

export function computeGrid(settings: typeof DEFAULTS): Grid {
  const shape = blaming('shape', () => readShape(settings.shape));
  const splits = readPair(settings.splits, MAX_SPLITS, 'tiles along an axis');
  const paddings =
    settings.auto === 'on' ? 'auto' : readPair(settings.paddings, MAX_PADDING, 'cells of padding');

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
