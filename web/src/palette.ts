import { lab } from 'd3';

/**
 * Any two stay apart with each kind of colour blindness, as a test checks. The first five run from
 * warm to deep, which suits ordered buckets.
 */
export const PART_COLOURS = [
  '#e8892b',
  '#f7d878',
  '#8ecdf0',
  '#2579bd',
  '#4b3494',
  '#d98cb3',
  '#136e50',
  '#b8400f',
  '#e2e2e2',
  '#5c1a33',
];

/** Views that tell parts apart by colour alone stop here. */
export const MAX_PARTS = PART_COLOURS.length;

export function partColour(part: number): string {
  return PART_COLOURS[part % PART_COLOURS.length];
}

const textOn = (fill: string) => (lab(fill).l > 49.5 ? '#000' : '#fff');

/** Custom properties for a fill and for text that can be read on it. */
export function fillStyle(light: string, dark = light): Record<string, string> {
  return {
    '--fill': `light-dark(${light}, ${dark})`,
    '--on-fill': `light-dark(${textOn(light)}, ${textOn(dark)})`,
  };
}

export function partStyle(part: number): Record<string, string> {
  return fillStyle(partColour(part));
}
