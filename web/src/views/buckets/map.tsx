import { rgb } from 'd3';
import { useMemo } from 'preact/hooks';
import { formatCount, formatShape, plural } from '../../format';
import { partColour } from '../../palette';
import { Bitmap } from '../../ui/bitmap';
import type { Bucketing } from './model';
import { coastline, precipitation } from './samples';

const MAX_ASPECT = 8;
/** More than the frame shows. Painting beyond it would only slow a drag. */
const MAX_PIXELS = 300_000;

/** A matrix keeps its shape. A list, or a matrix too thin to see, wraps like text. */
function layOut(shape: readonly number[], length: number) {
  const [height, width] = [shape[0], length / shape[0]];
  if (shape.length >= 2 && Math.max(width / height, height / width) <= MAX_ASPECT) {
    return { width, height, wraps: false };
  }
  const wrapAt = Math.min(length, Math.ceil(Math.sqrt(2 * length)));
  return { width: wrapAt, height: Math.ceil(length / wrapAt), wraps: true };
}

/** Paints every `stride`-th row and column of the buckets, laid out in rows of `width`. */
function paint(
  { buckets, counts }: Bucketing,
  image: ImageData,
  width: number,
  stride: number,
): ImageData {
  // The entry after the last bucket, for missing values, stays transparent.
  const colours = new Uint32Array(counts.length + 1);
  counts.forEach((_, bucket) => {
    const { r, g, b } = rgb(partColour(bucket));
    new Uint8Array(colours.buffer).set([r, g, b, 255], 4 * bucket);
  });
  const pixels = new Uint32Array(image.data.buffer);
  const ids = buckets.data;
  let pixel = 0;
  for (let start = 0; start < ids.length; start += stride * width) {
    const end = Math.min(start + width, ids.length);
    for (let index = start; index < end; index += stride) pixels[pixel++] = colours[ids[index]];
  }
  // A new object tells the canvas to redraw, while the pixels' memory is reused.
  return new ImageData(image.data, image.width);
}

export function BucketMap({ bucketing }: { bucketing: Bucketing }) {
  const { values, name } = bucketing.series;
  const { width, height, wraps } = layOut(values.shape, values.data.length);
  const stride = Math.ceil(Math.sqrt(values.data.length / MAX_PIXELS));
  const surface = useMemo(
    () => new ImageData(Math.ceil(width / stride), Math.ceil(height / stride)),
    [values],
  );
  const image = useMemo(() => paint(bucketing, surface, width, stride), [bucketing]);

  return (
    <figure class="bucket-map">
      <div class="map-frame">
        <Bitmap image={image} label={`${name}, coloured by bucket`} />
        {values === precipitation && (
          <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
            <path d={coastline} />
          </svg>
        )}
      </div>
      <figcaption>
        <code>buckets {formatShape(values.shape)}</code>
        {plural(values.data.length, 'value')}
        {wraps && `, in rows of ${formatCount(width)}`}
      </figcaption>
    </figure>
  );
}
