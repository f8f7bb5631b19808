import { useEffect, useState } from 'preact/hooks';
import { csvFile } from '../../files/save';
import { readAddress } from '../../state/address';
import { useExperiment } from '../../state/experiment';
import { Segmented, Stepper, Toggle } from '../../ui/controls';
import { prefersReducedMotion } from '../../ui/motion';
import { Panel } from '../../ui/panel';
import { KINDS } from './batches';
import { computeStreams, DEFAULTS, MAX_BATCHES, type Stream } from './model';
import './size.css';
import { StreamFigure } from './stream-figure';

const BATCH_INTERVAL_MS = 900;

function countsCsv(streams: Stream[]): Blob {
  const counts = streams.map(({ history }) => history[history.length - 1]);
  const positions = [...counts[0].keys()];
  // No ragged row may have reached the last positions yet.
  const columns = counts.map((column) => positions.map((position) => column[position] ?? 0));
  return csvFile(['position', ...streams.map(({ kind }) => kind)], [positions, ...columns]);
}

export default function SizeView() {
  const { result, failed, update, bind } = useExperiment(DEFAULTS, computeStreams);
  const { count, height, chosen, streams } = result;
  const [wantsPlay, setWantsPlay] = useState(
    () => !prefersReducedMotion() && !readAddress().query.has('batches'),
  );
  const isFinished = count === MAX_BATCHES;
  const isPlaying = wantsPlay && !isFinished && !failed;

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => update({ batches: String(count + 1) }), BATCH_INTERVAL_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, count]);

  function togglePlay() {
    setWantsPlay(!isPlaying);
    if (!isPlaying) update({ batches: String(isFinished ? 1 : count), misfit: 'off' });
  }

  function stopAt(changes: Partial<typeof DEFAULTS>) {
    setWantsPlay(false);
    update(changes);
  }

  return (
    <Panel
      title="sizeAnalyzer"
      hint="Each batch adds to the counts, and is then let go."
      snippet={result.snippet}
      downloads={[{ name: 'counts.csv', make: () => countsCsv(streams) }]}
      controls={
        <>
          <button class="button primary" onClick={togglePlay}>
            {isPlaying ? 'Pause' : isFinished ? 'Replay' : 'Play'}
          </button>
          <Stepper
            label="Batches"
            {...bind('batches')}
            onChange={(batches) => stopAt({ batches })}
          />
          <Stepper label="Rows in a batch" {...bind('rows')} />
          <Segmented label="Kind of batch" options={KINDS} {...bind('kind')} />
          <Toggle
            label="Make the newest batch too wide"
            {...bind('misfit')}
            onChange={(misfit) => stopAt({ misfit, batches: String(Math.max(2, count)) })}
          />
        </>
      }
    >
      <div class="streams">
        {streams.map((stream) => (
          <StreamFigure
            key={stream.kind}
            stream={stream}
            ceiling={MAX_BATCHES * height}
            isChosen={stream.kind === chosen}
          />
        ))}
      </div>
    </Panel>
  );
}
