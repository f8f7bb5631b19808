import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Job, Report, Timing } from './protocol';

export interface Run {
  timings: Timing[];
  /** From 0 to 1. */
  progress: number;
  isRunning: boolean;
  failure?: string;
}

const STARTED: Run = { timings: [], progress: 0, isRunning: true };

function advance(run: Run, report: Report): Run {
  switch (report.type) {
    case 'progress':
      return { ...run, progress: report.share };
    case 'timing':
      return { ...run, timings: [...run.timings, report.timing] };
    case 'done':
      return { ...run, isRunning: false };
    case 'failure':
      return { ...run, isRunning: false, failure: report.message };
  }
}

/** Runs the races in a fresh worker whenever the job changes, and gives only that job's times. */
export function useRaces(job: Job | undefined) {
  const [attempt, setAttempt] = useState(0);
  const request = useMemo(
    () => job && { length: job.length, parts: job.parts },
    [job?.length, job?.parts, attempt],
  );
  const [latest, setLatest] = useState<{ request: Job; worker: Worker; run: Run }>();
  const change = (next: (run: Run) => Run) =>
    setLatest((state) => state && { ...state, run: next(state.run) });

  useEffect(() => {
    if (!request) return;
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const receive = (report: Report) => change((run) => advance(run, report));
    worker.onmessage = ({ data }: MessageEvent<Report>) => receive(data);
    worker.onerror = () => receive({ type: 'failure', message: 'The worker could not start.' });
    worker.postMessage(request);
    setLatest({ request, worker, run: STARTED });
    return () => worker.terminate();
  }, [request]);

  function stop() {
    latest?.worker.terminate();
    change((run) => ({ ...run, isRunning: false }));
  }

  const run = latest && latest.request === request ? latest.run : STARTED;
  return { ...run, stop, restart: () => setAttempt(attempt + 1) };
}
