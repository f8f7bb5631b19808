import { max, sum } from 'd3';
import { describeBucket } from '../../boundaries';
import { formatCount, formatShare } from '../../format';
import { partStyle } from '../../palette';
import { Tag } from '../../ui/cells';
import type { Bucketing } from './model';

interface LegendProps {
  bucketing: Bucketing;
  onChange(boundaries: number[]): void;
}

export function Legend({
  bucketing: { boundaries, closed, counts, missing },
  onChange,
}: LegendProps) {
  const total = sum(counts) + missing;
  const largest = max(counts)!;
  const amount = (count: number) => (
    <p class="amount">
      <strong>{formatCount(count)}</strong> {formatShare(count / total)}
    </p>
  );

  return (
    <ol class="legend" aria-label="Values in each bucket">
      {counts.map((count, bucket) => (
        <li key={bucket} style={{ ...partStyle(bucket), '--share': count / largest }}>
          <p class="interval">
            <Tag part={bucket} />
            {describeBucket(boundaries, bucket, closed)}
          </p>
          {amount(count)}
          {bucket > 0 && (
            <button
              class="remove"
              title="Merge with the bucket before"
              aria-label={`Remove boundary ${bucket - 1}`}
              onClick={() => onChange(boundaries.toSpliced(bucket - 1, 1))}
            >
              ×
            </button>
          )}
        </li>
      ))}
      {missing > 0 && (
        <li class="missing">
          <p class="interval">Missing, as bucket {counts.length}</p>
          {amount(missing)}
        </li>
      )}
    </ol>
  );
}
