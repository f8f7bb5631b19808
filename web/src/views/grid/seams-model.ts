import { range } from 'd3';
import { splitV, summary, tiling } from 'tensorcut';
import { formatCount, sentences } from '../../format';
import { toImageData, type Photo } from '../../pictures';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { entriesOf, type Limits } from '../../state/parse';
import type { Picture } from '../../tensors';
import { blur } from './filters/blur';
import blurSource from './filters/blur.ts?javascript';
import { contrast } from './filters/contrast';
import contrastSource from './filters/contrast.ts?javascript';

export const FORM = {
  defaults: { overlap: '56', tile: '192', filter: 'contrast', blend: 'cosine' },
  labels: { overlap: 'Overlap', tile: 'Tile size', filter: 'Filter', blend: 'Blend' },
};

export const FILTER_NAMES = { contrast: 'Auto contrast', blur: 'Blur' };
export const BLENDS = { linear: 'Linear', cosine: 'Cosine' };
export const TILE_SIZES = { min: 1, max: 4096 };

const FILTERS = {
  contrast: { apply: contrast, source: contrastSource },
  blur: { apply: blur, source: blurSource },
};

const MAX_TILES = 1000;
const MAX_FILTERED_PIXELS = 50e6;
/** With tiles of three times this, the largest picture of any shape is within both limits. */
const MAX_SUITED_OVERLAP = 128;

export type Way = 'abutted' | 'cropped' | 'blended';

export type Plan = ReturnType<typeof planSeams>;

export const overlapLimits = (tile: number): Limits => ({ min: 0, max: tile - 1 });

/** About four tiles along the longer side, or more if it is long. A third of each is shared. */
export function suitableTiles({ shape: [height, width] }: Picture) {
  const overlap = Math.min(MAX_SUITED_OVERLAP, Math.ceil(Math.max(height, width) * 0.105));
  return { tile: String(3 * overlap), overlap: String(overlap) };
}

/** The filters take 8 bits, and filtering alpha like a colour would make holes in the picture. */
export function filterable({ picture, note }: Photo): Photo {
  const [height, width, channels] = picture.shape;
  const hasAlpha = channels % 2 === 0;
  const isDeep = picture.dtype === 'uint16';
  let plain = hasAlpha ? splitV(picture, [-1, 1], 2)[0] : picture;
  if (isDeep) {
    const pixels = { data: toImageData(plain).data, shape: [height, width, 4] };
    plain = splitV(pixels, [plain.shape[2], -1], 2)[0] as Picture;
  }
  return {
    picture: plain,
    note: sentences(
      note,
      hasAlpha && 'The picture’s transparency is left out.',
      isDeep && 'Its 16 bits are rounded to 8.',
    ),
  };
}

export function planSeams(settings: typeof FORM.defaults, { picture: photo, note }: Photo) {
  const entries = entriesOf(settings, FORM);
  const tile = entries.tile.whole(TILE_SIZES);
  const overlap = entries.overlap.whole(overlapLimits(tile));
  const filter = entries.filter.choice(FILTER_NAMES);
  const blend = entries.blend.choice(BLENDS);

  const tiles = { tileShape: [tile, tile], axes: [0, 1] };
  const { count, grid } = tiling(photo.shape, { ...tiles, overlap });
  if (count > MAX_TILES) {
    throw entries.tile.refusal(
      `that makes ${formatCount(count)} tiles, and this page draws up to ${formatCount(MAX_TILES)}. Choose larger tiles, or less overlap.`,
    );
  }
  if (count * tile * tile > MAX_FILTERED_PIXELS) {
    throw entries.overlap.refusal(
      `the tiles hold more than the ${MAX_FILTERED_PIXELS / 1e6} million pixels that this page filters. Choose less overlap, or smaller tiles.`,
    );
  }
  const boxes = range(count).map((index) => {
    const origin = [Math.floor(index / grid[1]), index % grid[1]].map(
      (at) => at * (tile - overlap),
    );
    return { origin, shape: origin.map((at, axis) => Math.min(tile, photo.shape[axis] - at)) };
  });
  const ways = {
    abutted: { overlap: 0 },
    cropped: { overlap, blend: 'crop' },
    blended: { overlap, blend },
  } as const;
  return {
    photo,
    note,
    filter: { name: filter, ...FILTERS[filter] },
    tiles,
    ways,
    overlap,
    grid,
    boxes,
  };
}

/** The printed value is added once the pictures exist. */
export function seamsSnippet(
  { photo, tiles, ways, filter }: Plan,
  pictures?: Record<Way, Picture>,
): Snippet {
  const sums = pictures && Object.values(pictures).map((picture) => summary(picture).sum);
  return snippet(
    ['mapTiles', 'summary'],
    [
      [
        `const tiles = ${literal(tiles)};`,
        `const run = (options) => mapTiles(photo, { ...tiles, ...options }, ${filter.name});`,
        ...Object.entries(ways).map(
          ([way, options]) => `const ${way} = await run(${literal(options)});`,
        ),
        ...(sums
          ? [prints('[abutted, cropped, blended].map((picture) => summary(picture).sum)', sums)]
          : []),
      ].join('\n'),
      filter.source,
    ],
    { photo },
  );
}
