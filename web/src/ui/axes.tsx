import type { ScaleLinear } from 'd3';
import { formatValue, tidy } from '../format';

export type Scale = ScaleLinear<number, number>;

interface AxisProps {
  scale: Scale;
  label: string;
  format?(value: number): string;
}

const DIGIT_WIDTH = 7;
/** Every drawing has at least this to the right of its axis. */
const SPARE_WIDTH = 8;

const formatTick = (value: number) => formatValue(tidy(value));

/** Needs 38 pixels below `y`. */
export function BottomAxis(props: AxisProps & { y: number; ticks?(count: number): number[] }) {
  const { scale, label, format = formatTick, y, ticks: ticksFor = scale.ticks } = props;
  const [left, right] = scale.range();
  const longest = Math.max(1, ...ticksFor(10).map((tick) => format(tick).length));
  const ticks = ticksFor(Math.max(1, (right - left) / (longest * DIGIT_WIDTH + 44)));
  // A long label at the right end moves in, and is not cut off.
  const overhang = (tick: number) =>
    Math.max(0, scale(tick) + (format(tick).length * DIGIT_WIDTH) / 2 - right - SPARE_WIDTH);
  return (
    <g class="axis" transform={`translate(0 ${y})`}>
      <line x1={left} x2={right} />
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(${scale(tick)} 0)`}>
          <line y2={4} />
          <text x={-overhang(tick)} y={17} text-anchor="middle">
            {format(tick)}
          </text>
        </g>
      ))}
      <text class="axis-label" x={right} y={34} text-anchor="end">
        {label} →
      </text>
    </g>
  );
}

/** Grid lines across `x`, with the label running up their left side. */
export function LeftAxis({ scale, label, format = formatTick, x }: AxisProps & { x: Scale }) {
  const [left, right] = x.range();
  const [bottom, top] = scale.range();
  return (
    <g class="axis">
      {scale.ticks((bottom - top) / 44).map((tick) => (
        <g key={tick} transform={`translate(0 ${scale(tick)})`}>
          <line class="grid-line" x1={left} x2={right} />
          <text x={left - 6} dy="0.32em" text-anchor="end">
            {format(tick)}
          </text>
        </g>
      ))}
      <text class="axis-label" transform={`translate(10 ${top}) rotate(-90)`} text-anchor="end">
        {label} →
      </text>
    </g>
  );
}
