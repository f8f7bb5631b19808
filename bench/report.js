// Usage: node bench/report.js RESULTS.json [DOCS_FOLDER]
// Turns the output of `npm run bench -- --out RESULTS.json` into the chart, and into the parts
// between `<!-- bench:NAME -->` and `<!-- /bench:NAME -->` in docs/performance.md.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { drawChart } from './report/chart.js';
import { sections } from './report/sections.js';

const [resultsFile, docs = fileURLToPath(new URL('../docs', import.meta.url))] =
  process.argv.slice(2);
if (!resultsFile) throw new Error('Usage: node bench/report.js RESULTS.json [DOCS_FOLDER]');

const run = JSON.parse(readFileSync(resultsFile, 'utf8'));
const failed = run.results.filter(({ error }) => error).map(({ name }) => name);
if (failed.length > 0) throw new Error(`These cases failed: ${failed.join('; ')}`);

const filepath = join(docs, 'performance.md');
let page = readFileSync(filepath, 'utf8');
for (const [name, markdown] of Object.entries(sections(run))) {
  const [open, close] = [`<!-- bench:${name} -->`, `<!-- /bench:${name} -->`];
  const marked = new RegExp(`${open}.*${close}`, 's');
  if (!marked.test(page)) throw new Error(`${filepath} lacks ${open} ... ${close}`);
  page = page.replace(marked, () => [open, markdown, close].join('\n\n'));
}
const chart = drawChart(run);

writeFileSync(filepath, await format(page, { ...(await resolveConfig(filepath)), filepath }));
mkdirSync(join(docs, 'images'), { recursive: true });
writeFileSync(join(docs, 'images', 'speed.svg'), chart);
