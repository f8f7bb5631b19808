import { ascending, greatest, pairs } from 'd3';
import { useState } from 'preact/hooks';
import { channelsOf, footnote, type Column } from '../../columns';
import type { Contents } from '../../files/open';
import { csvFile, npyFile } from '../../files/save';
import { useExperiment } from '../../state/experiment';
import { useOwnFile } from '../../state/own-file';
import { indexedOptions, Segmented, Select, Stepper, TextField } from '../../ui/controls';
import { Measured } from '../../ui/measured';
import { Panel } from '../../ui/panel';
import './buckets.css';
import { Histogram } from './histogram';
import { Legend } from './legend';
import { BucketMap } from './map';
import { computeBuckets, DEFAULTS, METHODS, tidy } from './model';
import { SAMPLES } from './samples';

function columnsOf(contents: Contents, name: string): Column[] {
  if (contents.kind === 'csv') return contents.table.columns;
  if (contents.kind === 'image') return channelsOf(contents.picture);
  return [{ name, read: () => contents.array }];
}

export default function BucketsView() {
  const [columns, setColumns] = useState(SAMPLES);
  const { settings, result, update, bind } = useExperiment(
    DEFAULTS,
    (current) => computeBuckets(columns, current),
    [columns],
  );
  const { series, boundaries, buckets, counts } = result;
  const isCustom = settings.method === 'custom';
  const count = String(counts.length);

  // Boundaries placed by hand mean nothing on other data.
  const showColumn = (data: string) =>
    update({ data, ...(isCustom && { method: 'quantile', count: DEFAULTS.count }) });
  const ownFile = useOwnFile(
    ['csv', 'npy', 'image'],
    (contents, name, isSameFile) => {
      setColumns(columnsOf(contents, name));
      if (!isSameFile) showColumn('0');
    },
    () => {
      setColumns(SAMPLES);
      update(DEFAULTS);
    },
  );

  const setBoundaries = (list: number[]) => update({ boundaries: list.join(), method: 'custom' });
  const addBoundary = (value: number) => setBoundaries([...boundaries, value].sort(ascending));

  function splitWidestBucket() {
    const [low, high] = series.range;
    const edges = [low, ...boundaries.filter((value) => value > low && value < high), high];
    const [left, right] = greatest(pairs(edges), ([from, to]) => to - from)!;
    addBoundary(tidy((left + right) / 2));
  }

  const controls = (
    <>
      <Segmented
        label="Place boundaries"
        options={METHODS}
        {...bind('method')}
        onChange={(method) =>
          update(
            method === 'custom' ? { method, boundaries: boundaries.join() } : { method, count },
          )
        }
      />
      <Stepper
        label="Buckets"
        {...bind('count')}
        value={isCustom ? count : settings.count}
        onChange={(value) => update({ count: value, method: isCustom ? 'width' : settings.method })}
      />
      <TextField
        label="Boundaries"
        {...bind('boundaries')}
        value={isCustom ? settings.boundaries : boundaries.join()}
        onChange={(text) => update({ boundaries: text, method: 'custom' })}
        action={{ label: 'Add one', run: splitWidestBucket }}
      />
      <Segmented
        label="Closed side"
        options={{ left: 'Left', right: 'Right' }}
        {...bind('closed')}
      />
      <Select
        label={ownFile.current ? 'Column' : 'Data'}
        options={indexedOptions(columns)}
        {...bind('data')}
        onChange={showColumn}
      />
    </>
  );

  return (
    <Panel
      title="bucketize"
      hint="Drag a boundary. Click the histogram to add one."
      controls={controls}
      snippet={result.snippet}
      ownFile={ownFile}
      credit={footnote(series)}
      downloads={[
        { name: 'buckets.npy', make: () => npyFile(buckets) },
        {
          name: 'buckets.csv',
          rows: buckets.data.length,
          make: () => csvFile([series.name, 'bucket'], [series.values.data, buckets.data]),
        },
      ]}
    >
      <div class="bucket-figures">
        <Measured>
          {(width) => (
            <Histogram
              bucketing={result}
              width={width}
              onChange={setBoundaries}
              onAdd={addBoundary}
            />
          )}
        </Measured>
        <BucketMap bucketing={result} />
      </div>
      <Legend bucketing={result} onChange={setBoundaries} />
    </Panel>
  );
}
