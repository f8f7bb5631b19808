import type { ScaleLinear } from 'd3';
import { formatValue, tidy } from '../format';

export type Scale = ScaleLinear<number, number>;

interface AxisProps {
  scale: Scale;
  label: string;
  format?(value: number): string;
}

const DIGIT_WIDTH = 7;

const formatTick = (value: number) => formatValue(tidy(value));

/** Needs 38 pixels below `y`. */
export function BottomAxis({ scale, label, format = formatTick, y }: AxisProps & { y: number }) {
  const [left, right] = scale.range();
  const longest = Math.max(...scale.ticks().map((tick) => format(tick).length));
  const ticks = scale.ticks(Math.max(1, (right - left) / (longest * DIGIT_WIDTH + 44)));
  return (
    <g class="axis" transform={`translate(0 ${y})`}>
      <line x1={left} x2={right} />
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(${scale(tick)} 0)`}>
          <line y2={4} />
          <text y={17} text-anchor="middle">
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
