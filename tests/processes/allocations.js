// Sees every buffer that JavaScript allocates. Import it before the library.
let largest = 0;

function seen(array) {
  largest = Math.max(largest, array.byteLength);
  return array;
}

for (const name of Object.getOwnPropertyNames(globalThis)) {
  if (name !== 'ArrayBuffer' && !/^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/.test(name)) continue;
  globalThis[name] = new Proxy(globalThis[name], {
    construct(Class, args) {
      const array = new Class(...args);
      return array.buffer === args[0] ? array : seen(array);
    },
  });
}

const methods = Object.getPrototypeOf(Int8Array.prototype);
for (const name of ['filter', 'map', 'slice', 'toReversed', 'toSorted', 'with']) {
  const method = methods[name];
  methods[name] = function (...args) {
    return seen(method.apply(this, args));
  };
}

/** In bytes. */
export function largestAllocationIn(work) {
  largest = 0;
  work();
  return largest;
}
