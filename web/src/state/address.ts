/** Settings are kept as typed, so a half-written or invalid one survives a reload. */
export type Settings = Record<string, string>;

/** Reads `#view?name=value&...`. */
export function readAddress(): { view: string; query: URLSearchParams } {
  const [view, ...query] = location.hash.slice(1).split('?');
  return { view, query: new URLSearchParams(query.join('?')) };
}

export function readSettings<S extends Settings>(defaults: S): S {
  const { query } = readAddress();
  const entries = Object.entries(defaults).map(([key, value]) => [key, query.get(key) ?? value]);
  return Object.fromEntries(entries) as S;
}

/** Writes what differs from the defaults, and leaves other panels' settings alone. */
export function writeSettings<S extends Settings>(settings: S, defaults: S): void {
  const { view, query } = readAddress();
  for (const [key, value] of Object.entries(settings)) {
    if (value === defaults[key]) query.delete(key);
    else query.set(key, value);
  }
  const text = query.toString().replaceAll('%2C', ',');
  history.replaceState(null, '', text ? `#${view}?${text}` : `#${view}`);
}
