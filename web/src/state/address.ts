// The address, `#view?name=value&...`, is the one home of every setting.
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';

/** Settings are kept as typed, so a half-written or invalid one survives a reload. */
export type Settings = Record<string, string>;

/** Browsers throttle `replaceState`, and a drag would call it on every frame. */
const WRITE_INTERVAL_MS = 120;

const FIRST_VIEW = 'buckets';

/** The settings of each view visited, so that its tab leads back to them. */
const queries = new Map<string, URLSearchParams>();
const listeners = new Set<() => void>();
let view: string;
let knownHash: string;
let pause: ReturnType<typeof setTimeout> | undefined;

function readLocation(): void {
  knownHash = location.hash;
  const [name, ...query] = knownHash.slice(1).split('?');
  view = name || FIRST_VIEW;
  queries.set(view, new URLSearchParams(query.join('?')));
  listeners.forEach((listener) => listener());
}

function writeLocation(): void {
  // A hash that we have not read yet is a navigation under way.
  if (pause || location.hash !== knownHash || addressOf(view) === knownHash) return;
  history.replaceState(null, '', addressOf(view));
  knownHash = location.hash;
  pause = setTimeout(() => {
    pause = undefined;
    writeLocation();
  }, WRITE_INTERVAL_MS);
}

readLocation();
addEventListener('hashchange', readLocation);

export const currentView = () => view;

export function addressOf(name: string): string {
  const query = queries.get(name)?.toString().replaceAll('%2C', ',');
  return query ? `#${name}?${query}` : `#${name}`;
}

/** Leaves out what equals its default, and leaves other settings alone. */
export function changeSettings(changes: Partial<Settings>, defaults: Settings): void {
  const query = queries.get(view)!;
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined || value === defaults[key]) query.delete(key);
    else query.set(key, value);
  }
  writeLocation();
  listeners.forEach((listener) => listener());
}

/** Renders again when what `select` reads from the address changes. */
export function useAddress(select: () => string): string {
  const [, setSeen] = useState(select);
  const selected = select();
  useLayoutEffect(() => {
    const listener = () => setSeen(select());
    listener();
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [select]);
  return selected;
}

/** The same object until one of its values changes. */
export function useSettings<S extends Settings>(defaults: S): S {
  const [ownView] = useState(view);
  const text = useAddress(() => {
    const query = queries.get(ownView)!;
    return JSON.stringify(
      Object.keys(defaults).map((key) => [key, query.get(key) ?? defaults[key]]),
    );
  });
  return useMemo(() => Object.fromEntries(JSON.parse(text)) as S, [text]);
}
