import { format, max, scaleLinear } from 'd3';
import type { TargetedMouseEvent } from 'preact';
import { useMemo } from 'preact/hooks';
import { barPaths, binLayers, snapping, stackHeights } from '../../bins';
import { partColour } from '../../palette';
import { BottomAxis, LeftAxis } from '../../ui/axes';
import { Handle } from '../../ui/handle';
import { withBoundary, type Bucketing } from './model';

const BINS = 60;
const MARGIN = { top: 56, right: 24, bottom: 38, left: 52 };
const GRIP = { width: 50, height: 27 };

/** A grip has room for a short number. A longer one is left to the legend, and not rounded. */
const gripText = (value: number) => (String(value).length <= 6 ? String(value) : '↔');

interface HistogramProps {
  bucketing: Bucketing;
  width: number;
  onChange(boundaries: number[]): void;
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

export function Histogram({ bucketing, width, onChange }: HistogramProps) {
  const { series, boundaries, closed } = bucketing;
  const [low, high] = series.range;
  const layers = useMemo(() => binLayers(series, BINS, boundaries, { closed }), [bucketing]);

  const height = width < 420 ? 250 : 310;
  const x = scaleLinear(series.range, [MARGIN.left, width - MARGIN.right]).clamp(true);
  // At least 5, so that every tick is a whole count.
  const tallest = Math.max(5, max(stackHeights(layers))!);
  const y = scaleLinear([0, tallest], [height - MARGIN.bottom, MARGIN.top]);
  const { step, snap } = snapping(series.range, 400);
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
    const value = x.invert(clientX - currentTarget.getBoundingClientRect().left);
    onChange(withBoundary(boundaries, snap(value)));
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
        {barPaths(layers, x, y).map((path, bucket) => (
          <path key={bucket} d={path} fill={partColour(bucket)} />
        ))}
        <BottomAxis scale={x} y={y(0)} label={series.name} />
      </svg>
      {boundaries.map((boundary, index) => (
        <Handle
          key={index}
          label={`Boundary ${index}`}
          text={isCrowded ? '↔' : gripText(boundary)}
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
