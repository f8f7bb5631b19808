// The modules beside the core. A bundler drops each one that a program never calls.
import createAnalysis from '../../generated/analysis.js';
import createBuckets from '../../generated/buckets.js';
import createPixels from '../../generated/pixels.js';
import createRows from '../../generated/rows.js';
import { onFirstUse } from './runtime.js';

export const analysis = /* @__PURE__ */ onFirstUse(createAnalysis);
export const buckets = /* @__PURE__ */ onFirstUse(createBuckets);
export const pixels = /* @__PURE__ */ onFirstUse(createPixels);
export const rows = /* @__PURE__ */ onFirstUse(createRows);

/** For a runtime that compiles WebAssembly only while it starts. */
export function startAllModules(): void {
  for (const start of [analysis, buckets, pixels, rows]) start();
}
