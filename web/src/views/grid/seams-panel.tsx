import { cross, range } from 'd3';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { toImageData } from '../../files/image';
import { pngFile } from '../../files/save';
import { formatShape, plural } from '../../format';
import { partStyle } from '../../palette';
import { useExperiment } from '../../state/experiment';
import { usePhoto } from '../../state/photo';
import type { Picture } from '../../tensors';
import { Bitmap } from '../../ui/bitmap';
import { Segmented, Stepper } from '../../ui/controls';
import { Panel } from '../../ui/panel';
import {
  computeSeams,
  DEFAULTS,
  planSeams,
  seamsSnippet,
  withoutAlpha,
  type Plan,
  type Seams,
} from './seams-model';

const RESULTS = [
  { key: 'abutted', title: 'No overlap', note: 'Tiles meet edge to edge.' },
  { key: 'cropped', title: 'Crop', note: 'Each keeps its half of the overlap.' },
  { key: 'blended', title: 'Blend', note: 'Neighbours fade into each other.' },
] as const;

const MAX_NUMBERED_TILES = 48;

function Photo({ picture, label }: { picture: Picture; label: string }) {
  return <Bitmap image={useMemo(() => toImageData(picture), [picture])} label={label} />;
}

function TileOutlines({ plan: { photo, tile, overlap, grid } }: { plan: Plan }) {
  const [height, width] = photo.shape;
  const percent = (length: number, whole: number) => `${(100 * length) / whole}%`;
  const places = cross(range(grid[0]), range(grid[1]));
  return (
    <div class="outlines" aria-hidden="true">
      {places.map(([row, column], index) => (
        <div
          key={index}
          style={{
            ...partStyle(index),
            top: percent(row * (tile - overlap), height),
            left: percent(column * (tile - overlap), width),
            height: percent(tile, height),
            width: percent(tile, width),
          }}
        >
          {places.length <= MAX_NUMBERED_TILES && <span class="tag">{index}</span>}
        </div>
      ))}
    </div>
  );
}

/** About four tiles along the longer side, a third of each shared. */
function suitableTiles({ shape: [height, width] }: Picture) {
  const overlap = Math.max(1, Math.round(Math.max(height, width) * 0.105));
  return { tile: String(3 * overlap), overlap: String(overlap) };
}

export function SeamsPanel() {
  const { photo, ownFile, credit } = usePhoto((picture) => update(suitableTiles(picture)));
  const opaque = useMemo(() => withoutAlpha(photo), [photo]);
  const {
    result: plan,
    update,
    bind,
  } = useExperiment(DEFAULTS, (settings) => planSeams(opaque, settings), [opaque]);

  const [seams, setSeams] = useState<Seams>();
  const [progress, setProgress] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    setProgress(0);
    computeSeams(plan, controller.signal, setProgress).then(setSeams, (error) => {
      if (!controller.signal.aborted) throw error;
    });
    return () => controller.abort();
  }, [plan]);

  const isBusy = seams?.plan !== plan;
  const shown = seams?.plan ?? plan;
  const code = useMemo(() => seamsSnippet(shown, seams?.pictures), [shown, seams]);
  const [height, width] = shown.photo.shape;

  return (
    <Panel
      tall
      title="mapTiles"
      hint="The same filter runs on each tile. Look for the seams."
      snippet={code}
      ownFile={ownFile}
      credit={opaque === photo ? credit : 'The picture’s transparency is left out.'}
      downloads={
        seams &&
        RESULTS.map(({ key }) => ({
          name: `${key}.png`,
          make: () => pngFile(toImageData(seams.pictures[key])),
        }))
      }
      controls={
        <>
          <Segmented
            label="Filter"
            options={{ contrast: 'Auto contrast', blur: 'Blur' }}
            {...bind('filter')}
          />
          <Segmented
            label="Blend"
            options={{ linear: 'Linear', cosine: 'Cosine' }}
            {...bind('blend')}
          />
          <Stepper label="Tile size" step={16} {...bind('tile')} />
          <Stepper label="Overlap" step={8} {...bind('overlap')} />
        </>
      }
    >
      <div class="seams" aria-busy={isBusy} style={{ '--aspect': width / height }}>
        {isBusy && <progress aria-label="Filtering tiles" value={progress} />}
        <figure>
          <div class="photo-frame">
            <Photo picture={shown.photo} label="The picture and its tiles" />
            <TileOutlines plan={shown} />
          </div>
          <figcaption>
            <strong>{plural(shown.grid[0] * shown.grid[1], 'tile')}</strong>
            Grid {formatShape(shown.grid)}, sharing {shown.overlap} pixels.
          </figcaption>
        </figure>
        {RESULTS.map(({ key, title, note }) => (
          <figure key={key}>
            <div class="photo-frame">
              {seams && <Photo picture={seams.pictures[key]} label={title} />}
            </div>
            <figcaption>
              <strong>{title}</strong>
              {note}
            </figcaption>
          </figure>
        ))}
      </div>
    </Panel>
  );
}
