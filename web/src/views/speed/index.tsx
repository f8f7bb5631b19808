import { csvFile } from '../../files/save';
import { Refusal } from '../../refusal';
import { useExperiment } from '../../state/experiment';
import { Segmented, Select } from '../../ui/controls';
import { Panel } from '../../ui/panel';
import { Stepper } from '../../ui/stepper';
import { Bars } from './bars';
import { CALLS, FORM, LENGTHS, PARTS, planRaces } from './model';
import type { Timing } from './protocol';
import './speed.css';
import { useRaces } from './use-races';

function timingsCsv(timings: Timing[]): Blob {
  return csvFile(
    ['call', 'result', 'tensorcut ms', 'plain loop ms'],
    [
      timings.map(({ race }) => CALLS[race]),
      timings.map(({ memory }) => memory),
      timings.map(({ library }) => library),
      timings.map(({ loop }) => loop),
    ],
  );
}

export default function SpeedView() {
  const experiment = useExperiment(FORM, planRaces);
  const { result: job, bind } = experiment;
  const { timings, progress, isRunning, failure, stop, restart } = useRaces(job);
  const isFinished = !isRunning && progress === 1;

  return (
    <Panel
      title="tensorcut vs. JavaScript"
      hint="Copies included. A fresh result is a new array, and a reused one is passed as out."
      experiment={
        failure ? { ...experiment, result: undefined, fault: new Refusal(failure) } : experiment
      }
      credit={() =>
        'Random input, in a worker. Each bar is the best of 15 rounds, after both answers were found equal.'
      }
      downloads={() =>
        isFinished ? [{ name: 'timings.csv', make: () => timingsCsv(timings) }] : []
      }
      backdrop={
        job && (
          <div class="run-bar">
            <button class="button primary" onClick={isRunning ? stop : restart}>
              {isRunning ? 'Stop' : 'Run again'}
            </button>
            <progress aria-label="Races" value={progress} />
            <p role="status">{isRunning ? 'Running…' : isFinished ? 'Finished' : 'Stopped'}</p>
          </div>
        )
      }
      controls={
        <>
          <Segmented {...bind('length')} options={LENGTHS} />
          <Stepper {...bind('parts')} {...PARTS} />
          <Select {...bind('code')} options={CALLS} />
        </>
      }
    >
      {(planned) => <Bars job={planned} timings={timings} />}
    </Panel>
  );
}
