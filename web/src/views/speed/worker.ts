import type { Job, Memory, RaceName, Report } from './protocol';
import * as bucketize from './races/bucketize';
import * as channels from './races/channels';
import * as partition from './races/partition';
import * as tiles from './races/tiles';

type Results = ArrayLike<number>[];

interface Race<Input, Out> {
  prepare(length: number, parts: number): Input;
  allocate(input: Input): Out;
  library(input: Input, out?: Out): Results;
  loop(input: Input, out?: Out): Results;
}

const RACES: Record<RaceName, Race<unknown, unknown>> = { bucketize, partition, channels, tiles };
const MEMORIES: Memory[] = ['fresh', 'reused'];
/** Many short rounds: some escape other programs, and the later ones run fully compiled code. */
const ROUNDS = 15;
/** Browsers round their clocks to as much as a millisecond, so a round repeats a quick call. */
const MIN_ROUND_MS = 10;

const report = (message: Report) => postMessage(message);

function timeRound(call: () => unknown): number {
  const start = performance.now();
  let calls = 0;
  do {
    call();
    calls++;
  } while (performance.now() - start < MIN_ROUND_MS);
  return (performance.now() - start) / calls;
}

function agree(left: Results, right: Results): boolean {
  const same = (a: ArrayLike<number>, b: ArrayLike<number>) =>
    a.length === b.length && Array.prototype.every.call(a, (value, index) => value === b[index]);
  return left.length === right.length && left.every((array, index) => same(array, right[index]));
}

function run({ length, parts }: Job): void {
  const names = Object.keys(RACES) as RaceName[];
  const allRounds = names.length * MEMORIES.length * ROUNDS;
  let finishedRounds = 0;

  for (const race of names) {
    const { prepare, allocate, library, loop } = RACES[race];
    const input = prepare(length, parts);
    for (const memory of MEMORIES) {
      const [ours, theirs] = [library, loop].map((contender) => {
        const out = memory === 'reused' ? allocate(input) : undefined;
        return () => contender(input, out);
      });
      if (!agree(ours(), theirs())) throw new Error(`The two answers differ for ${race}.`);

      // Taking turns shares out the machine's noise, and the best round has the least of it.
      const timing = { race, memory, library: Infinity, loop: Infinity };
      for (let round = 0; round < ROUNDS; round++) {
        timing.library = Math.min(timing.library, timeRound(ours));
        timing.loop = Math.min(timing.loop, timeRound(theirs));
        report({ type: 'progress', share: ++finishedRounds / allRounds });
      }
      report({ type: 'timing', timing });
    }
  }
}

onmessage = ({ data }: MessageEvent<Job>) => {
  try {
    run(data);
    report({ type: 'done' });
  } catch (error) {
    report({ type: 'failure', message: (error as Error).message });
  }
};
