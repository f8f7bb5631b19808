import { parseArgs } from 'node:util';
import { parseSize } from './sizes.js';
import { RUNTIMES } from './targets.js';

const USAGE = `Usage: npm run bench -- [pattern...] [options]

Times the cases whose name or file matches any pattern (a regular expression), or all of them.

  --in LIST        some of node,chromium,firefox; all by default
  --mode LIST      some of fresh,out; both by default
  --size LIST      such as 16,2^22; by default, the sizes that each case names
  --rivals REGEX   run only the rivals that match; "none" leaves our call and the copy
  --baseline DIR   also time another build's dist folder, which we must not fall behind
  --python PATH    also time native TensorFlow, NumPy and pandas, with this Python
  --time MS        about how long each contender is timed; 100 by default
  --out FILE       save the results as JSON, for report.js
  --list           print the names of the cases`;

const MODES = ['fresh', 'out'];

export function stop(message, code) {
  (code === 0 ? console.log : console.error)(message);
  process.exit(code);
}

function chooseFrom(choices, option, list) {
  const find = (name) =>
    choices.find((choice) => choice.toLowerCase() === name.toLowerCase()) ??
    stop(`--${option} takes some of ${choices.join().toLowerCase()}.`, 2);
  return list?.split(',').map(find) ?? choices;
}

export function readOptions() {
  const text = { type: 'string' };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      in: text,
      mode: text,
      size: text,
      rivals: { ...text, default: '' },
      baseline: text,
      python: text,
      time: { ...text, default: '100' },
      out: text,
      list: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) stop(USAGE, 0);
  const sizes = values.size?.split(',').map(parseSize);
  if (sizes?.some((size) => !Number.isInteger(size) || size < 1)) {
    stop('--size takes whole numbers, such as 16,2^22.', 2);
  }
  const budgetMs = Number(values.time);
  if (!(budgetMs > 0)) stop('--time takes a number of milliseconds.', 2);
  const patterns = positionals.map((pattern) => new RegExp(pattern, 'i'));
  return {
    ...values,
    isChosen: (...names) =>
      patterns.length === 0 || patterns.some((pattern) => names.some((name) => pattern.test(name))),
    runtimes: chooseFrom(RUNTIMES, 'in', values.in),
    modes: chooseFrom(MODES, 'mode', values.mode),
    sizes,
    budgetMs,
  };
}
