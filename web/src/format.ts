import { format } from 'd3';

export const formatCount = format(',');
export const formatShare = format('.1%');

/** Short enough for a label, whatever the magnitude. */
export function formatValue(value: number): string {
  const size = Math.abs(value);
  return format(
    size >= 1e15 || (size > 0 && size < 1e-4) ? '.4~e' : size >= 1e6 ? ',.0f' : ',.6~r',
  )(value);
}

export function formatShape(shape: readonly number[]): string {
  return `[${shape.join(', ')}]`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}
