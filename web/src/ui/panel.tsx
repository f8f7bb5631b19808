import type { ComponentChildren, TargetedDragEvent } from 'preact';
import { useId, useState } from 'preact/hooks';
import { MAX_CSV_ROWS } from '../files/limits';
import { save } from '../files/save';
import type { Snippet } from '../snippet';
import type { OwnFile } from '../state/own-file';
import { Code } from './code';
import { FilePicker } from './file-picker';

export interface Download {
  name: string;
  make(): Blob | Promise<Blob>;
  /** For a CSV, which is only offered when a spreadsheet could open it. */
  rows?: number;
}

interface PanelProps {
  /** The library function on show. */
  title: string;
  /** What to try first. */
  hint: string;
  /** The picture. */
  children: ComponentChildren;
  controls: ComponentChildren;
  snippet: Snippet;
  downloads?: Download[];
  ownFile?: OwnFile;
  credit?: string;
  /** Puts the controls beside a tall picture, where below they would be out of sight. */
  tall?: boolean;
}

/** One experiment: a picture, its controls and the code that made it. */
export function Panel(props: PanelProps) {
  const { title, hint, children, controls, snippet, downloads = [], ownFile, credit, tall } = props;
  const titleId = useId();
  const [isDropTarget, setIsDropTarget] = useState(false);

  function onDrag(event: TargetedDragEvent<HTMLElement>) {
    if (!ownFile || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setIsDropTarget(event.type === 'dragover');
    if (event.type === 'drop') ownFile.open([...event.dataTransfer.files]);
  }

  return (
    <section
      class="panel"
      aria-labelledby={titleId}
      data-drop-target={isDropTarget}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <div class={tall ? 'panel-body tall' : 'panel-body'}>
        <div class="stage">
          <div class="stage-title">
            <h2 id={titleId}>{title}</h2>
            <p>{hint}</p>
          </div>
          {children}
          {credit && <p class="credit">{credit}</p>}
        </div>
        <div class="controls">
          <div class="fields">{controls}</div>
          {ownFile && <FilePicker ownFile={ownFile} />}
          {downloads.length > 0 && (
            <div class="downloads">
              <span class="label">Download</span>
              {downloads
                .filter(({ rows = 0 }) => rows < MAX_CSV_ROWS)
                .map((download) => (
                  <DownloadButton key={download.name} {...download} />
                ))}
            </div>
          )}
        </div>
        <Code title={title} snippet={snippet} />
      </div>
    </section>
  );
}

function DownloadButton({ name, make }: Download) {
  return (
    <button
      class="link"
      aria-label={`Download ${name}`}
      onClick={async () => save(name, await make())}
    >
      {name}
    </button>
  );
}
