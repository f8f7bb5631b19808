// The reference lists both entries of the package as one.
export * from '../../bindings/ts/index.js';
export * from '../../bindings/ts/tfjs.js';
