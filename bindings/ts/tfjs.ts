// The entry `tensorcut/tfjs`. It uses only the public API, so both entries share one library.
import { bucketize, dynamicPartition, dynamicStitch, tensor, TensorcutError } from './index.js';
import type { Tensor } from './index.js';

type TfjsDType = 'float32' | 'int32' | 'bool' | 'string';
type TfjsData = Float32Array | Int32Array | Uint8Array | string[];

interface TfjsTensor {
  readonly dtype: string;
  readonly shape: number[];
  dataSync(): TfjsData;
}

interface GraphNode {
  readonly inputs: readonly TfjsTensor[];
  readonly attrs: Readonly<Record<string, unknown>>;
}

/** The two functions of TensorFlow.js that the ops need. */
interface Tfjs {
  // `execute` returns what `tensor` makes: `never` fits that type without importing it.
  registerOp(name: string, execute: (node: GraphNode) => never[]): void;
  tensor(values: TfjsData, shape: number[], dtype: TfjsDType): unknown;
}

function read(input: TfjsTensor, op: string): Tensor {
  if (input.dtype === 'complex64') {
    throw new TensorcutError('UNSUPPORTED', `${op}: an input is complex64, expected real values`);
  }
  return tensor(
    { data: input.dataSync(), shape: input.shape },
    { dtype: input.dtype as TfjsDType },
  );
}

/** A node's `inputs` end with its control inputs, so each op takes its own by count. */
function readInputs({ inputs }: GraphNode, count: number, op: string): Tensor[] {
  return inputs.slice(0, count).map((input) => read(input, op));
}

function runPartition(node: GraphNode, op: string): Tensor[] {
  const [data, partitions] = readInputs(node, 2, op);
  return dynamicPartition(data, partitions, node.attrs.num_partitions as number);
}

function runStitch(node: GraphNode, op: string): Tensor[] {
  const pieces = node.attrs.N as number;
  const inputs = readInputs(node, 2 * pieces, op);
  return [dynamicStitch(inputs.slice(0, pieces), inputs.slice(pieces))];
}

interface BucketizeNode {
  node: { rawAttrs: { boundaries: { list: { f?: (number | string)[] } } } };
}

function runBucketize(node: GraphNode, op: string): Tensor[] {
  const [input] = readInputs(node, 1, op);
  // model.json holds an infinity as a string, which `attrs` has already turned into NaN.
  const { f = [] } = (node as unknown as BucketizeNode).node.rawAttrs.boundaries.list;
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
 * ParallelDynamicStitch and Bucketize. Call it before loading a model.
 *
 * @param tf `@tensorflow/tfjs`, or `{ registerOp, tensor }` from its converter and core.
 * @example
 * ```js
 * import * as tf from '@tensorflow/tfjs';
 * import { registerOps } from 'tensorcut/tfjs';
 *
 * registerOps(tf);
 * ```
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
  for (const [op, run] of Object.entries(OPS)) {
    // No `tidy` runs around a custom op, so the only tensors made are its results, and last.
    tf.registerOp(op, (node) =>
      run(node, op).map(
        ({ data, shape, dtype }) => tf.tensor(data as TfjsData, shape, dtype as TfjsDType) as never,
      ),
    );
  }
}
