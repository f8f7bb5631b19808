import { useMemo } from 'preact/hooks';
import { split } from 'tensorcut';
import { CHANNEL_NAMES } from '../../columns';
import { toImageData } from '../../files/image';
import { npzFile, pngFile, zipFile } from '../../files/save';
import { formatShape } from '../../format';
import { MAX_PARTS } from '../../palette';
import { prints, snippet } from '../../snippet';
import { useExperiment } from '../../state/experiment';
import { checkDrawable, toNumber } from '../../state/parse';
import { usePhoto } from '../../state/photo';
import type { Picture } from '../../tensors';
import { Bitmap } from '../../ui/bitmap';
import { Arrow, Tag } from '../../ui/cells';
import { Segmented, Stepper } from '../../ui/controls';
import { Panel } from '../../ui/panel';

const DEFAULTS = { pieces: '3', along: '2' };
const AXES = { 0: '0: rows', 1: '1: columns', 2: '2: channels' };

function computePieces(photo: Picture, settings: typeof DEFAULTS) {
  const [count, givenAxis] = [toNumber(settings.pieces), toNumber(settings.along)];
  checkDrawable(count, MAX_PARTS, 'parts');

  const parts = split(photo, count, givenAxis);
  const call = `split(photo, ${count}, ${givenAxis})`;
  const code = snippet(
    ['split'],
    [
      [
        `// An ImageData can stand where photo does.`,
        `const parts = ${call};`,
        prints('parts.length', parts.length),
        prints('parts[0].shape', parts[0].shape),
      ].join('\n'),
    ],
    { photo },
  );
  return {
    photo,
    axis: (givenAxis + 3) % 3,
    parts,
    images: parts.map(toImageData),
    call,
    snippet: code,
  };
}

export function ChannelsPanel() {
  const { photo, ownFile, credit } = usePhoto(({ shape }) =>
    update({ along: '2', pieces: String(shape[2]) }),
  );
  const { result, update, bind } = useExperiment(
    DEFAULTS,
    (settings) => computePieces(photo, settings),
    [photo],
  );
  const { axis, parts, images } = result;
  const whole = useMemo(() => toImageData(result.photo), [result.photo]);
  const areChannels = axis === 2 && parts.length >= 3;

  function changeAxis(along: string) {
    const length = photo.shape[Number(along)];
    const pieces = [3, 4, 2, 5, 7].find((count) => length % count === 0) ?? 1;
    update({ along, pieces: String(pieces) });
  }

  return (
    <Panel
      title="split"
      hint="A picture is a tensor too: height, width, channels."
      snippet={result.snippet}
      ownFile={ownFile}
      credit={credit}
      downloads={[
        {
          name: 'pictures.zip',
          make: () => zipFile(images.map((image, part) => [`part${part}.png`, pngFile(image)])),
        },
        { name: 'pictures.npz', make: () => npzFile('part', parts) },
      ]}
      controls={
        <>
          <Segmented label="Along" options={AXES} {...bind('along')} onChange={changeAxis} />
          <Stepper label="Equal parts" {...bind('pieces')} />
        </>
      }
    >
      <div class="split-figure">
        <figure class="whole-photo">
          <Bitmap image={whole} label="The whole picture" />
          <figcaption>
            <code>photo {formatShape(result.photo.shape)}</code>
          </figcaption>
        </figure>
        <Arrow>{result.call}</Arrow>
        <div class="photo-parts" data-axis={axis}>
          {images.map((image, part) => (
            <figure key={part} data-channel={areChannels ? CHANNEL_NAMES[part] : undefined}>
              <div class="tinted" style={{ '--aspect': image.width / image.height }}>
                <Bitmap image={image} label={`Part ${part}`} />
              </div>
              <figcaption>
                <Tag part={part} />
                {areChannels && CHANNEL_NAMES[part]}
              </figcaption>
            </figure>
          ))}
        </div>
        <p class="caption">
          Each part is <code>{formatShape(parts[0].shape)}</code>
        </p>
      </div>
    </Panel>
  );
}
