import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { TensorcutError } from 'tensorcut';
import { Refusal } from '../refusal';
import { readAddress, readSettings, writeSettings, type Settings } from './address';

/** Browsers throttle `replaceState`, and a drag would call it on every frame. */
const ADDRESS_DELAY_MS = 120;

/** What a control needs to show and change one setting. */
export interface Binding {
  value: string;
  error?: string;
  onChange(value: string): void;
}

export interface Experiment<S, R> {
  settings: S;
  /** The result of the last settings that were valid. */
  result: R;
  failed: boolean;
  update(changes: Partial<S>): void;
  bind(key: keyof S): Binding;
}

/**
 * Ties a panel's settings to the address and to the result computed from them. `compute` runs again
 * when the settings or `inputs` change, and must accept the defaults.
 */
export function useExperiment<S extends Settings, R>(
  defaults: S,
  compute: (settings: S) => R,
  inputs: unknown[] = [],
): Experiment<S, R> {
  const [settings, setSettings] = useState(() => readSettings(defaults));
  const good = useRef<{ settings: S; result: R } | null>(null);
  const fault = useRef<{ key: keyof S; message: string } | null>(null);
  const edited = useRef<(keyof S)[]>([]);

  const result = useMemo(() => {
    try {
      good.current = { settings, result: compute(settings) };
      fault.current = null;
    } catch (error) {
      if (!(error instanceof TensorcutError || error instanceof Refusal)) throw error;
      good.current ??= { settings: defaults, result: compute(defaults) };
      // A message stays with the control that caused it while other controls are changed.
      if (fault.current?.message !== error.message) {
        const valid = good.current.settings;
        const keys = [...edited.current, ...Object.keys(defaults)];
        const changed = keys.find((name) => settings[name] !== valid[name]) ?? keys[0];
        const named = error instanceof Refusal ? error.setting : undefined;
        fault.current = { key: named ?? changed, message: error.message };
      }
    }
    return good.current.result;
  }, [settings, ...inputs]);

  useEffect(() => {
    if (edited.current.length === 0) return;
    const { view } = readAddress();
    const timer = setTimeout(() => {
      if (readAddress().view === view) writeSettings(settings, defaults);
    }, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [settings]);

  function update(changes: Partial<S>) {
    edited.current = Object.keys(changes);
    setSettings((current) => ({ ...current, ...changes }));
  }

  return {
    settings,
    result,
    failed: fault.current !== null,
    update,
    bind: (key) => ({
      value: settings[key],
      error: fault.current?.key === key ? fault.current.message : undefined,
      onChange: (value) => update({ [key]: value } as Partial<S>),
    }),
  };
}
