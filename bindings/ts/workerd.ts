// The entry for Cloudflare Workers, which may compile WebAssembly only while they start.
import { startAllModules } from './kernels/modules.js';

export * from './index.js';

try {
  startAllModules();
} catch {
  // The Worker must still start. The first call tries again, and throws with the cause.
}
