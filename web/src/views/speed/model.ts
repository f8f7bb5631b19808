import { plural } from '../../format';
import { snippet, type Snippet } from '../../snippet';
import { entriesOf } from '../../state/parse';
import type { Job, RaceName } from './protocol';
import bucketizeSource from './races/bucketize.ts?javascript';
import channelsSource from './races/channels.ts?javascript';
import partitionSource from './races/partition.ts?javascript';
import tilesSource from './races/tiles.ts?javascript';

export const FORM = {
  defaults: { parts: '16', length: '1048576', code: 'bucketize' },
  labels: { parts: 'Buckets and parts', length: 'Values', code: 'Show the code of' },
};

/** Squares of multiples of 32, as the tiles race needs. */
export const LENGTHS = { 65536: '65,536', 1048576: '1 million', 4194304: '4 million' };

export const PARTS = { min: 1, max: 4096 };

interface Description {
  call: string;
  source: string;
  task(job: Job): string;
}

export const RACES: Record<RaceName, Description> = {
  bucketize: {
    call: 'bucketize',
    source: bucketizeSource,
    task: ({ parts }) => `float32 into ${plural(parts, 'bucket')}, against a binary search`,
  },
  partition: {
    call: 'dynamicPartition',
    source: partitionSource,
    task: ({ parts }) => `float32 into ${plural(parts, 'part')}, against count, then fill`,
  },
  channels: {
    call: 'split',
    source: channelsSource,
    task: () => 'RGBA pixels into 4 planes, against one pass',
  },
  tiles: {
    call: 'splitND',
    source: tilesSource,
    task: () => 'A matrix into 32 × 32 tiles, against nested loops',
  },
};

export const CALLS = Object.fromEntries(
  Object.entries(RACES).map(([name, { call }]) => [name, call]),
) as Record<RaceName, string>;

export function planRaces(settings: typeof FORM.defaults): Job & { snippet: Snippet } {
  const entries = entriesOf(settings, FORM);
  const length = Number(entries.length.choice(LENGTHS));
  const parts = entries.parts.whole(PARTS);

  const { call, source } = RACES[entries.code.choice(CALLS)];
  const race = [
    `const input = prepare(${length}, ${parts});`,
    `const reused = allocate(input);`,
    `for (const run of [library, loop]) {`,
    `  run(input, reused); // warm up`,
    `  for (const out of [undefined, reused]) {`,
    "    const label = `${run.name}, ${out ? 'reused' : 'fresh'}`;",
    `    console.time(label);`,
    `    run(input, out);`,
    `    console.timeEnd(label);`,
    `  }`,
    `}`,
  ];
  return { length, parts, snippet: snippet([call], [source, race.join('\n')]) };
}
