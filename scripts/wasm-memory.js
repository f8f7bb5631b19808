// Sees every WebAssembly instance that starts after this is imported.
const instances = [];

WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    instances.push(this);
  }
};

/** The size of each memory. */
export function wasmBytes() {
  return instances
    .flatMap(({ exports }) => Object.values(exports))
    .filter((each) => each instanceof WebAssembly.Memory)
    .map(({ buffer }) => buffer.byteLength);
}
