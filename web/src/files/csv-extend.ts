import { max } from 'd3';
import type { AddedColumns } from '../columns';
import type { Layout } from './csv-layout';

function unusedName(name: string, taken: string[]): string {
  let candidate = name;
  for (let number = 2; taken.includes(candidate); number++) candidate = `${name}_${number}`;
  return candidate;
}

/** Every row of the file as it was written, with more cells after the header and the values. */
export function extendCsv(layout: Layout, lineEnd: string, added: AddedColumns): string {
  const { allRows, header, rows } = layout;
  const width = Math.max(
    header?.cells.length ?? 0,
    max(rows, ({ cells }) => cells.length)!,
  );
  // One column has no separator yet, and its cells may hold decimal commas.
  const hasCommas = () => [header, ...rows].some((row) => row?.text.includes(','));
  const delimiter = width > 1 ? layout.delimiter : hasCommas() ? ';' : ',';

  const lines = allRows.map(({ text }) => text);
  const append = (number: number, cells: unknown[]) => {
    const padding = delimiter.repeat(width - allRows[number - 1].cells.length + 1);
    lines[number - 1] += padding + cells.join(delimiter);
  };
  if (header)
    append(
      header.number,
      Object.keys(added).map((name) => unusedName(name, header.cells)),
    );
  const columns = Object.values(added);
  rows.forEach(({ number }, row) =>
    append(
      number,
      columns.map((column) => column[row]),
    ),
  );
  return lines.join(lineEnd) + lineEnd;
}
