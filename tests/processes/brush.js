// Brushes 3 million rows, and prints the bytes of array buffers that the calls allocated: with the
// mask reused, and to show that they would be noticed, with fresh masks.
import { histogram, inRange } from 'tensorcut';

const ROWS = 3_000_000;
const columns = [1, 10, 100].map((run) =>
  new Float32Array(ROWS).map((_, i) => Math.floor(i / run) % 10),
);

function brush(out) {
  let bytes = 0;
  function measured(call) {
    // The second collection waits for the buffers that the first one freed.
    globalThis.gc();
    globalThis.gc();
    const before = process.memoryUsage().arrayBuffers;
    const result = call();
    bytes += process.memoryUsage().arrayBuffers - before;
    return result;
  }
  const first = measured(() => inRange(columns[0], 0, 5, { out }));
  const where = measured(() => inRange(columns[1], 4, 6, { where: first, out }));
  const counts = columns.map((column) => [
    ...measured(() => histogram(column, [5], { where })).counts.data,
  ]);
  return { counts, bytes };
}

const fresh = brush(undefined);
console.log(JSON.stringify({ fresh, reused: brush(new Uint8Array(ROWS)) }));
