import { useEffect, useState } from 'preact/hooks';
import { asRefusal, type Outcome } from '../refusal';

/** What `load` gives. From the moment that it is another function, the old outcome is gone. */
export function useLoaded<T>(load: (() => Promise<T>) | undefined): Outcome<T> {
  const [state, setState] = useState<{ load?: unknown; outcome: Outcome<T> }>({ outcome: {} });
  useEffect(() => {
    let isWanted = true;
    const settle = (outcome: Outcome<T>) => isWanted && setState({ load, outcome });
    load?.().then(
      (value) => settle({ value }),
      (error) => settle({ fault: asRefusal(error) }),
    );
    return () => void (isWanted = false);
  }, [load]);
  return state.load === load ? state.outcome : {};
}

/** Keeps what `load` gives for the life of the page, but not a failure. */
export function keeping<T>(load: () => Promise<T>): () => Promise<T> {
  let kept: T | undefined;
  return async () => (kept ??= await load());
}
