import { literal, prints, snippet, type Snippet } from '../../snippet';
import type { Report } from './model';

/** Prints the figures of the table's first row. */
export function groupsSnippet(report: Omit<Report, 'snippet'>, probabilities: number[]): Snippet {
  const { keys, keyValues, series, charts, order, rows, missing, mean, percentiles } = report;
  const inputs: Snippet['inputs'] = { values: series.values };
  const keyNames = keys.map(({ values }, index) => {
    inputs[`key${index + 1}`] = Array.isArray(values)
      ? values
      : { dtype: 'float64', shape: [values.length], data: values };
    return `key${index + 1}`;
  });

  const filters = charts
    .filter(({ brush }) => brush)
    .map((chart, index) => {
      const name = chart.series === series ? 'values' : `brushed${index + 1}`;
      inputs[name] = chart.series.values;
      const range = `${name}, ${chart.brush!.join(', ')}`;
      return index === 0
        ? `let where = inRange(${range});`
        : `where = inRange(${range}, { where });`;
    });
  const options = filters.length > 0 ? 'groups, where' : 'groups';

  const [group = 0] = order;
  const width = probabilities.length;
  return snippet(
    ['groupBy', ...(filters.length > 0 ? ['inRange'] : []), 'quantiles', 'summary', 'toArray'],
    [
      [
        `const groups = groupBy([${keyNames.join(', ')}], { nulls: 'drop' });`,
        ...filters,
        `const { count, mean } = summary(values, { ${options} });`,
        `const percentiles = quantiles(values, ${literal(probabilities)}, {`,
        `  ${options}, method: 'linear',`,
        `});`,
      ].join('\n'),
      [
        `const ofGroup = (result) => toArray(result)[${group}];`,
        prints(
          'groups.keys.map(ofGroup)',
          keyValues.map((values) => values[group]),
        ),
        prints('[count, mean].map(ofGroup)', [rows[group] - missing[group], mean[group]]),
        prints('ofGroup(percentiles)', [
          ...percentiles.subarray(group * width, (group + 1) * width),
        ]),
      ].join('\n'),
    ],
    inputs,
  );
}
