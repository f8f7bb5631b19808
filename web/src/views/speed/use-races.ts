import { useEffect, useState } from 'preact/hooks';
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

/** Runs the races in a fresh worker whenever the job changes. */
export function useRaces({ length, parts }: Job) {
  const [run, setRun] = useState(STARTED);
  const [attempt, setAttempt] = useState(0);
  const [worker, setWorker] = useState<Worker>();

  useEffect(() => {
    const racer = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const receive = (report: Report) => setRun((current) => advance(current, report));
    racer.onmessage = ({ data }: MessageEvent<Report>) => receive(data);
    racer.onerror = () => receive({ type: 'failure', message: 'The worker could not start.' });
    racer.postMessage({ length, parts } satisfies Job);
    setWorker(racer);
    setRun(STARTED);
    return () => racer.terminate();
  }, [length, parts, attempt]);

  function stop() {
    worker?.terminate();
    setRun((current) => ({ ...current, isRunning: false }));
  }

  return { ...run, stop, restart: () => setAttempt(attempt + 1) };
}
