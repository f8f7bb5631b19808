// A one-shot call borrows a long typed list of boundaries, and a kernel checks its order.
import { bucketize, histogram, histogramAnalyzer, partitioner, toArray } from 'tensorcut';
import { LONG_LIST } from '../../bindings/ts/boundaries/tuning.js';
import { range } from '../reference/shapes.js';
import { expectInvalid } from '../support/assertions.js';
import { expectAgreement } from '../support/properties.js';
import { detach } from '../support/samples.js';

/** An input of one value, whose getter runs `meddle`. */
const meddling = (meddle) => ({
  shape: [1],
  get data() {
    meddle();
    return Float32Array.of(2.5);
  },
});

describe.each([Float32Array, Float64Array])('in a %p', (Type) => {
  const rising = (length = 2 * LONG_LIST) => Type.from(range(length));

  describe.each([LONG_LIST - 1, LONG_LIST, LONG_LIST + 1])('of %i', (length) => {
    test('repeats, infinities and zeros of either sign are in order', () => {
      const cuts = rising(length).fill(Infinity, -3);
      cuts.set([-Infinity, -Infinity, 0, -0, 0]);
      const values = Float64Array.of(-Infinity, -1, -0, 0, 7, 7.5, 1e9, Infinity, NaN);
      expectAgreement('bucketize', values, cuts);
      expectAgreement('histogram', values, cuts, { closed: 'right' });
    });

    test('a fall or a NaN is named, wherever it is', () => {
      for (const place of range(length)) {
        for (const wrong of place === 0 ? [NaN] : [NaN, -1]) {
          const cuts = rising(length).fill(wrong, place, place + 1);
          expectInvalid(
            () => bucketize([1], cuts),
            'bucketize',
            `boundaries[${place}] is ${wrong}`,
          );
        }
      }
    });
  });

  test('each list is checked by itself, and only a group may have none', () => {
    const data = Type.from([...rising(LONG_LIST), ...rising(LONG_LIST)]);
    const lists = { data, shape: [2, LONG_LIST] };
    expect(toArray(bucketize([[0.5, 2.5]], lists))).toEqual([[1, 3]]);

    data.fill(NaN, LONG_LIST);
    expectInvalid(() => bucketize([[0.5, 2.5]], lists), 'bucketize', 'boundaries[1][0]');
    const groups = partitioner([0, 0], 2);
    expect(toArray(bucketize([0.5, 2.5], lists, { groups }))).toEqual([1, 3]);
  });

  test.each(Object.entries({ bucketize, histogram }))(
    '%s refuses boundaries that a later getter spoils',
    (name, call) => {
      const [reversed, detached] = [rising(), rising()];
      const reversing = meddling(() => reversed.reverse());
      const detaching = meddling(() => detach(detached));
      expectInvalid(() => call(reversing, reversed), name, 'boundaries[1]');
      expectInvalid(() => call(detaching, detached), name, 'detached');
    },
  );

  test('shared memory, which another thread could change, is copied', () => {
    const cuts = new Type(new SharedArrayBuffer(rising().byteLength));
    cuts.set(rising());
    const reversing = meddling(() => cuts.reverse());
    expect(toArray(bucketize(reversing, cuts))).toEqual([3]);
  });

  test("rounding for TensorFlow leaves the caller's list as it was", () => {
    const cuts = rising().map((cut) => cut + 0.1);
    const before = cuts.slice();
    bucketize([1], cuts, { compat: 'tensorflow' });
    expect(cuts).toEqual(before);
  });

  test('an analyzer keeps a copy', () => {
    const cuts = rising();
    const analyzer = histogramAnalyzer(cuts);
    cuts.fill(0);
    expect(analyzer.update([2.5]).result().counts.data[3]).toBe(1);
  });
});
