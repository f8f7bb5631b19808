import { reject } from '../../core/refusal.js';
import type { Tensor } from '../../core/types.js';
import type { ParsedBatch } from '../../input/batch.js';
import type { Fields } from '../../input/options.js';
import type { Statistic } from '../analyzer.js';
import { placeNumbers } from '../placement.js';
import { loadCount, loadList } from '../state.js';
import { readCuts, unknownCuts } from './cuts.js';
import type { Cuts } from './cuts.js';
import { feed } from './feed.js';
import { loadLevels, saveSketch } from './saved-sketch.js';
import { checkSketchCount, SketchTable } from './sketch-table.js';

export class QuantilesStatistic implements Statistic {
  readonly kind = 'quantiles';
  readonly #cuts: Cuts;
  readonly #epsilon: number;
  readonly #table: SketchTable;
  #missing = 0;

  /** `cuts` is a number of buckets, or probabilities. */
  constructor(cuts: unknown, epsilon: unknown) {
    this.#cuts = readCuts(cuts, 'rank');
    if (typeof epsilon !== 'number' || !(epsilon >= 1e-5 && epsilon <= 0.5)) {
      reject('epsilon', epsilon, '0.00001 to 0.5');
    }
    this.#epsilon = epsilon;
    this.#table = new SketchTable(epsilon);
  }

  get version(): 2 | undefined {
    return this.#cuts.probabilities ? 2 : undefined;
  }

  get settings(): Fields {
    const { length, probabilities } = this.#cuts;
    const cuts = probabilities
      ? { probabilities: probabilities.slice() }
      : { numBuckets: length + 1 };
    return { ...cuts, epsilon: this.#epsilon };
  }

  add(batch: ParsedBatch, positions: number): void {
    const placed = placeNumbers(batch, positions);
    const added = this.#table.change(positions, () => feed(this.#table, placed));
    this.#missing += placed.values.data.length - added;
  }

  merge(other: this, positions: number): void {
    const table = this.#table;
    table.change(positions, () => {
      for (const sketch of other.#table.entries) table.merge(sketch.position, sketch);
    });
    this.#missing += other.#missing;
  }

  result(shape: number[] = []): Tensor<'float64'> {
    const cuts = this.#cuts;
    const result = unknownCuts(shape, cuts);
    for (const sketch of this.#table.entries) {
      sketch.writeCuts(cuts, result.data, sketch.position * cuts.length);
    }
    return result;
  }

  save(): Fields {
    const sketches = this.#table.entries.slice().sort((a, b) => a.position - b.position);
    return {
      missing: this.#missing,
      positions: sketches.map(({ position }) => position),
      sketches: sketches.map(saveSketch),
    };
  }

  load(state: Fields, positionCount: number): number {
    const table = this.#table;
    const positions = loadList(state.positions, 'state.positions');
    checkSketchCount(positions.length);
    let total = (this.#missing = loadCount(state.missing, 'state.missing'));
    table.change(positionCount, () => {
      loadList(state.sketches, 'state.sketches').forEach((saved, index) => {
        const position = loadCount(positions[index], `state.positions[${index}]`);
        if (position >= positionCount || table.has(position)) {
          reject(`state.positions[${index}]`, position, `a new position below ${positionCount}`);
        }
        const levels = loadLevels(saved, `state.sketches[${index}]`, this.#epsilon);
        total += table.restore(position, levels).count;
      });
    });
    return total;
  }
}
