export { tiling } from './tiling.js';
export type { Assembler, Tiling } from './tiling.js';
export { mapTiles } from './map-tiles.js';
