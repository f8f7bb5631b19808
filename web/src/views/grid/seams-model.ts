import { mapTiles, splitV, summary, tiling } from 'tensorcut';
import { Refusal } from '../../refusal';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { checkDrawable, toChoice, toNumber } from '../../state/parse';
import type { Picture } from '../../tensors';
import { blur } from './filters/blur';
import blurSource from './filters/blur.ts?javascript';
import { contrast } from './filters/contrast';
import contrastSource from './filters/contrast.ts?javascript';

export const DEFAULTS = { overlap: '56', tile: '192', filter: 'contrast', blend: 'cosine' };

const FILTERS = {
  contrast: { apply: contrast, source: contrastSource },
  blur: { apply: blur, source: blurSource },
};

const MAX_TILES = 1000;
const MAX_FILTERED_PIXELS = 50e6;
/** How long tiles may be filtered before the page gets a turn. */
const SLICE_MS = 30;

export interface Plan {
  photo: Picture;
  filter: keyof typeof FILTERS;
  blend: 'linear' | 'cosine';
  tile: number;
  overlap: number;
  /** Tiles down and across. */
  grid: readonly number[];
}

export interface Seams {
  plan: Plan;
  pictures: Record<'abutted' | 'cropped' | 'blended', Picture>;
}

const tileOptions = (tile: number) => ({ tileShape: [tile, tile], axes: [0, 1] });

/** Filtering alpha like a colour would make holes in the picture. */
export function withoutAlpha(photo: Picture): Picture {
  return photo.shape[2] === 4 ? splitV(photo, [3, 1], 2)[0] : photo;
}

export function planSeams(photo: Picture, settings: typeof DEFAULTS): Plan {
  const [tile, overlap] = [toNumber(settings.tile), toNumber(settings.overlap)];
  const { count, grid } = tiling(photo.shape, { ...tileOptions(tile), overlap });
  checkDrawable(count, MAX_TILES, 'tiles');
  if (count * tile * tile > MAX_FILTERED_PIXELS) {
    throw new Refusal(
      `This page filters up to ${MAX_FILTERED_PIXELS / 1e6} million pixels, overlap included.`,
    );
  }
  const filter = toChoice(settings.filter, FILTERS);
  const blend = toChoice(settings.blend, { linear: true, cosine: true });
  return { photo, filter, blend, tile, overlap, grid };
}

export async function computeSeams(
  plan: Plan,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Seams> {
  const { photo, tile, overlap, filter, blend } = plan;
  let sliceEnd = performance.now() + SLICE_MS;
  let finishedRuns = 0;
  let share = 0;

  async function run(options: { overlap?: number; blend?: 'crop' | Plan['blend'] }) {
    const track = ({ done, total }: { done: number; total: number }) => {
      share = (finishedRuns + done / total) / 3;
    };
    const result = await mapTiles(
      photo,
      { ...tileOptions(tile), ...options, signal, onProgress: track },
      async (input) => {
        if (performance.now() > sliceEnd) {
          onProgress(share);
          await new Promise((resolve) => setTimeout(resolve));
          sliceEnd = performance.now() + SLICE_MS;
        }
        return FILTERS[filter].apply(input as Picture);
      },
    );
    finishedRuns++;
    return result as Picture;
  }

  const abutted = await run({});
  const cropped = await run({ overlap, blend: 'crop' });
  const blended = await run({ overlap, blend });
  return { plan, pictures: { abutted, cropped, blended } };
}

/** The printed value is added once the pictures exist. */
export function seamsSnippet(
  { photo, tile, overlap, filter, blend }: Plan,
  pictures?: Seams['pictures'],
): Snippet {
  const run = (name: string, options: object) => `const ${name} = await run(${literal(options)});`;
  const sums = pictures && Object.values(pictures).map((picture) => summary(picture).sum);
  return snippet(
    ['mapTiles', 'summary'],
    [
      [
        `const tiles = ${literal(tileOptions(tile))};`,
        `const run = (options) => mapTiles(photo, { ...tiles, ...options }, ${filter});`,
        run('abutted', { overlap: 0 }),
        run('cropped', { overlap, blend: 'crop' }),
        run('blended', { overlap, blend }),
        ...(sums
          ? [prints('[abutted, cropped, blended].map((picture) => summary(picture).sum)', sums)]
          : []),
      ].join('\n'),
      FILTERS[filter].source,
    ],
    { photo },
  );
}
