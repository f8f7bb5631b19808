import * as tc from 'tensorcut';
import { GROUPS } from '../processes/limit-cases.js';
import { expectError, expectSame } from '../support/assertions.js';
import { expectAgreement } from '../support/properties.js';
import { CAN_CAP_BUFFERS, runScript } from '../support/processes.js';
import { PER_POSITION, counting, hollow, tensorOf } from '../support/samples.js';

const PARTS = 2 ** 20;
const LONGEST = 2 ** 31 - 1;

function testRefusals(group) {
  let report;
  beforeAll(() => {
    const caps = { flags: ['--max-old-space-size=128'], megabytes: 1024, seconds: 30 };
    report = JSON.parse(runScript('processes/limits.js', { args: [group], ...caps }));
  });

  test.each(Object.keys(GROUPS[group]))('%s', (title) => {
    expectError(report.outcomes[title], 'LIMIT_EXCEEDED', title.split(':')[0]);
  });

  test('none of them fills memory first', () => {
    expect(report.peakMegabytes).toBeLessThan(256);
  });
}

describe('past a limit, a call is refused at once', () => testRefusals('pastALimit'));

const describeOnLinux = CAN_CAP_BUFFERS ? describe : describe.skip;
describeOnLinux('in 1 GiB of memory, a larger result is refused', () =>
  testRefusals('pastTheMemory'),
);

describe('right at a limit, a call works', () => {
  test('rank 32', () => {
    const input = counting(2, ...new Array(30).fill(1), 4);
    const counts = input.shape.map((dim) => Math.min(dim, 2));
    expectSame(tc.concatND(expectAgreement('splitND', input, counts), counts), input);
    expectSame(tc.tensor(tc.toArray(input), { dtype: 'int32' }), input);
    expectAgreement('dynamicPartition', input, [1, 0], 2);
    expectAgreement('quantiles', input, 2, PER_POSITION);
    expectAgreement('tiling', input.shape, { tileShape: counts.with(31, 3) }, input);
  });

  test('dimensions that multiply to 2^31 - 1', () => {
    expect(tc.concat([hollow(LONGEST - 1, 0), hollow(1, 0)]).shape).toEqual([LONGEST, 0]);
    expect(tc.dynamicStitch([[LONGEST - 1]], [hollow(1, 0)]).shape).toEqual([LONGEST, 0]);
    const [padded] = tc.splitND(hollow(1, 0), [1, 1], { paddings: [LONGEST - 1, 0] });
    expect(padded.shape).toEqual([LONGEST, 0]);
    expect(tc.size(hollow(LONGEST, 0), PER_POSITION).shape).toEqual([0]);
    expect(tc.tiling([LONGEST], { tileShape: [LONGEST] }).count).toBe(1);
  });

  test('2^20 parts', () => {
    const plan = tc.partitioner([PARTS - 1, 0], PARTS);
    expect(tc.toArray(plan.pack([7, 8]).values)).toEqual([8, 7]);
    const parts = tc.split(new Uint8Array(PARTS).fill(7, -1), PARTS, 0, { view: true });
    expectSame([parts.length, parts.at(-1)], [PARTS, tensorOf('uint8', [7])]);
  });

  test('2^20 tiles', () => {
    const plan = tc.tiling([1024, 1024], { tileShape: [1, 1] });
    expect(tc.toArray(plan.tile(counting(1024, 1024), PARTS - 1))).toEqual([[PARTS - 1]]);
  });

  test('2^20 boundaries and quantile buckets', () => {
    const { data } = counting(PARTS);
    expect(tc.toArray(tc.bucketize([-1, 0.5, PARTS - 2, PARTS], data))).toEqual([
      0,
      1,
      PARTS - 1,
      PARTS,
    ]);
    expect(tc.histogram([PARTS], data).counts.data[PARTS]).toBe(1);
    expectSame(tc.quantiles(data, PARTS).data, new Float64Array(data.subarray(1)));
  });

  test('2^24 positions', () => {
    const sparse = { indices: [[0, 2 ** 24 - 1]], values: [1], denseShape: [1, 2 ** 24] };
    const { shape, data } = tc.size(sparse, PER_POSITION);
    expect([shape, data.at(-2), data.at(-1)]).toEqual([[2 ** 24], 0n, 1n]);
  });

  test('many values in few of the positions of a quantilesAnalyzer', () => {
    const entries = PARTS + 1;
    const indices = { data: new Int32Array(2 * entries), shape: [entries, 2] };
    const values = new Int8Array(entries).fill(7);
    const analyzer = tc.quantilesAnalyzer(2, PER_POSITION);
    const { data } = analyzer.update({ indices, values, denseShape: [1, 2 * PARTS] }).result();
    expect([data[0], data[1]]).toEqual([7, NaN]);
  });

  test('2^16 channels', () => {
    const [channels, options] = [2 ** 16, { layout: 'chw', scale: 1 }];
    const { data } = tc.fromImage(counting(1, 1, channels), { ...options, channels });
    expectSame(data, new Float32Array(counting(channels).data));
  });

  test('a sparse dimension of 2^53 - 1', () => {
    expect(tc.size({ indices: [[2 ** 53 - 2]], values: [1], denseShape: [2 ** 53 - 1] })).toBe(1);
  });

  test('blending empty tiles along an axis of 2^31 - 1', () => {
    const plan = tc.tiling([LONGEST, 0], { tileShape: [LONGEST], axes: [0] });
    const assembler = plan.assembler({ blend: 'cosine' }).add(0, hollow(LONGEST, 0));
    expect(assembler.finish().shape).toEqual([LONGEST, 0]);
  });

  test('2^24 items from toArray', () => {
    const items = tc.toArray(new Uint8Array(2 ** 24).fill(7, -1));
    expect([items.length, items.at(-1)]).toEqual([2 ** 24, 7]);
  });
});
