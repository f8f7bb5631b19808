import { bisectRight, greatest, pairs, scaleLinear } from 'd3';
import { npzFile } from '../../files/save';
import { formatShape } from '../../format';
import { MAX_PARTS } from '../../palette';
import { useExperiment } from '../../state/experiment';
import { Arrow, Cells, Tag } from '../../ui/cells';
import { Segmented, Select, TextField } from '../../ui/controls';
import { Handle } from '../../ui/handle';
import { Measured } from '../../ui/measured';
import { Panel } from '../../ui/panel';
import { AXES, computeSplit, FORM, MATRIX, sizesFor, type Splitting } from './matrix-model';

const MAX_CELL = 38;
/** Room for the grips beside the matrix, and for the gaps between parts. */
const SPARE_WIDTH = 72;

interface FigureProps {
  splitting: Splitting;
  width: number;
  onChange(cuts: number[], inferred?: number): void;
}

function SplitFigure({ splitting: { axis, parts, cuts, inferred }, width, onChange }: FigureProps) {
  const size = Math.min(MAX_CELL, Math.floor((width - SPARE_WIDTH) / MATRIX.shape[1]));

  // A cut pushes the ones in its way, so that two in one place can always be pulled apart.
  const move = (index: number, to: number) =>
    onChange(
      cuts.map((cut, other) =>
        other < index ? Math.min(cut, to) : other > index ? Math.max(cut, to) : to,
      ),
    );
  const remove = (index: number) =>
    onChange(cuts.toSpliced(index, 1), inferred > index ? inferred - 1 : inferred);

  return (
    <div class="split-figure" data-axis={axis}>
      <div class="cuttable">
        <Cells matrix={MATRIX} size={size} partAt={(...place) => bisectRight(cuts, place[axis])} />
        {cuts.map((cut, index) => (
          <Handle
            key={index}
            label={`Cut ${index}`}
            text={String(cut)}
            value={cut}
            min={0}
            max={MATRIX.shape[axis]}
            step={1}
            scale={scaleLinear([0, size])}
            vertical={axis === 0}
            onChange={(to) => move(index, Math.round(to))}
            onRemove={() => remove(index)}
          />
        ))}
      </div>
      <Arrow>
        splitV(value, [{sizesFor(cuts, axis, inferred).replaceAll(',', ', ')}], {axis})
      </Arrow>
      <div class="split-parts">
        {parts.map((part, index) => (
          <figure key={index}>
            <Cells matrix={part} size={size} partAt={() => index} />
            <figcaption>
              <Tag part={index} />
              <code>{formatShape(part.shape)}</code>
              {index === inferred && <em>the rest</em>}
            </figcaption>
          </figure>
        ))}
      </div>
    </div>
  );
}

function withLargestHalved({ axis, cuts, inferred }: Splitting): string {
  const spans = pairs([0, ...cuts, MATRIX.shape[axis]]);
  const largest = greatest(spans, ([start, end]) => end - start)!;
  const index = spans.indexOf(largest);
  const middle = Math.floor((largest[0] + largest[1]) / 2);
  return sizesFor(
    cuts.toSpliced(index, 0, middle),
    axis,
    inferred > index ? inferred + 1 : inferred,
  );
}

function stretchedTo(nextAxis: number, { axis, cuts, inferred }: Splitting): string {
  const stretch = MATRIX.shape[nextAxis] / MATRIX.shape[axis];
  return sizesFor(
    cuts.map((cut) => Math.floor(cut * stretch)),
    nextAxis,
    inferred,
  );
}

export function MatrixPanel() {
  const experiment = useExperiment(FORM, computeSplit);
  const { result, update, bind } = experiment;
  const setCuts = (cuts: number[], inferred = result!.inferred) =>
    update({ sizes: sizesFor(cuts, result!.axis, inferred) });
  const hasRoom = result && result.parts.length < MAX_PARTS;

  return (
    <Panel
      title="splitV"
      hint="Drag a cut. A size of -1 takes the rest."
      experiment={experiment}
      downloads={({ parts }) => [{ name: 'parts.npz', make: () => npzFile('part', parts) }]}
      controls={
        <>
          <Segmented
            {...bind('axis')}
            options={AXES}
            onChange={(axis) =>
              update({ axis, ...(result && { sizes: stretchedTo(Number(axis), result) }) })
            }
          />
          <Select
            label="Size -1 for"
            options={{
              '-1': 'No part',
              ...Object.fromEntries(result?.parts.map((_, part) => [part, `Part ${part}`]) ?? []),
            }}
            value={String(result?.inferred ?? '')}
            onChange={(part) => result && setCuts(result.cuts, Number(part))}
          />
          <TextField
            {...bind('sizes')}
            action={{
              label: 'Add a cut',
              run: hasRoom ? () => update({ sizes: withLargestHalved(result) }) : undefined,
            }}
          />
        </>
      }
    >
      {(splitting) => (
        <Measured>
          {(width) => <SplitFigure splitting={splitting} width={width} onChange={setCuts} />}
        </Measured>
      )}
    </Panel>
  );
}
