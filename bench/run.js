import { writeFileSync } from 'node:fs';
import { cpus, type } from 'node:os';
import { parseArgs } from 'node:util';
import { cases } from './cases/index.js';
import { formatFigure, formatResult } from './report/format.js';
import { startNative } from './runners/native.js';
import { inChild, startNode } from './runners/node.js';
import { STARTUP, measureStartup } from './runners/startup.js';
import { LARGE, MAIN, SIZES, sizeName } from './sizes.js';
import { judge, targetsAt } from './targets.js';

const USAGE = `Usage: npm run bench -- [pattern...] [options]

Times the cases whose names match any pattern (a regular expression), or all of them.

  --size SIZE      16, 2^16, 2^22 (the default) or 2^26; may be repeated
  --chromium       run in Chromium instead of Node
  --full           the published run: Node at every size, Chromium at 2^22
  --python PATH    also time native TensorFlow and NumPy at 2^22, with this Python
  --rivals REGEX   run only the rivals that match; "none" leaves our call and the copy
  --rounds N       at most this many rounds; 9 by default
  --out FILE       save the results as JSON, for report.js
  --list           print the names of the cases`;

const { values: options, positionals: patterns } = parseArgs({
  allowPositionals: true,
  options: {
    size: { type: 'string', multiple: true, default: [sizeName(MAIN)] },
    chromium: { type: 'boolean' },
    full: { type: 'boolean' },
    python: { type: 'string' },
    rivals: { type: 'string' },
    rounds: { type: 'string', default: '9' },
    out: { type: 'string' },
    list: { type: 'boolean' },
    help: { type: 'boolean', short: 'h' },
  },
});

function stop(message, code) {
  (code === 0 ? console.log : console.error)(message);
  process.exit(code);
}

const matches = (pattern, name) => new RegExp(pattern, 'i').test(name);
const isChosen = (name) =>
  patterns.length === 0 || patterns.some((pattern) => matches(pattern, name));
const chosen = cases.filter(({ name }) => isChosen(name));
const rounds = Number(options.rounds);
const sizes = SIZES.filter((size) => options.full || options.size.includes(sizeName(size)));

if (options.help) stop(USAGE, 0);
if (options.list) stop([...cases.map(({ name }) => name), STARTUP].join('\n'), 0);
if (chosen.length === 0 && !isChosen(STARTUP)) stop('No case matches; see --list.', 2);
if (!Number.isInteger(rounds) || rounds < 1) stop('--rounds takes a whole number from 1.', 2);
if (!options.size.every((name) => SIZES.map(sizeName).includes(name))) {
  stop(`--size takes one of ${SIZES.map(sizeName).join(', ')}.`, 2);
}

/** The rivals to run, or undefined for all. The targets of the largest size concern no rival. */
function rivalsFor({ rivals }, size) {
  if (options.rivals) return Object.keys(rivals).filter((name) => matches(options.rivals, name));
  return size === LARGE ? [] : undefined;
}

const results = [];
const failures = [];

async function record(name, run) {
  try {
    results.push(await run());
    console.log(`${formatResult(results.at(-1))}\n`);
  } catch (error) {
    failures.push(name);
    console.error(`${name} FAILED\n${error.message}\n`);
  }
}

async function runCase(runtime, runner, benchCase, size, native) {
  const { name } = benchCase;
  const nativeFolder = size === MAIN && benchCase.native ? native?.folder : undefined;
  const job = { name, size, rounds, only: rivalsFor(benchCase, size), nativeFolder };
  const result = { name, runtime, size, ...(await runner.measure(job)) };
  if (nativeFolder) Object.assign(result.times, await native.measure(rounds));
  if (size === LARGE && runtime === 'Node') result.memory = await inChild('memory-child.js', job);

  const atMain = results.find(
    (other) => other.name === name && other.runtime === runtime && other.size === MAIN,
  );
  return { ...result, verdicts: judge(result, targetsAt(size, benchCase, atMain)) };
}

async function runCases(runtime, runner, sizes, native) {
  for (const size of sizes) {
    for (const benchCase of chosen) {
      if (size !== MAIN && !benchCase.alsoAt?.includes(size)) continue;
      await record(benchCase.name, () => runCase(runtime, runner, benchCase, size, native));
    }
  }
  await runner.close();
}

const start = performance.now();
const versions = [];
console.log('Times are the best round, with the median in brackets; ratios are of best times.\n');

if (options.full || !options.chromium) {
  const node = startNode();
  const native = options.python && (await startNative(options.python));
  versions.push(node.version, ...(native ? [native.version] : []));
  await runCases('Node', node, sizes, native);
  native?.close();
  if (isChosen(STARTUP)) {
    await record(STARTUP, async () => ({ runtime: 'Node', ...(await measureStartup(rounds)) }));
  }
}
if (options.full || options.chromium) {
  const { startChromium } = await import('./runners/chromium.js');
  const chromium = await startChromium();
  versions.push(chromium.version);
  await runCases('Chromium', chromium, options.full ? [MAIN] : sizes);
}

const verdicts = results.flatMap((result) =>
  result.verdicts.map((verdict) => ({ ...result, ...verdict })),
);
const missed = verdicts.filter(({ met }) => !met);
const seconds = Math.round((performance.now() - start) / 1000);
console.log(
  `${verdicts.length - missed.length} of ${verdicts.length} targets met, in ${seconds} s.`,
);
for (const miss of missed) {
  console.log(`  MISSED ${miss.name} [${miss.runtime}]: ${miss.goal}: ${formatFigure(miss)}`);
}

if (options.out) {
  const machine = `${cpus()[0].model}, ${type()}`;
  writeFileSync(options.out, `${JSON.stringify({ machine, versions, failures, results })}\n`);
}
if (failures.length > 0) stop(`Failed: ${failures.join('; ')}`, 1);
if (results.length === 0) stop('No matching case runs at that size.', 2);
