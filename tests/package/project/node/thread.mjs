import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { split, toArray } from 'tensorcut';

if (isMainThread) {
  const messages = [];
  new Worker(new URL(import.meta.url)).on('message', (message) => {
    if (messages.push(message) < 2) return;
    const [parts, left] = messages;
    console.log(JSON.stringify({ parts: parts.map(toArray), left }));
  });
} else {
  const parts = split(Int16Array.of(1, 2, 3, 4), 2);
  parentPort.postMessage(
    parts,
    parts.map(({ data }) => data.buffer),
  );
  parentPort.postMessage(parts.map(({ data }) => data.length));
}
