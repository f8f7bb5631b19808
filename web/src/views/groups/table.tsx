import { extent, format, precisionFixed, scaleLinear, tickStep } from 'd3';
import { useState } from 'preact/hooks';
import type { Series } from '../../columns';
import { formatCount, formatValue, plural, sentences } from '../../format';
import { keyLabel } from './keys';
import { PERCENTILES, type Report } from './model';

/** Laying out the table is most of what a move of a brush costs. */
const FIRST_ROWS = 12;
const MORE_ROWS = 100;
const MAX_DECIMALS = 12;

/** The same decimals all down a column, and enough to tell apart what its axis would. */
function figureFormat({ range }: Series): (value: number) => string {
  const decimals = precisionFixed(tickStep(...range, 2000));
  const isExtreme = decimals > MAX_DECIMALS || Math.max(...range.map(Math.abs)) >= 1e15;
  const write = format(isExtreme ? '.4~e' : `,.${decimals}f`);
  return (value) =>
    Number.isNaN(value) ? '–' : Number.isFinite(value) ? write(value) : formatValue(value);
}

/** The outer percentiles as a line, the quartiles as a box, and the median as a mark. */
function Spread({ places }: { places: number[] }) {
  if (!places.every(Number.isFinite)) return null;
  const [p10, p25, p50, p75, p90] = places.map((place) => `${place}%`);
  return (
    <svg class="spread" aria-hidden="true">
      <line x1={p10} x2={p90} y1="50%" y2="50%" />
      <line class="box" x1={p25} x2={p75} y1="50%" y2="50%" />
      <line class="median" x1={p50} x2={p50} y2="100%" />
    </svg>
  );
}

export function GroupsTable({ report }: { report: Report }) {
  const { keys, keyValues, series, order, rows, missing, mean, percentiles, rowCount, grouping } =
    report;
  const [limit, setLimit] = useState(FIRST_ROWS);
  const shown = order.slice(0, limit);
  const width = PERCENTILES.length;
  const percentilesOf = (group: number) => [
    ...percentiles.subarray(group * width, (group + 1) * width),
  ];
  const [least = 0, most = 0] = extent(shown.flatMap(percentilesOf).filter(Number.isFinite));
  const place = scaleLinear([least, most], [1, 99]);
  const figure = figureFormat(series);
  const total = series.values.data.length;
  const keyless = total - grouping.counts.reduce((all, count) => all + count, 0);

  return (
    <figure class="groups">
      <figcaption>
        <strong>
          {formatCount(rowCount)} of {plural(total, 'row')}, in {plural(order.length, 'group')}
        </strong>
        {sentences(
          `Mean and percentiles of ${series.name}.`,
          keyless > 0 && `No key, and so no group: ${plural(keyless, 'row')}.`,
        )}
      </figcaption>
      <div
        class="scroller"
        style={{ '--groups': grouping.numPartitions }}
        tabIndex={0}
        role="group"
        aria-label="Groups"
      >
        <table>
          <thead>
            <tr>
              {keys.map(({ name }) => (
                <th scope="col" class="key">
                  {name}
                </th>
              ))}
              {['Count', 'Mean', ...PERCENTILES.map((percent) => `${percent}%`)].map((name) => (
                <th scope="col">{name}</th>
              ))}
              <td class="drawing" />
            </tr>
          </thead>
          <tbody>
            {shown.map((group) => (
              <tr>
                {keys.map(({ cell }, index) => (
                  <th scope="row" class="key">
                    {keyLabel(cell(keyValues[index][group]))}
                  </th>
                ))}
                <td>
                  {formatCount(rows[group])}
                  {missing[group] > 0 && <small> ({formatCount(missing[group])} missing)</small>}
                </td>
                {[mean[group], ...percentilesOf(group)].map((value) => (
                  <td>{figure(value)}</td>
                ))}
                <td class="drawing">
                  <Spread places={percentilesOf(group).map(place)} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {order.length > limit && (
          <button class="link" onClick={() => setLimit(limit + MORE_ROWS)}>
            Show more groups
          </button>
        )}
      </div>
    </figure>
  );
}
