// Whatever was made through `require` works with what came through `import`.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import * as imported from 'tensorcut';
import { registerOps } from 'tensorcut/tfjs';

const required = createRequire(import.meta.url)('tensorcut');

assert.deepEqual(Object.keys(imported).sort(), Object.keys(required).sort());
assert.throws(() => required.split([1], 2), imported.TensorcutError);
assert.throws(() => registerOps({}), required.TensorcutError);

const [, tile] = imported.readVariableSplitND(new required.Variable([1, 2]), [2]);
const merged = imported.sizeAnalyzer().merge(required.sizeAnalyzer().update([1, 2, 3]));
console.log(JSON.stringify({ tile: imported.toArray(tile), size: merged.result() }));
