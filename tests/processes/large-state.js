// Saves and opens the largest summaries, and prints for each its size or the code of its refusal.
import { analyzerFromJSON, summaryAnalyzer } from 'tensorcut';

const oneValueAmong = (positions) => ({
  indices: [[0, 1]],
  values: [0.1],
  denseShape: [1, positions],
});

const BATCHES = {
  'a summary of 2^24 positions': () => oneValueAmong(2 ** 24),
  'a summary of 2^22 positions with long numbers': () => ({
    data: new Float64Array(2 ** 22).fill(Math.PI),
    shape: [1, 2 ** 22],
  }),
  'a summary of 2^22 positions': () => oneValueAmong(2 ** 22),
};

function outcomeOf(batch) {
  try {
    const analyzer = summaryAnalyzer({ reduceInstanceDims: false }).update(batch());
    return analyzerFromJSON(JSON.parse(JSON.stringify(analyzer))).result().count.data[1];
  } catch (error) {
    if (error.name !== 'TensorcutError') throw error;
    return error.code;
  }
}

const outcomes = Object.entries(BATCHES).map(([name, batch]) => [name, outcomeOf(batch)]);
console.log(JSON.stringify(Object.fromEntries(outcomes)));
