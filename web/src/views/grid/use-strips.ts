import { sum } from 'd3';
import { useEffect, useState } from 'preact/hooks';
import { concat, streamTiles } from 'tensorcut';
import { asRefusal, type Refusal } from '../../refusal';
import type { Picture } from '../../tensors';
import type { Plan, Way } from './seams-model';

/** How long tiles may be filtered before the page gets a turn. */
const SLICE_MS = 30;

const WAYS: Way[] = ['abutted', 'cropped', 'blended'];

export interface Filtering {
  /** The finished rows of each picture, from the top. */
  strips: Record<Way, Picture[]>;
  /** From 0 to 1. */
  progress: number;
  /** Only when all three are whole. */
  pictures?: Record<Way, Picture>;
  fault?: Refusal;
}

function eachWay<T>(make: (way: Way) => T): Record<Way, T> {
  return Object.fromEntries(WAYS.map((way) => [way, make(way)])) as Record<Way, T>;
}

const NOT_STARTED: Filtering = { strips: eachWay(() => []), progress: 0 };

async function filterStrips(plan: Plan, signal: AbortSignal, report: (state: Filtering) => void) {
  const { photo, tiles, ways, filter } = plan;
  let { strips } = NOT_STARTED;
  let pause: Promise<void> | undefined;
  let sliceEnd = performance.now() + SLICE_MS;

  // The three ways run side by side, and all wait out the same pause.
  async function filterTile(tile: unknown) {
    if (performance.now() > sliceEnd) {
      await (pause ??= new Promise((resolve) => setTimeout(resolve)).then(() => {
        pause = undefined;
        sliceEnd = performance.now() + SLICE_MS;
      }));
    }
    return filter.apply(tile as Picture);
  }

  async function run(way: Way) {
    const options = { ...tiles, ...ways[way], signal };
    for await (const { tensor } of streamTiles(photo, options, filterTile)) {
      strips = { ...strips, [way]: [...strips[way], tensor] };
      const rows = sum(Object.values(strips).flat(), ({ shape }) => shape[0]);
      report({ strips, progress: rows / (WAYS.length * photo.shape[0]) });
    }
  }

  await Promise.all(WAYS.map(run));
  report({ strips, progress: 1, pictures: eachWay((way) => concat(strips[way]) as Picture) });
}

/** Filters the plan's photograph in three ways. Nothing of an earlier plan is ever given. */
export function useStrips(plan: Plan | undefined): Filtering {
  const [latest, setLatest] = useState<{ plan: Plan; state: Filtering }>();
  useEffect(() => {
    if (!plan) return;
    const controller = new AbortController();
    const report = (state: Filtering) => controller.signal.aborted || setLatest({ plan, state });
    filterStrips(plan, controller.signal, report).catch((error) =>
      report({ ...NOT_STARTED, fault: asRefusal(error) }),
    );
    return () => controller.abort();
  }, [plan]);
  return latest && latest.plan === plan ? latest.state : NOT_STARTED;
}
