import type { NumericTensor } from './tensors';

/** A complete program, and the data that it reads from `<name>.npy` files. */
export interface Snippet {
  code: string;
  inputs: Record<string, NumericTensor>;
}

const LINE_WIDTH = 72;

/** `paragraphs` may use each of `inputs` as a variable. */
export function snippet(
  imports: string[],
  paragraphs: string[],
  inputs: Snippet['inputs'] = {},
): Snippet {
  const head = imports.length > 0 ? [importLine(imports)] : [];
  const loads = Object.keys(inputs).map(
    (name) => `const ${name} = await load(readFileSync('${name}.npy'));`,
  );
  if (loads.length > 0) {
    head.unshift(`import { readFileSync } from 'node:fs';`, `import { load } from 'npyjs';`);
  }
  const blocks = [head.join('\n'), loads.join('\n'), ...paragraphs];
  return { code: blocks.filter(Boolean).join('\n\n'), inputs };
}

function importLine(names: string[]): string {
  const line = `import { ${names.join(', ')} } from 'tensorcut';`;
  return line.length <= LINE_WIDTH ? line : `import {\n  ${names.join(', ')},\n} from 'tensorcut';`;
}

/** Numbers, strings, and arrays or plain objects of them, as JavaScript. */
export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${literal(field)}`);
  return `{ ${fields.join(', ')} }`;
}

/** A line that prints `expression`, with the value that the page got for it. */
export function prints(expression: string, value: unknown): string {
  const [call, comment] = [`console.log(${expression});`, `// => ${literal(value)}`];
  return [call, comment].join(call.length + comment.length < LINE_WIDTH ? ' ' : '\n');
}
