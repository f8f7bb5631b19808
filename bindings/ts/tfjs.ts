// The entry `tensorcut/tfjs`. It uses only the public API, so both entries share one library.
import { bucketize, dynamicPartition, dynamicStitch, tensor, TensorcutError } from './index.js';
import type { Tensor } from './index.js';

/** The dtypes of TensorFlow.js that the ops take. */
export type TfjsDType = 'float32' | 'int32' | 'bool' | 'string';
/** What holds the elements of a TensorFlow.js tensor. */
export type TfjsData = Float32Array | Int32Array | Uint8Array | string[];

/** What the ops read of a TensorFlow.js tensor. */
export interface TfjsTensor {
  readonly dtype: string;
  readonly shape: number[];
  dataSync(): TfjsData;
}

/** What the ops read of a node of a graph model. */
export interface GraphNode {
  readonly inputs: readonly TfjsTensor[];
  readonly attrs: Readonly<Record<string, unknown>>;
}

/** The two functions of TensorFlow.js that the ops need. */
export interface Tfjs {
  // `execute` returns what `tensor` makes: `never` fits that type without importing it.
  registerOp(name: string, execute: (node: GraphNode) => never[]): void;
  tensor(values: TfjsData, shape: number[], dtype: TfjsDType): unknown;
}

/**
 * One run of an op. A TensorFlow string is any bytes, such as a JPEG file, so it does not pass
 * through the op as text: its place in a list does.
 */
class Run {
  readonly node: GraphNode;
  readonly #op: string;
  /** The first is for a gap, since `Number('')` is 0. */
  readonly #strings: Uint8Array[] = [new Uint8Array()];

  constructor(node: GraphNode, op: string) {
    this.node = node;
    this.#op = op;
  }

  /** A node's `inputs` end with its control inputs, so each op takes its own by count. */
  inputs(count: number): Tensor[] {
    return this.node.inputs.slice(0, count).map((input) => {
      const { dtype, shape } = input;
      if (dtype === 'complex64') {
        const message = `${this.#op}: an input is complex64, expected real values`;
        throw new TensorcutError('UNSUPPORTED', message);
      }
      const data =
        dtype === 'string'
          ? bytesOf(input).map((bytes) => String(this.#strings.push(bytes) - 1))
          : input.dataSync();
      return tensor({ data, shape }, { dtype: dtype as TfjsDType });
    });
  }

  valuesOf({ dtype, data }: Tensor): TfjsData {
    if (dtype !== 'string') return data as TfjsData;
    const strings = (data as string[]).map((place) => this.#strings[Number(place)]);
    // `tf.tensor` takes bytes too, but not in debug mode, so it gets text where that loses nothing.
    const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
    try {
      return strings.map((bytes) => decoder.decode(bytes));
    } catch {
      return strings as never;
    }
  }
}

/** `bytes()` is asynchronous, and `dataSync()` decodes them if the tensor says that it is strings. */
function bytesOf(strings: TfjsTensor): Uint8Array[] {
  const undecoded = Object.create(strings, { dtype: { value: 'int32' } }) as TfjsTensor;
  return undecoded.dataSync() as unknown as Uint8Array[];
}

function runPartition(run: Run): Tensor[] {
  const [data, partitions] = run.inputs(2);
  return dynamicPartition(data, partitions, run.node.attrs.num_partitions as number);
}

function runStitch(run: Run): Tensor[] {
  const pieces = run.node.attrs.N as number;
  const inputs = run.inputs(2 * pieces);
  return [dynamicStitch(inputs.slice(0, pieces), inputs.slice(pieces))];
}

interface BucketizeNode {
  node: { rawAttrs: { boundaries: { list: { f?: (number | string)[] } } } };
}

function runBucketize(run: Run): Tensor[] {
  const [input] = run.inputs(1);
  // model.json holds an infinity as a string, which `attrs` has already turned into NaN.
  const { f = [] } = (run.node as unknown as BucketizeNode).node.rawAttrs.boundaries.list;
  return [bucketize(input, f.map(Number), { compat: 'tensorflow' })];
}

const OPS = {
  DynamicPartition: runPartition,
  DynamicStitch: runStitch,
  ParallelDynamicStitch: runStitch,
  Bucketize: runBucketize,
};

/**
 * Gives converted TensorFlow.js graph models the ops DynamicPartition, DynamicStitch,
 * ParallelDynamicStitch and Bucketize (with `compat: 'tensorflow'`). Call it before loading a model.
 *
 * The ops read their inputs with `dataSync()`, so on a GPU backend each waits for a download. They
 * have no gradients. Strings keep their bytes, whether or not those are UTF-8.
 *
 * @param tf `@tensorflow/tfjs`, or `{ registerOp, tensor }` from its converter and core.
 * @throws `INVALID_ARGUMENT` if `tf` lacks one of those functions. An op throws `UNSUPPORTED` for
 * `complex64` input, and otherwise what its function throws.
 * @example
 * ```js
 * import * as tf from '@tensorflow/tfjs';
 * import { registerOps } from 'tensorcut/tfjs';
 *
 * registerOps(tf);
 * ```
 * @category Neighbours
 */
export function registerOps(tf: Tfjs): void {
  for (const key of ['registerOp', 'tensor'] as const) {
    if (typeof (tf as Partial<Tfjs> | undefined)?.[key] !== 'function') {
      throw new TensorcutError(
        'INVALID_ARGUMENT',
        `registerOps: tf.${key} is not a function, expected @tensorflow/tfjs or { registerOp, tensor }`,
      );
    }
  }
  for (const [op, execute] of Object.entries(OPS)) {
    // No `tidy` runs around a custom op, so the only tensors made are its results, and last.
    tf.registerOp(op, (node) => {
      const run = new Run(node, op);
      return execute(run).map(
        (result) =>
          tf.tensor(run.valuesOf(result), result.shape, result.dtype as TfjsDType) as never,
      );
    });
  }
}
