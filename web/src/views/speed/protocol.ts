// What the page and its worker say to each other.

export type RaceName = 'partition' | 'bucketize' | 'channels' | 'tiles';

export interface Job {
  length: number;
  parts: number;
}

/** The best round of each, in milliseconds a call. */
export interface Timing {
  race: RaceName;
  library: number;
  loop: number;
}

export type Report =
  | { type: 'progress'; share: number }
  | { type: 'timing'; timing: Timing }
  | { type: 'done' }
  | { type: 'failure'; message: string };
