import { expect, test } from '@playwright/test';
import {
  clampRgb,
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  parse,
} from 'culori';
import { PART_COLOURS } from '../src/palette';

const SIGHTS = {
  protanopia: filterDeficiencyProt(1),
  deuteranopia: filterDeficiencyDeuter(1),
  tritanopia: filterDeficiencyTrit(1),
};

/** Okabe and Ito's well-known palette keeps about this distance under the same simulation. */
const MIN_DISTANCE = 11;

for (const [name, simulate] of Object.entries(SIGHTS)) {
  test(`every two parts can be told apart with ${name}`, () => {
    const seen = PART_COLOURS.map((colour) => clampRgb(simulate(parse(colour)!)));
    const distances = seen.flatMap((colour, index) =>
      seen.slice(0, index).map((other) => differenceCiede2000()(colour, other)),
    );
    expect(Math.min(...distances)).toBeGreaterThan(MIN_DISTANCE);
  });
}
