// Makes calls while another thread keeps rewriting their ids, and prints how they ended.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
import * as tc from 'tensorcut';

const ROWS = 40_000;
const WILD = [-1, 2 ** 31 - 1, -(2 ** 31), 2 ** 22, ROWS - 1, 0];

function rewriteForever([parts, places]) {
  parentPort.postMessage('started');
  for (let round = 0; ; round++) {
    const ids = round % 2 === 0 ? parts : places;
    const at = 1 + ((round * 7919) % (ROWS - 2));
    const proper = Atomics.exchange(ids, at, WILD[(round >> 1) % WILD.length]);
    for (let pause = 0; pause < 50; pause++) Atomics.load(ids, at);
    Atomics.store(ids, at, proper);
  }
}

async function race() {
  const shared = () => new Int32Array(new SharedArrayBuffer(4 * ROWS));
  const [parts, places] = [shared(), shared()];
  for (let i = 0; i < ROWS; i++) [parts[i], places[i]] = [i % 2, i];
  const values = Float32Array.from(places);
  const perPosition = { reduceInstanceDims: false };
  const sparse = (ids) => ({
    indices: { data: ids, shape: [ROWS / 2, 2] },
    values: values.subarray(ROWS / 2),
    denseShape: [ROWS, 4 * ROWS],
  });
  const callsOn = (ids, indices) => [
    () => tc.dynamicPartition(values, ids, 2),
    () => tc.dynamicPartition(values, ids, 5),
    () => tc.dynamicStitch([indices], [values]),
    () => tc.size(sparse(indices), perPosition),
    () => tc.quantiles(indices, 10),
  ];
  const calmResults = () =>
    callsOn(
      parts.map((_, i) => i % 2),
      places.map((_, i) => i),
    ).map((call) => call());
  const before = calmResults();

  const worker = new Worker(new URL(import.meta.url), { workerData: [parts, places] });
  await once(worker, 'message');
  const ends = { returned: 0, refused: 0 };
  // Until the race has been seen, however the threads are scheduled.
  for (let round = 0; round < 100 || ends.refused === 0; round++) {
    for (const call of callsOn(parts, places)) {
      try {
        call();
        ends.returned++;
      } catch (error) {
        if (!(error instanceof tc.TensorcutError)) throw error;
        ends.refused++;
      }
    }
  }
  await worker.terminate();
  assert.deepEqual(calmResults(), before);
  console.log(JSON.stringify(ends));
}

if (isMainThread) await race();
else rewriteForever(workerData);
