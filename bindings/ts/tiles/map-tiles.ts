import { operation } from '../input/operation.js';
import { reject } from '../core/refusal.js';
import type { DTypeOf, Tensor, TensorLike } from '../core/types.js';
import { readTensor } from '../input/dense.js';
import { isRecord, readOptions } from '../input/options.js';
import { Assembly, readBlend } from './assembler.js';
import { Cutter, readTilingOptions, TILING_OPTIONS } from './cutter.js';
import type { TilingOptions } from './cutter.js';
import { planTiles } from './geometry.js';
import type { AssemblerOptions, TilePlace } from './tiling.js';

/** The part of `AbortSignal` that is used, so that these types need neither DOM nor Node types. */
interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

export interface MapTilesOptions extends TilingOptions, AssemblerOptions {
  /** An abort rejects with `signal.reason` at once, and no further tile starts. */
  signal?: Signal;
  /** Called after each tile. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

/**
 * Cuts overlapping tiles, passes them through `callback` one at a time, and assembles the results.
 *
 * @example
 * ```js
 * const double = async (tile) => tile.data.map((value) => value * 2);
 * toArray(await mapTiles([1, 2, 3, 4, 5], { tileShape: [4], overlap: 2 }, double)); // => [2, 4, 6, 8, 10]
 * ```
 */
export async function mapTiles<Input extends TensorLike, Output extends TensorLike>(
  input: Input,
  options: MapTilesOptions,
  callback: (tensor: Tensor<DTypeOf<Input>>, place: TilePlace) => Output | PromiseLike<Output>,
): Promise<Tensor<DTypeOf<Output>>> {
  const step = <Result>(body: () => Result) => operation('mapTiles', body);
  const { cutter, assembly, signal, onProgress } = step(() => prepare(input, options, callback));

  for (let index = 0; index < cutter.count; index++) {
    const result = await unlessAborted(signal, () => {
      const tile = step(() => cutter.cut(index)) as Tensor<DTypeOf<Input>>;
      return callback(tile, { index, origin: cutter.originOf(index) });
    });
    step(() => {
      assembly.add(index, result);
    });
    onProgress?.({ done: index + 1, total: cutter.count });
  }
  return unlessAborted(signal, () => step(() => assembly.finish()) as Tensor<DTypeOf<Output>>);
}

function prepare(input: unknown, options: unknown, callback: unknown) {
  const given = readOptions(options, [...TILING_OPTIONS, 'blend', 'signal', 'onProgress']);
  const { signal, onProgress } = given;
  if (typeof callback !== 'function') reject('callback', callback, 'a function');
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    reject('onProgress', onProgress, 'a function');
  }
  const isSignal =
    isRecord(signal) &&
    typeof signal.addEventListener === 'function' &&
    typeof signal.removeEventListener === 'function';
  if (signal !== undefined && !isSignal) {
    reject('signal', signal, 'an AbortSignal');
  }
  const { sizes, padding } = readTilingOptions(given);
  const whole = readTensor(input, 'input');
  const geometry = planTiles(whole.shape, sizes);
  return {
    cutter: new Cutter(geometry, padding, whole),
    assembly: new Assembly(geometry, readBlend(given.blend)),
    signal: signal as Signal | undefined,
    onProgress: onProgress as MapTilesOptions['onProgress'],
  };
}

async function unlessAborted<Result>(
  signal: Signal | undefined,
  work: () => Result | PromiseLike<Result>,
): Promise<Result> {
  if (!signal) return work();
  if (signal.aborted) throw signal.reason;
  let onAbort!: () => void;
  const aborted = new Promise<void>((resolve) => (onAbort = resolve));
  signal.addEventListener('abort', onAbort);
  try {
    const result = await Promise.race([work(), aborted]);
    if (signal.aborted as boolean) throw signal.reason;
    return result as Result;
  } finally {
    signal.removeEventListener('abort', onAbort);
  }
}
