import type { CsvOptions, CsvTable } from '../files/csv';
import { MAX_FILE_MB } from '../files/limits';
import { describeKinds, FILE_KINDS } from '../files/open';
import type { OwnFile } from '../state/own-file';
import { Message, Select, Toggle } from './controls';

export function FilePicker({ ownFile }: { ownFile: OwnFile }) {
  const { kinds, current, error, busy } = ownFile;
  return (
    <div class="file-picker">
      <div class="drop-zone">
        <label class="button">
          Use your file
          <input
            type="file"
            accept={kinds.map((kind) => FILE_KINDS[kind].accept).join()}
            onChange={({ currentTarget: input }) => {
              ownFile.open([...(input.files ?? [])]);
              // Lets the same file be picked again once it is mended.
              input.value = '';
            }}
          />
        </label>
        <p role="status">
          {busy ? 'Reading…' : `or drop ${describeKinds(kinds)}, up to ${MAX_FILE_MB}\u00a0MB`}
        </p>
      </div>
      <Message>{error}</Message>
      {current && (
        <p class="file-name">
          <strong>{current.file.name}</strong>
          <button class="link" onClick={ownFile.close}>
            Back to the sample
          </button>
        </p>
      )}
      {current?.contents.kind === 'csv' && (
        <CsvDetails
          table={current.contents.table}
          options={current.options}
          onChange={(changes) => ownFile.open([current.file], { ...current.options, ...changes })}
        />
      )}
    </div>
  );
}

interface CsvDetailsProps {
  table: CsvTable;
  options: CsvOptions;
  onChange(changes: CsvOptions): void;
}

function CsvDetails({ table, options, onChange }: CsvDetailsProps) {
  return (
    <div class="fields">
      {table.notes.length > 0 && <p class="notes">{table.notes.join(' ')}</p>}
      <Select
        label="Decimal mark"
        options={{ '': 'From the file', '.': 'Point: 1.5', ',': 'Comma: 1,5' }}
        value={options.decimalMark ?? ''}
        onChange={(mark) =>
          onChange({ decimalMark: mark === '.' || mark === ',' ? mark : undefined })
        }
      />
      {(!table.hasHeader || options.firstRowIsHeader) && (
        <Toggle
          label="The first row holds names"
          value={options.firstRowIsHeader ? 'on' : 'off'}
          onChange={(value) => onChange({ firstRowIsHeader: value === 'on' })}
        />
      )}
    </div>
  );
}
