import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { Float64, Table, tableToIPC, vectorFromArray } from 'apache-arrow';
import { checkFlightsOutput, readBoundaries, readTable } from './fit-checks.js';
import { runNode, scratchPaths } from './run-example.js';

const scratch = scratchPaths();
const shards = [0, 1, 2, 3].map((index) => scratch('shards', `flights-${index}.arrow`));

beforeAll(() => runNode('fit/make-shards.js', scratch('shards')));

function writeTable(name, columns) {
  writeFileSync(scratch(name), tableToIPC(new Table(columns), 'file'));
  return scratch(name);
}

const floats = (values) => vectorFromArray(values, new Float64());

test('the streaming example fits deciles, applies them and shows its progress', () => {
  const { stderr } = runNode('fit/stream.js', scratch('stream'), ...shards);
  checkFlightsOutput(scratch('stream'), shards);
  expect(stderr).toMatch(/fit .* 100%[^]*apply .* 100%/);
});

test('the Piscina example merges its shards into deciles of the whole, and applies them', () => {
  runNode('fit/threads.js', scratch('threads'), ...shards);
  checkFlightsOutput(scratch('threads'), shards);
});

test("the streaming example's memory stays flat at ten times the rows", () => {
  const printPeak = '../tests/examples/print-peak.mjs';
  const [short, long] = [15, 150].map((repeat) => {
    const file = scratch('large', 'flights-0.arrow');
    runNode('fit/make-shards.js', scratch('large'), '--shards=1', `--repeat=${repeat}`);
    const { stdout } = runNode('--import', printPeak, 'fit/stream.js', scratch('large'), file);
    return { fileBytes: statSync(file).size, peakBytes: Number(/peak (\d+)/.exec(stdout)[1]) };
  });
  // Keeping even the ids, the smallest thing that it handles, would take 3/8 of the file.
  expect(long.peakBytes - short.peakBytes).toBeLessThan((long.fileBytes - short.fileBytes) / 4);
});

test('text columns are left out, and nulls get a bucket of their own', () => {
  const path = writeTable('mixed.arrow', {
    city: vectorFromArray(['a', 'b', 'c']),
    rain: floats([5, null, 1]),
  });
  runNode('fit/stream.js', scratch('mixed'), path);
  expect(readBoundaries(scratch('mixed'))).toEqual({ rain: [1, 1, 1, 1, 5, 5, 5, 5, 5] });
  expect([...readTable(scratch('mixed', 'buckets-0.arrow')).getChild('rain')]).toEqual([9, 10, 4]);
});

test('input that cannot be fitted is refused with its cause', () => {
  const fit =
    (...paths) =>
    () =>
      runNode('fit/stream.js', scratch('refused'), ...paths);
  const notArrow = 'is not a complete, uncompressed Arrow IPC file';
  writeFileSync(scratch('table.csv'), 'delay,distance\n1,2\n');
  expect(fit(scratch('table.csv'))).toThrow(`table.csv ${notArrow}`);
  writeFileSync(scratch('cut.arrow'), readFileSync(shards[0]).subarray(0, 1000));
  expect(fit(scratch('cut.arrow'))).toThrow(`cut.arrow ${notArrow}`);

  const rain = writeTable('rain.arrow', { rain: floats([1]) });
  const words = writeTable('words.arrow', { rain: vectorFromArray(['wet']) });
  expect(fit(rain, words)).toThrow('words.arrow has no numeric column "rain"');
  const twice = readTable(rain).selectAt([0, 0]);
  writeFileSync(scratch('twice.arrow'), tableToIPC(twice, 'file'));
  expect(fit(scratch('twice.arrow'))).toThrow('twice.arrow has 2 columns named "rain"');
  expect(fit(writeTable('nulls.arrow', { rain: floats([null]) }))).toThrow(
    'Column "rain" has no values',
  );
});
