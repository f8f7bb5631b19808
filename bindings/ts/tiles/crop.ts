import { shifted } from '../blocks/block.js';
import type { Block } from '../blocks/block.js';
import { copyBlock } from '../blocks/copy.js';
import { boxOf, placesOf, sharedBefore } from './geometry.js';
import type { Geometry } from './geometry.js';

/** Joins the core of tile `index` with those that `canvas`, laid out as the result, has already. */
export type Paint = (index: number, core: Block, canvas: Block) => void;

/** Each cell comes from one tile: shared cells are parted in the middle. */
export function cropping(geometry: Geometry): Paint {
  return (index, core, canvas) => {
    const places = placesOf(geometry, index);
    const { origin, shape } = boxOf(geometry, places);
    if (shape.includes(0)) return;
    const [to, from] = [shifted(canvas, origin), shifted(core, [])];
    geometry.tiled.forEach((along, i) => {
      const skipped = Math.floor(sharedBefore(along, places[i]) / 2);
      shape[along.axis] -= skipped + Math.ceil(sharedBefore(along, places[i] + 1) / 2);
      to.offset += skipped * to.strides[along.axis];
      from.offset += skipped * from.strides[along.axis];
    });
    if (!shape.includes(0)) copyBlock(to, from, shape);
  };
}
