import { format, max, scaleLinear } from 'd3';
import { barPaths } from '../../bins';
import { formatCount, plural } from '../../format';
import { partColour } from '../../palette';
import { BottomAxis, LeftAxis } from '../../ui/axes';
import { Tag } from '../../ui/cells';
import { Measured } from '../../ui/measured';
import type { Partition } from './flights-model';

const HEIGHT = 132;
const MARGIN = { top: 6, right: 8, bottom: 38, left: 46 };

/** A histogram of each part, all on the same axes. */
export function Multiples({ partition: { show, parts } }: { partition: Partition }) {
  const tallest = max(parts.flatMap(({ shares }) => shares)) || 1;
  const y = scaleLinear([0, tallest], [HEIGHT - MARGIN.bottom, MARGIN.top]);

  return (
    <div class="multiples">
      {parts.map(({ label, values, missing, shares }, id) => (
        <figure key={id}>
          <figcaption>
            <Tag part={id} />
            {label}
            <span class="rows">
              <strong>{plural(values.shape[0], 'row')}</strong>
              {missing > 0 && `, ${formatCount(missing)} with no value`}
            </span>
          </figcaption>
          <Measured>
            {(width) => {
              const x = scaleLinear(show.range, [MARGIN.left, width - MARGIN.right]);
              return (
                <svg
                  width={width}
                  height={HEIGHT}
                  role="img"
                  aria-label={`${show.name} in part ${id}`}
                >
                  <LeftAxis scale={y} x={x} label="Share" format={format('~%')} />
                  <path d={barPaths([shares], x, y)[0]} fill={partColour(id)} />
                  <BottomAxis scale={x} y={y(0)} label={show.name} />
                </svg>
              );
            }}
          </Measured>
        </figure>
      ))}
    </div>
  );
}
