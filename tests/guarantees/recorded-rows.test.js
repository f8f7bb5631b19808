// The answers that fixtures/generators/rows.py recorded.
import * as library from 'tensorcut';
import * as reference from '../reference/index.js';
import { SCENARIOS } from '../scenarios/index.js';
import { expectSame, thrownBy } from '../support/assertions.js';
import { readFixture } from '../support/fixtures.js';

for (const name of ['gather', 'booleanMask', 'raggedPartition', 'padRows', 'unpadRows']) {
  const { oracle, cases } = readFixture(name);
  const { run } = SCENARIOS[name];

  test.each(cases)(`${name} answers as ${oracle} does for $title`, ({ args, result, refused }) => {
    if (refused) {
      expect(thrownBy(() => run(reference, ...args))).toBeInstanceOf(reference.Refusal);
      expect(thrownBy(() => run(library, ...args))).toBeInstanceOf(library.TensorcutError);
    } else {
      expectSame(run(reference, ...args), result, 'the reference');
      expectSame(run(library, ...args), result);
    }
  });
}
