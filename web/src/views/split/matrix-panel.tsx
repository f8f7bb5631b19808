import { bisectRight, greatest, pairs, scaleLinear } from 'd3';
import { npzFile } from '../../files/save';
import { formatShape } from '../../format';
import { useExperiment } from '../../state/experiment';
import { Arrow, Cells, Tag } from '../../ui/cells';
import { Segmented, Select, TextField } from '../../ui/controls';
import { Handle } from '../../ui/handle';
import { Measured } from '../../ui/measured';
import { Panel } from '../../ui/panel';
import { computeSplit, DEFAULTS, MATRIX, sizesFor, type Splitting } from './matrix-model';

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

export function MatrixPanel() {
  const { result, update, bind } = useExperiment(DEFAULTS, computeSplit);
  const { axis, parts, cuts, inferred } = result;
  const setCuts = (places: number[], rest = inferred) =>
    update({ sizes: sizesFor(places, axis, rest) });

  function changeAxis(text: string) {
    const next = Number(text);
    const stretch = MATRIX.shape[next] / MATRIX.shape[axis];
    const places = cuts.map((cut) => Math.floor(cut * stretch));
    update({ axis: text, sizes: sizesFor(places, next, inferred) });
  }

  function cutLargestPart() {
    const spans = pairs([0, ...cuts, MATRIX.shape[axis]]);
    const largest = greatest(spans, ([start, end]) => end - start)!;
    const index = spans.indexOf(largest);
    const middle = Math.floor((largest[0] + largest[1]) / 2);
    setCuts(cuts.toSpliced(index, 0, middle), inferred > index ? inferred + 1 : inferred);
  }

  return (
    <Panel
      title="splitV"
      hint="Drag a cut. A size of -1 takes the rest."
      snippet={result.snippet}
      downloads={[{ name: 'parts.npz', make: () => npzFile('part', parts) }]}
      controls={
        <>
          <Segmented
            label="Axis"
            options={{ 0: '0: rows', 1: '1: columns' }}
            {...bind('axis')}
            onChange={changeAxis}
          />
          <Select
            label="Size -1 for"
            options={{
              '-1': 'No part',
              ...Object.fromEntries(parts.map((_, part) => [part, `Part ${part}`])),
            }}
            value={String(inferred)}
            onChange={(part) => setCuts(cuts, Number(part))}
          />
          <TextField
            label="Sizes"
            {...bind('sizes')}
            action={{ label: 'Add a cut', run: cutLargestPart }}
          />
        </>
      }
    >
      <Measured>
        {(width) => <SplitFigure splitting={result} width={width} onChange={setCuts} />}
      </Measured>
    </Panel>
  );
}
