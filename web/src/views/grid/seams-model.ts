import { range } from 'd3';
import { gather, splitV, summary, tiling } from 'tensorcut';
import { formatCount, sentences } from '../../format';
import { toImageData, type Photo } from '../../pictures';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { entriesOf } from '../../state/parse';
import type { Picture } from '../../tensors';
import { blur } from './filters/blur';
import blurSource from './filters/blur.ts?javascript';
import { contrast } from './filters/contrast';
import contrastSource from './filters/contrast.ts?javascript';

export const FORM = {
  defaults: {
    overlap: '56',
    tile: '192',
    filter: 'contrast',
    blend: 'cosine',
    margin: '0',
    last: 'pad',
    enlarge: 'off',
  },
  labels: {
    overlap: 'Overlap',
    tile: 'Tile size',
    filter: 'Filter',
    blend: 'Blend',
    margin: 'Margin',
    last: 'Last tiles',
    enlarge: 'Enlarge, to see it come in strips',
  },
};

export const FILTER_NAMES = { contrast: 'Auto contrast', blur: 'Blur' };
export const BLENDS = { linear: 'Linear', cosine: 'Cosine', gaussian: 'Gaussian' };
export const LAST_TILES = { pad: 'Padded', shift: 'Shifted back' };
export const TILE_SIZES = { min: 1, max: 4096 };

const FILTERS = {
  contrast: { apply: contrast, source: contrastSource },
  blur: { apply: blur, source: blurSource },
};

const ENLARGED_SIDE = 3600;
const MAX_TILES = 1000;
const MAX_FILTERED_PIXELS = 50e6;
/** With tiles of three times this, the largest picture of any shape is within both limits. */
const MAX_SUITED_OVERLAP = 128;

export type Way = 'abutted' | 'cropped' | 'blended';

export type Plan = ReturnType<typeof planSeams>;

/** A tile without its margins is its core, which must be wider than the overlap. */
export function tileLimits(tile: number, margin: number, overlap: number) {
  return {
    tile: { ...TILE_SIZES, min: 2 * margin + overlap + 1 },
    margin: { min: 0, max: Math.max(0, Math.floor((tile - overlap - 1) / 2)) },
    overlap: { min: 0, max: Math.max(0, tile - 2 * margin - 1) },
  };
}

/** About four tiles along the longer side, or more if it is long. A third of each is shared. */
export function suitableTiles({ shape: [height, width] }: Picture) {
  const overlap = Math.min(MAX_SUITED_OVERLAP, Math.ceil(Math.max(height, width) * 0.105));
  return { tile: String(3 * overlap), overlap: String(overlap) };
}

const enlargements = new WeakMap<Picture, Picture>();

export const canEnlarge = ({ shape: [height, width] }: Picture) =>
  2 * Math.max(height, width) <= ENLARGED_SIDE;

/** Repeats each row and column. */
export function enlarged(picture: Picture): Picture {
  if (!canEnlarge(picture)) return picture;
  if (!enlargements.has(picture)) {
    const [height, width] = picture.shape;
    const times = Math.floor(ENLARGED_SIDE / Math.max(height, width));
    const sources = (length: number) => range(length * times).map((at) => Math.floor(at / times));
    enlargements.set(picture, gather(gather(picture, sources(width), 1), sources(height), 0));
  }
  return enlargements.get(picture)!;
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

export function planSeams(settings: typeof FORM.defaults, { picture, note }: Photo) {
  const entries = entriesOf(settings, FORM);
  const photo = entries.enlarge.isOn() ? enlarged(picture) : picture;
  const tile = entries.tile.whole(TILE_SIZES);
  const margin = entries.margin.whole(tileLimits(tile, 0, 0).margin);
  const overlap = entries.overlap.whole(tileLimits(tile, margin, 0).overlap);
  const lastTile = entries.last.choice(LAST_TILES);
  const filter = entries.filter.choice(FILTER_NAMES);
  const blend = entries.blend.choice(BLENDS);

  const tiles = { tileShape: [tile, tile], axes: [0, 1], margin, lastTile };
  const layout = tiling(photo.shape, { ...tiles, overlap });
  const { count, grid } = layout;
  if (count > MAX_TILES) {
    throw entries.tile.refusal(
      `that makes ${formatCount(count)} tiles, and this page draws up to ${formatCount(MAX_TILES)}. Choose larger tiles, or less overlap and margin.`,
    );
  }
  if (count * tile * tile > MAX_FILTERED_PIXELS) {
    throw entries.overlap.refusal(
      `the tiles hold more than the ${MAX_FILTERED_PIXELS / 1e6} million pixels that this page filters. Choose less overlap, or smaller tiles.`,
    );
  }
  const boxes = range(count).map((index) => layout.box(index));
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
    ['concat', 'streamTiles', 'summary'],
    [
      [
        `const tiles = ${literal(tiles)};`,
        `// mapTiles gives the same picture in one piece.`,
        `async function run(options) {`,
        `  const strips = [];`,
        `  for await (const { tensor } of streamTiles(photo, { ...tiles, ...options }, ${filter.name})) {`,
        `    strips.push(tensor);`,
        `  }`,
        `  return concat(strips);`,
        `}`,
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
