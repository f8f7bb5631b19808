import { useMemo } from 'preact/hooks';
import { npzFile, pngFile, zipFile } from '../../files/save';
import { formatShape } from '../../format';
import { channelNames, type Photo } from '../../pictures';
import { useFileExperiment } from '../../state/own-file';
import { PHOTO_SOURCE } from '../../state/photo';
import { Bitmap } from '../../ui/bitmap';
import { Arrow, Tag } from '../../ui/cells';
import { Segmented } from '../../ui/controls';
import { Panel } from '../../ui/panel';
import { Stepper } from '../../ui/stepper';
import {
  AXES,
  computePieces,
  divisorsOf,
  FORM,
  PIECES,
  planesOf,
  type Pieces,
} from './channels-model';

const SOURCE = {
  ...PHOTO_SOURCE,
  suit: ({ picture }: Photo) => ({ pieces: String(picture.shape[2]) }),
};

function PiecesFigure({ pieces: { picture, axis, parts, planes, call } }: { pieces: Pieces }) {
  const [whole] = useMemo(() => planesOf(picture, channelNames(picture)), [picture]);
  return (
    <div class="split-figure">
      <figure class="whole-photo">
        <Bitmap image={whole.image} label="The whole picture" />
        <figcaption>
          <code>photo {formatShape(picture.shape)}</code>
        </figcaption>
      </figure>
      <Arrow>{call}</Arrow>
      <div class="photo-parts" data-axis={axis}>
        {planes.map((drawings, part) => (
          <figure key={part}>
            <div class="planes">
              {drawings.map(({ image, channel }) => (
                <div data-channel={channel} style={{ '--aspect': image.width / image.height }}>
                  <Bitmap
                    image={image}
                    label={drawings.length > 1 ? `Part ${part}, ${channel}` : `Part ${part}`}
                  />
                </div>
              ))}
            </div>
            <figcaption>
              <Tag part={part} />
              {axis === 2 && drawings.map(({ channel }) => channel).join(', ')}
            </figcaption>
          </figure>
        ))}
      </div>
      <p class="caption">
        Each part is <code>{formatShape(parts[0].shape)}</code>
      </p>
    </div>
  );
}

export function ChannelsPanel() {
  const experiment = useFileExperiment(SOURCE, FORM, computePieces);
  const { data: photo, update, bind } = experiment;

  function changeAxis(along: string) {
    const divisors = divisorsOf(photo!.picture.shape[Number(along)]);
    const pieces = [3, 4, 2, 5, 7].find((count) => divisors.includes(count)) ?? 1;
    update({ along, pieces: String(pieces) });
  }

  return (
    <Panel
      title="split"
      hint="A picture is a tensor too: height, width, channels."
      experiment={experiment}
      credit={({ note }) => note}
      downloads={({ parts }) => [
        {
          name: 'pictures.zip',
          make: () => zipFile(parts.map((part, index) => [`part${index}.png`, pngFile(part)])),
        },
        { name: 'pictures.npz', make: () => npzFile('part', parts) },
      ]}
      controls={
        photo && (
          <>
            <Segmented {...bind('along')} options={AXES} onChange={changeAxis} />
            <Stepper {...bind('pieces')} {...PIECES} />
          </>
        )
      }
    >
      {(pieces) => <PiecesFigure pieces={pieces} />}
    </Panel>
  );
}
