import { format, max, pairs, scaleLinear, tickStep } from 'd3';
import type { TargetedMouseEvent } from 'preact';
import { useId, useMemo } from 'preact/hooks';
import { barsPath, binCounts } from '../../bins';
import { partColour } from '../../palette';
import { BottomAxis, LeftAxis } from '../../ui/axes';
import { Handle } from '../../ui/handle';
import { tidy, type Bucketing } from './model';

const BINS = 60;
const MARGIN = { top: 56, right: 24, bottom: 38, left: 52 };
const GRIP = { width: 50, height: 27 };

const formatGrip = (value: number) => format(Math.abs(value) < 1e5 ? '.4~r' : '.3~s')(value);

interface HistogramProps {
  bucketing: Bucketing;
  width: number;
  onChange(boundaries: number[]): void;
  onAdd(boundary: number): void;
}

/** Grips take the top row, and drop to a second one where they would touch. */
function gripInsets(positions: number[]): number[] {
  const lastInRow = [-Infinity, -Infinity];
  return positions.map((position) => {
    const row = position - lastInRow[0] >= GRIP.width || lastInRow[0] <= lastInRow[1] ? 0 : 1;
    lastInRow[row] = position;
    return row * GRIP.height;
  });
}

export function Histogram({ bucketing, width, onChange, onAdd }: HistogramProps) {
  const { series, boundaries } = bucketing;
  const [low, high] = series.range;
  const bins = useMemo(() => binCounts(series.values, series.range, BINS), [series]);
  const clipId = useId();

  const height = width < 420 ? 250 : 310;
  const x = scaleLinear(series.range, [MARGIN.left, width - MARGIN.right]).clamp(true);
  // At least 5, so that every tick is a whole count.
  const y = scaleLinear([0, Math.max(5, max(bins)!)], [height - MARGIN.bottom, MARGIN.top]);
  const step = tickStep(low, high, 400);
  const snap = (value: number) => tidy(Math.round(value / step) * step);
  const positions = boundaries.map(x);
  const insets = gripInsets(positions);
  // Where two rows cannot keep the grips apart, their values are left to the legend.
  const isCrowded = positions.some(
    (position, index) => position - positions[index - 2] < GRIP.width - 8,
  );

  function move(index: number, target: number) {
    const [before = -Infinity, after = Infinity] = [boundaries[index - 1], boundaries[index + 1]];
    onChange(boundaries.with(index, Math.min(after, Math.max(before, snap(target)))));
  }

  function add({ clientX, currentTarget }: TargetedMouseEvent<SVGSVGElement>) {
    onAdd(snap(x.invert(clientX - currentTarget.getBoundingClientRect().left)));
  }

  return (
    <div class="histogram" style={{ '--line-end': `${MARGIN.bottom}px` }}>
      <svg
        width={width}
        height={height}
        role="img"
        aria-label={`Histogram of ${series.name}`}
        onClick={add}
      >
        <LeftAxis scale={y} x={x} label="Count" format={format('~s')} />
        <clipPath id={clipId}>
          <path d={barsPath(bins, x, y)} />
        </clipPath>
        <g clip-path={`url(#${clipId})`}>
          {pairs([low, ...boundaries, high].map(x)).map(([left, right], bucket) => (
            <rect
              x={left}
              width={Math.max(0, right - left)}
              height={height}
              fill={partColour(bucket)}
            />
          ))}
        </g>
        <BottomAxis scale={x} y={y(0)} label={series.name} />
      </svg>
      {boundaries.map((boundary, index) => (
        <Handle
          key={index}
          label={`Boundary ${index}`}
          text={isCrowded ? '↔' : formatGrip(boundary)}
          value={Math.min(high, Math.max(low, boundary))}
          min={low}
          max={high}
          step={step}
          scale={x}
          inset={insets[index]}
          onChange={(target) => move(index, target)}
          onRemove={() => onChange(boundaries.toSpliced(index, 1))}
        />
      ))}
    </div>
  );
}
