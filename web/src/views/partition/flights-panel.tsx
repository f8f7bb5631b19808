import { useState } from 'preact/hooks';
import { footnote, unstack, type Column } from '../../columns';
import type { Contents } from '../../files/open';
import { csvFile, npzFile } from '../../files/save';
import { formatShape, plural } from '../../format';
import { Refusal } from '../../refusal';
import { useExperiment } from '../../state/experiment';
import { useOwnFile } from '../../state/own-file';
import { indexedOptions, Select, TextField } from '../../ui/controls';
import { Panel } from '../../ui/panel';
import { FLIGHTS } from './flights';
import { computeGroups, DEFAULTS, QUARTILES, type Grouping } from './flights-model';
import { Multiples } from './multiples';

const MAX_NPY_COLUMNS = 100;

function columnsOf(contents: Contents, name: string): Column[] {
  if (contents.kind === 'csv') return contents.table.columns;
  const array = contents.kind === 'npy' ? contents.array : contents.picture;
  if (array.shape.length === 1) return [{ name, read: () => array }];
  if (array.shape.length === 2 && array.shape[1] <= MAX_NPY_COLUMNS) {
    return unstack(array, (index) => `column ${index + 1}`);
  }
  throw new Refusal(
    `Its shape is ${formatShape(array.shape)}, and this takes [rows] or [rows, up to ${MAX_NPY_COLUMNS} columns].`,
  );
}

function partsCsv({ show, groups }: Grouping): Blob {
  const ids = groups.flatMap(({ values }, id) => new Array<number>(values.shape[0]).fill(id));
  const cells = groups.flatMap<number | bigint>(({ values }) => [...values.data]);
  return csvFile(['part', show.name], [ids, cells]);
}

export function FlightsPanel() {
  const [columns, setColumns] = useState(FLIGHTS);
  const { settings, result, update, bind } = useExperiment(
    DEFAULTS,
    (current) => computeGroups(columns, current),
    [columns],
  );
  const ownFile = useOwnFile(
    ['csv', 'npy'],
    (contents, name, isSameFile) => {
      const own = columnsOf(contents, name);
      setColumns(own);
      if (!isSameFile) update({ by: '0', show: String(own.length - 1), cuts: QUARTILES });
    },
    () => {
      setColumns(FLIGHTS);
      update(DEFAULTS);
    },
  );
  const options = indexedOptions(columns);
  const rowCount = result.show.values.data.length;

  return (
    <Panel
      title="bucketize + dynamicPartition"
      hint={`${plural(rowCount, columns === FLIGHTS ? 'flight' : 'row')}, by ${result.by.name}.`}
      snippet={result.snippet}
      ownFile={ownFile}
      credit={footnote(result.show)}
      downloads={[
        {
          name: 'parts.npz',
          make: () =>
            npzFile(
              'part',
              result.groups.map(({ values }) => values),
            ),
        },
        { name: 'parts.csv', rows: rowCount, make: () => partsCsv(result) },
      ]}
      controls={
        <>
          <Select
            label="Partition by"
            options={options}
            {...bind('by')}
            onChange={(by) => update({ by, cuts: QUARTILES })}
          />
          <Select label="Show" options={options} {...bind('show')} />
          <TextField
            label="Cuts"
            {...bind('cuts')}
            value={settings.cuts === QUARTILES ? result.cuts.join() : settings.cuts}
            action={{ label: 'Quartiles', run: () => update({ cuts: QUARTILES }) }}
          />
        </>
      }
    >
      <Multiples grouping={result} />
    </Panel>
  );
}
