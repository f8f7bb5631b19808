import fc from 'fast-check';
import * as library from 'tensorcut';
import * as reference from '../reference/index.js';
import { SCENARIOS } from '../scenarios/index.js';
import { show } from './assertions.js';
import { Draw } from './draw.js';

/** Runs `property(draw)` on seeded draws, and shrinks a failure. */
export function forAll(property, numRuns = 150) {
  const check = (generate) => {
    property(new Draw((min, max) => generate(fc.integer, { min, max })));
  };
  fc.assert(fc.property(fc.gen(), check), { seed: 2025, numRuns, includeErrorInReport: true });
}

/** Runs a scenario on the library and on the reference, and returns the library's result. */
export function expectAgreement(name, ...args) {
  const { run, compare } = SCENARIOS[name];
  try {
    const actual = run(library, ...args);
    compare(actual, run(reference, ...args), args);
    return actual;
  } catch (error) {
    error.message += `\nin ${name} of ${show(args)}`;
    throw error;
  }
}

/** The same on the scenario's own random arguments. */
export function expectAgreementForAll(name, numRuns = 300) {
  forAll((draw) => expectAgreement(name, ...SCENARIOS[name].draw(draw)), numRuns);
}
