import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatShape, plural } from '../../format';
import { partStyle } from '../../palette';
import { toImageData } from '../../pictures';
import type { Picture } from '../../tensors';
import type { Plan } from './seams-model';
import type { Filtering } from './use-strips';

const RESULTS = [
  { way: 'abutted', title: 'No overlap', note: 'Tiles meet edge to edge.' },
  { way: 'cropped', title: 'Crop', note: 'Each keeps its half of the overlap.' },
  { way: 'blended', title: 'Blend', note: 'Neighbours fade into each other.' },
] as const;

/** With more tiles along a side, or a thinner picture, a phone has no room for numbers. */
const MAX_NUMBERED_SIDE = 8;

/** A picture of the photograph's size, of which only these strips exist so far. */
function Strips({ photo, strips, label }: { photo: Picture; strips: Picture[]; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painted = useRef<Picture[]>([]);
  const [height, width] = photo.shape;
  useLayoutEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    if (strips[0] !== painted.current[0]) context.clearRect(0, 0, width, height);
    let top = 0;
    strips.forEach((strip, index) => {
      if (strip !== painted.current[index]) context.putImageData(toImageData(strip), 0, top);
      top += strip.shape[0];
    });
    painted.current = strips;
  });
  return <canvas ref={canvas} width={width} height={height} role="img" aria-label={label} />;
}

function TileOutlines({ plan: { photo, grid, boxes, tiles } }: { plan: Plan }) {
  const percent = (length: number, axis: number) => `${(100 * length) / photo.shape[axis]}%`;
  const [height, width] = photo.shape;
  const isNumbered =
    Math.max(...grid) <= MAX_NUMBERED_SIDE &&
    Math.max(height / width, width / height) <= MAX_NUMBERED_SIDE;
  const middle = Math.floor((grid[0] - 1) / 2) * grid[1] + Math.floor((grid[1] - 1) / 2);
  const styles = boxes.map(({ origin, shape }, index) => ({
    ...partStyle(index),
    '--top': percent(origin[0], 0),
    '--left': percent(origin[1], 1),
    '--height': percent(shape[0], 0),
    '--width': percent(shape[1], 1),
  }));
  return (
    <div class="outlines" aria-hidden="true">
      {styles.map((style) => (
        <div style={style} />
      ))}
      {tiles.margin > 0 && (
        <i
          style={{
            ...styles[middle],
            '--above': percent(tiles.margin, 0),
            '--beside': percent(tiles.margin, 1),
          }}
        />
      )}
      {isNumbered &&
        styles.map((style, index) => (
          <span class="tag" style={style}>
            {index}
          </span>
        ))}
    </div>
  );
}

export function SeamsFigure({ plan, strips, progress, pictures }: Filtering & { plan: Plan }) {
  const { photo, grid, boxes, overlap, tiles } = plan;
  return (
    <div
      class="seams"
      aria-busy={!pictures}
      style={{ '--aspect': photo.shape[1] / photo.shape[0] }}
    >
      {!pictures && <progress aria-label="Filtering tiles" value={progress} />}
      <figure>
        <div class="photo-frame">
          <Strips photo={photo} strips={[photo]} label="The picture and its tiles" />
          <TileOutlines plan={plan} />
        </div>
        <figcaption>
          <strong>{plural(boxes.length, 'tile')}</strong>
          Grid {formatShape(grid)}, sharing {plural(overlap, 'pixel')}
          {tiles.lastTile === 'shift' && ', or more at the far edges'}.
          {tiles.margin > 0 && ' Each also sees a margin, like the dashed one.'}
        </figcaption>
      </figure>
      {RESULTS.map(({ way, title, note }) => (
        <figure key={way}>
          <div class="photo-frame">
            <Strips photo={photo} strips={strips[way]} label={title} />
          </div>
          <figcaption>
            <strong>{title}</strong>
            {note}
          </figcaption>
        </figure>
      ))}
    </div>
  );
}
