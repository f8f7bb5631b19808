import { near, small } from '../outcomes.js';

const LAST_DIGITS = 1e-12;
const LAYOUTS = ['dense', 'dense', 'sparse', 'ragged'];
const PER_POSITION = { reduceInstanceDims: false };

/** The payload of a NaN, and the sign of a zero among ties, are not compared. */
const plain = (tc, value) =>
  typeof value === 'number'
    ? value + 0
    : [value.dtype, value.shape, [tc.toArray(value)].flat(9).map((x) => Number(x) + 0)];

const summaryOutcome = (tc, { sum, mean, variance, ...exact }) => [
  Object.keys(exact)
    .sort()
    .map((key) => [key, plain(tc, exact[key])]),
  [sum, mean, variance].map((value) => near(value, LAST_DIGITS)),
];

const KINDS = {
  size: { settings: () => [], outcome: (_, result) => result },
  summary: { settings: () => [], outcome: summaryOutcome, odd: [NaN, 0] },
  quantiles: { settings: (draw) => [draw.pick(2, 4, 10, 100)], outcome: plain },
  histogram: {
    settings: (draw) => [draw.boundaries(draw.pick(1, 15, 255))],
    outcome: (_, result) => result,
  },
};

function programsOf([kind, { settings, outcome, odd }]) {
  const batchesOf = (draw, width = draw.pick(1, 3, 4, 37)) => {
    const layout = draw.pick(...LAYOUTS);
    return () => draw.batch(layout, width, undefined, odd);
  };
  const create = (tc, ...args) => tc[`${kind}Analyzer`](...args);
  const oneShot = (options) => (tc, draw) =>
    outcome(tc, tc[kind](batchesOf(draw)(), ...settings(draw), options));

  return {
    [kind]: oneShot(),
    [`${kind} per position`]: oneShot(PER_POSITION),

    [`${kind}Analyzer updates, merges and is saved`](tc, draw) {
      const args = [...settings(draw), draw.inTurn([{}, PER_POSITION])];
      const batch = batchesOf(draw);
      const [first, second] = [create(tc, ...args), create(tc, ...args)];
      const early = first.update(batch()).result();
      const state = first.merge(second.update(batch()).update(batch())).toJSON();
      return [
        outcome(tc, early),
        outcome(tc, first.result()),
        // A summary's state holds the digits that are left open.
        kind === 'summary' ? [state.version, Object.keys(state).sort()] : state,
      ];
    },

    [`saved state of a ${kind}Analyzer opens and continues`]: small((tc, draw, saved) => {
      const args = kind === 'histogram' ? [draw.boundaries(4)] : settings(draw);
      const batch = batchesOf(draw, 2);
      const [before, after] = [batch(), batch()];
      const state = saved(() =>
        create(tc, ...args, draw.inTurn([{}, PER_POSITION])).update(before),
      );
      const analyzer = tc.analyzerFromJSON(state);
      const restored = analyzer.result();
      analyzer.update(after).merge(tc.analyzerFromJSON(state));
      return [outcome(tc, restored), outcome(tc, analyzer.result())];
    }),
  };
}

export const analyzers = {
  ...Object.assign(...Object.entries(KINDS).map(programsOf)),

  'a sketch of many small batches'(tc, draw) {
    const analyzer = tc.quantilesAnalyzer(20, { epsilon: draw.pick(0.5, 0.05, 0.01, 0.001) });
    const { data } = draw.numbers(
      [draw.isLarge ? draw.rows() : 9000],
      draw.pick('float32', 'float64'),
    );
    for (let at = 0; at < data.length;) {
      analyzer.update(data.subarray(at, (at += draw.pick(1, 256, 256, 3000))));
    }
    return [plain(tc, analyzer.result()), analyzer.toJSON()];
  },

  'a saved sketch that has been halved continues': small((tc, draw, saved) => {
    const [before, after] = draw.list(2, () => draw.numbers([4100 + draw.run], 'float32', []));
    // One state is large enough to store.
    const analyzer = tc.quantilesAnalyzer(10, { epsilon: 0.2 }).update(before);
    const state = draw.run === 0 ? saved(() => analyzer) : analyzer.toJSON();
    return tc.analyzerFromJSON(state).update(after).result();
  }),

  'histogram closed on the right, with a list for each position'(tc, draw) {
    const lists = draw.list(3, () => draw.boundaries(9));
    return tc.histogram(draw.batch('dense', 3), lists, { ...PER_POSITION, closed: 'right' });
  },

  'summary of timestamps and of infinities'(tc, draw) {
    const times = draw.fill(Float64Array, draw.rows(), () => 1.7e12 + draw.int(0, 1e6));
    const withInfinity = [1, draw.pick(Infinity, -Infinity), draw.pick(2, Infinity, NaN)];
    return [times, withInfinity].map((values) => summaryOutcome(tc, tc.summary(values)));
  },
};
