import { range } from 'd3';
import { csvBlob, csvFile } from '../../files/save';
import { formatDate } from '../../format';
import type { Column } from '../../columns';
import type { Download } from '../../ui/panel';
import { PERCENTILES, type Report } from './model';

/** Every group, also one that the brushes leave empty, in the order of its number. */
function groupsCsv({ keys, keyValues, rows, missing, mean, percentiles }: Report): Blob {
  const groups = range(rows.length);
  return csvFile(
    [
      'group',
      ...keys.map(({ name }) => name),
      'count',
      'missing',
      'mean',
      ...PERCENTILES.map((percent) => `p${percent}`),
    ],
    [
      groups,
      ...keys.map(({ cell }, index) => keyValues[index].map(cell)),
      rows,
      missing,
      mean,
      ...PERCENTILES.map((_, at) =>
        groups.map((group) => percentiles[group * PERCENTILES.length + at]),
      ),
    ],
  );
}

function sampleCells({ kind, cells, read }: Column) {
  return (
    cells ?? (kind === 'date' ? Array.from(read().data as Float64Array, formatDate) : read().data)
  );
}

/** Every row with the number of its group, and 1 if the brushes keep it. */
function rowsCsv({ table: { columns, extend }, grouping, where }: Report): Blob {
  const ids = grouping.ids.data;
  const added = { group: ids, selected: where?.data ?? new Uint8Array(ids.length).fill(1) };
  if (extend) return csvBlob(extend(added));
  return csvFile(
    [...columns.map(({ name }) => name), ...Object.keys(added)],
    [...columns.map(sampleCells), ...Object.values(added)],
  );
}

export function downloadsOf(report: Report): Download[] {
  return [
    { name: 'groups.csv', make: () => groupsCsv(report) },
    { name: 'rows.csv', make: () => rowsCsv(report) },
  ];
}
