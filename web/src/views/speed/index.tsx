import { csvFile } from '../../files/save';
import { useExperiment } from '../../state/experiment';
import { Message, Segmented, Select, Stepper } from '../../ui/controls';
import { Panel } from '../../ui/panel';
import { Bars } from './bars';
import { DEFAULTS, LENGTHS, planRaces, RACES } from './model';
import type { Timing } from './protocol';
import './speed.css';
import { useRaces } from './use-races';

const CALLS = Object.fromEntries(Object.entries(RACES).map(([name, { call }]) => [name, call]));

function timingsCsv(timings: Timing[]): Blob {
  return csvFile(
    ['call', 'tensorcut ms', 'plain loop ms'],
    [
      timings.map(({ race }) => CALLS[race]),
      timings.map(({ library }) => library),
      timings.map(({ loop }) => loop),
    ],
  );
}

export default function SpeedView() {
  const { result: job, bind } = useExperiment(DEFAULTS, planRaces);
  const { timings, progress, isRunning, failure, stop, restart } = useRaces(job);

  return (
    <Panel
      title="tensorcut vs. JavaScript"
      hint="Typed arrays in, fresh typed arrays out, copies included."
      credit="Random input, in a worker. Each bar is the best of 15 rounds, after both answers were found equal."
      snippet={job.snippet}
      downloads={[{ name: 'timings.csv', make: () => timingsCsv(timings) }]}
      controls={
        <>
          <Segmented label="Values" options={LENGTHS} {...bind('length')} />
          <Stepper label="Buckets and parts" {...bind('parts')} />
          <Select label="Show the code of" options={CALLS} {...bind('code')} />
        </>
      }
    >
      <div class="run-bar">
        <button class="button primary" onClick={isRunning ? stop : restart}>
          {isRunning ? 'Stop' : 'Run again'}
        </button>
        <progress aria-label="Races" value={progress} />
        <p role="status">{isRunning ? 'Running…' : progress === 1 ? 'Finished' : 'Stopped'}</p>
      </div>
      <Message>{failure}</Message>
      <Bars job={job} timings={timings} />
    </Panel>
  );
}
