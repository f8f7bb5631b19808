// What the page and its worker say to each other.

export type RaceName = 'partition' | 'bucketize' | 'channels' | 'tiles';

export interface Job {
  length: number;
  parts: number;
}

/** A result goes into a new array, or into one that an earlier call has used. */
export type Memory = 'fresh' | 'reused';

/** The best round of each, in milliseconds a call. */
export interface Timing {
  race: RaceName;
  memory: Memory;
  library: number;
  loop: number;
}

export type Report =
  | { type: 'progress'; share: number }
  | { type: 'timing'; timing: Timing }
  | { type: 'done' }
  | { type: 'failure'; message: string };
