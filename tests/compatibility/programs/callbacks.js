// Functions that are passed to `map` and `forEach` get arguments that were not meant for them.
import { Readable } from 'node:stream';
import { small } from '../outcomes.js';

const drawColumns = (draw) => draw.list(3, () => draw.numbers([6], 'int16'));

/** Calls `callback` as each of the ways to loop does, and gives what it returned. */
async function throughEachLoop(items, callback) {
  const results = [];
  const keep = (...args) => results.push(callback(...args));
  items.forEach(keep);
  new Set(items).forEach(keep);
  new Map(items.map((item, index) => [`column ${index}`, item])).forEach(keep);
  Array.from(items, keep);
  await Readable.from(items).forEach(keep);
  return results;
}

export const callbacks = {
  "a plan's methods are passed to loops": small(async (tc, draw) => {
    const plan = tc.partitioner(draw.ids(6, 3), 3);
    const columns = drawColumns(draw);
    return [
      columns.map(plan.partition),
      columns.map(plan.pack).map(plan.stitch),
      await throughEachLoop(columns, plan.partition),
      await throughEachLoop(columns, plan.pack),
      await throughEachLoop(columns.map(plan.partition), plan.stitch),
      await throughEachLoop(columns.map(plan.pack), plan.stitch),
    ];
  }),

  'conversions are passed to loops': small(async (tc, draw) => {
    const columns = drawColumns(draw);
    return [
      await throughEachLoop(columns, tc.toArray),
      await throughEachLoop(columns, tc.tensorToJSON),
      await throughEachLoop(columns.map(tc.tensorToJSON), tc.tensorFromJSON),
    ];
  }),

  "an analyzer's methods are bound and passed to loops": small(async (tc, draw) => {
    const create = draw.inTurn([
      () => tc.sizeAnalyzer(),
      () => tc.quantilesAnalyzer(4),
      () => tc.histogramAnalyzer([30, 60]),
    ]);
    const [analyzer, total] = [create(), create()];
    await throughEachLoop(drawColumns(draw), analyzer.update.bind(analyzer));
    const copies = await throughEachLoop([analyzer.toJSON()], tc.analyzerFromJSON);
    await throughEachLoop(copies, total.merge.bind(total));
    return [analyzer.result(), total.result()];
  }),

  "a variable's methods are bound and passed to loops": small(async (tc, draw) => {
    const columns = drawColumns(draw);
    const variable = new tc.Variable(columns[0]);
    await throughEachLoop(columns, variable.assign.bind(variable));
    return [0, 1].map(variable.read.bind(variable));
  }),

  'a method is the callback of mapTiles': small((tc, draw) => {
    const plan = tc.partitioner([1, 0, 1, 0], 2);
    const summary = tc.summaryAnalyzer();
    return tc
      .mapTiles(draw.numbers([10], 'int16'), { tileShape: [4] }, (...args) => {
        summary.update(...args);
        return plan.pack(...args).values;
      })
      .then((result) => [result, summary.result().count]);
  }),
};
