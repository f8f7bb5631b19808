import * as library from 'tensorcut';
import * as reference from '../reference/index.js';
import { expectSame, thrownBy } from './assertions.js';
import { readFixture } from './fixtures.js';

/** Holds `use(api, ...args)` to a fixture: the reference too, since the property tests rest on it. */
export function describeRecorded(name, use = (api, ...args) => api[name](...args)) {
  const { oracle, cases } = readFixture(name);
  describe(`${name} as recorded from ${oracle}`, () => {
    for (const { title, args, result, refused } of cases) {
      if (refused) {
        test(`refuses ${title}`, () => {
          expect(thrownBy(() => use(reference, ...args))).toBeInstanceOf(reference.Refusal);
          expect(thrownBy(() => use(library, ...args))).toBeInstanceOf(library.TensorcutError);
        });
      } else {
        test(`gives the same bits for ${title}`, () => {
          expectSame(use(reference, ...args), result, 'the reference');
          expectSame(use(library, ...args), result);
        });
      }
    }
  });
}
