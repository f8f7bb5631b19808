import { core } from '../../bindings/ts/kernels/runtime.js';
import { analysis, buckets, pixels, rows } from '../../bindings/ts/kernels/modules.js';
import { runScript } from '../support/processes.js';

test("each module's data and stack end within its own slot of the shared memory", () => {
  const modules = [core, buckets, rows, analysis, pixels];
  const slotBytes = core().WINDOW_START / modules.length;
  const slots = modules.map((start) => Math.floor(start().stackSave() / slotBytes));
  expect(slots).toEqual([0, 1, 2, 3, 4]);
});

test('calls still work after a thousand stack overflows that were caught around them', () => {
  const { overflows, ...faults } = JSON.parse(runScript('processes/stack-overflows.js'));
  expect(overflows).toBeGreaterThan(1000);
  expect(faults).toEqual({ otherErrors: 0, wrong: 0 });
});
