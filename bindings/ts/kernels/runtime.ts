// Starts the WebAssembly modules, each on first use, so that a program pays for those it needs.
// The core module owns the memory, and the others import it.
import createCore from '../../generated/core.js';
import type { RealDType } from '../core/dtypes.js';
import { Refusal } from '../core/refusal.js';

interface Runtime {
  stackSave(): unknown;
  stackRestore(top: unknown): unknown;
}

const stacks: { module: Runtime; top: unknown }[] = [];

function explain(cause: unknown): unknown {
  const message = String((cause as Error | undefined)?.message);
  // The caller's stack ran out, which says nothing about the runtime.
  if (/call stack|recursion/i.test(message)) return cause;
  if (message.includes('main thread')) {
    const advice = 'use Chrome 115 or later, or call from a worker';
    return new Refusal('UNSUPPORTED', `cannot compile on the main thread: ${advice}`, { cause });
  }
  if (cause instanceof RangeError) {
    return new Refusal('LIMIT_EXCEEDED', 'cannot allocate WebAssembly memory', { cause });
  }
  return new Refusal(
    'UNSUPPORTED',
    'cannot start WebAssembly with SIMD. Under a content security policy, add ' +
      "'wasm-unsafe-eval' to script-src. In a Cloudflare Worker, use a compatibility date of " +
      '2025-06-01 or later. Otherwise use a newer browser or runtime',
    { cause },
  );
}

function start<Module extends Runtime>(create: (options: object) => Module, options: object) {
  try {
    const module = create(options);
    stacks.push({ module, top: module.stackSave() });
    return module;
  } catch (cause) {
    throw explain(cause);
  }
}

let startedCore: ReturnType<typeof createCore> | undefined;

export function core() {
  return (startedCore ??= start(createCore, {}));
}

/** Refuses a runtime that cannot run the kernels. */
export function checkRuntime(): void {
  core();
}

export function memory() {
  return core().wasmMemory as { buffer: ArrayBuffer };
}

/** Gives the function that starts a module, or returns the one that it started before. */
export function onFirstUse<Module extends Runtime>(create: (options: object) => Module) {
  let started: Module | undefined;
  return () => (started ??= start(create, { wasmMemory: memory(), core: core() }));
}

/**
 * A kernel that an exception cuts short, as when the caller's stack overflows, never gives back
 * its own stack. Kernels do not call JavaScript, so none is running when this does.
 */
export function resetStacks(): void {
  for (const { module, top } of stacks) module.stackRestore(top);
}

/** How a dtype crosses the binding. */
export function codeOf(dtype: RealDType): number {
  return core()[dtype];
}
