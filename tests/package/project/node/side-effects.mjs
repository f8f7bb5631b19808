// Watches what importing does, and then what a first call does.
import assert from 'node:assert/strict';

const { WebAssembly } = globalThis;
let usesOfWebAssembly = 0;
Object.defineProperty(globalThis, 'WebAssembly', {
  get() {
    usesOfWebAssembly++;
    return WebAssembly;
  },
});

const WATCHED = [
  globalThis,
  Object.prototype,
  Array.prototype,
  Object.getPrototypeOf(Int8Array.prototype),
];
const snapshot = () => ({
  properties: WATCHED.map(Reflect.ownKeys),
  listeners: process.eventNames(),
  timers: process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout'),
});

// Node's scanner of CommonJS exports is itself WebAssembly, so it is started beforehand.
await import('./empty.cjs');
const [before, usesBefore] = [snapshot(), usesOfWebAssembly];
const folder = `../node_modules/tensorcut/dist/${process.argv[2]}`;
const { size } = await import(`${folder}/index.js`);
await import(`${folder}/tfjs.js`);
assert.deepEqual(snapshot(), before);

const startedByImport = usesOfWebAssembly > usesBefore;
size([1]);
assert.deepEqual(snapshot(), before);
console.log(JSON.stringify({ startedByImport, startedByCall: usesOfWebAssembly > usesBefore }));
