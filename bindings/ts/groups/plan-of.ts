// Apart from the plans themselves, so that a function which only takes one bundles no kernel for it.
import { reject } from '../core/refusal.js';
import type { Plan } from './plan.js';

const plans = /* @__PURE__ */ new WeakMap<object, Plan>();

export function attachPlan(partitioner: object, plan: Plan): void {
  plans.set(partitioner, plan);
}

/** The plan behind a `Partitioner`. A copy or a look-alike has none. */
export function planOf(value: unknown, name: string): Plan {
  return (
    plans.get(value as object) ??
    reject(name, value, 'a Partitioner, as partitioner or groupBy returned it')
  );
}
