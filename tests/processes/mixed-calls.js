// Makes 100,000 calls of every kind, failing ones among them, and prints the memory around them.
import { serialize } from 'node:v8';
import * as library from 'tensorcut';
import { isRefusal } from '../fuzz/outcomes.js';
import { range } from '../reference/shapes.js';
import { SCENARIOS } from '../scenarios/index.js';
import { Draw } from '../support/draw.js';
import { hollow } from '../support/samples.js';
import { wasmBytes } from '../../scripts/wasm-memory.js';

const lateBadId = new Int32Array(100).fill(9, -1);

/** All but the last are refused from inside the window, with room reserved there. */
const FAILING = [
  () => library.dynamicPartition(lateBadId, lateBadId, 3),
  () => library.dynamicStitch([[0, 0.5]], [[1, 2]]),
  () => library.tensor([1, 300], { dtype: 'uint8' }),
  () => library.histogram({ indices: [[5]], values: [1], denseShape: [2] }, [1]),
  () =>
    library.size(
      { indices: [[0, 5]], values: [1], denseShape: [1, 2] },
      { reduceInstanceDims: false },
    ),
  () => library.concat([hollow(2 ** 31 - 1, 0), hollow(1, 0)]),
];

/** The smaller draws of each scenario, to be quick. */
const working = Object.values(SCENARIOS).flatMap(({ draw, run }) =>
  range(12)
    .map((seed) => draw(Draw.seeded(seed)))
    .sort((a, b) => serialize(a).length - serialize(b).length)
    .slice(2, 5)
    .map((args) => () => run(library, ...args)),
);

function makeCalls(count) {
  let refused = 0;
  for (let i = 0; i < count; i++) {
    const calls = i % 2 === 0 ? working : FAILING;
    try {
      calls[(i >> 1) % calls.length]();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refused++;
    }
  }
  return refused;
}

function measure() {
  // Buffers are released by the collection after the one that finds them.
  globalThis.gc();
  globalThis.gc();
  return { wasm: wasmBytes(), ...process.memoryUsage() };
}

// The engine compiles, and sizes its heap, during the first calls.
makeCalls(100_000);
const before = measure();
const refused = makeCalls(100_000);
console.log(JSON.stringify({ before, after: measure(), refused }));
