import type { TargetedKeyboardEvent } from 'preact';
import type { Binding } from '../state/experiment';
import { toNumber, type Limits } from '../state/parse';
import { Field, type ControlAttributes } from './controls';

interface StepperProps extends Binding, Limits {
  step?: number;
  /** For a setting where the numbers passed while typing would do harm. */
  stepsOnly?: boolean;
}

function StepperInput(props: StepperProps & { attributes: Partial<ControlAttributes> }) {
  const { label, value, onChange, min, max, step = 1, stepsOnly, attributes } = props;
  const current = toNumber(value);

  function nudge(change: number) {
    const next = Math.max(min, Math.min(max, Math.round(current || 0) + change));
    if (next !== current) onChange(String(next));
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    nudge(event.key === 'ArrowUp' ? step : -step);
  }

  // The arrow keys do the buttons' work, so the buttons need no tab stops.
  return (
    <div class="stepper" style={{ '--digits': Math.min(value.length, 8) }}>
      <button
        tabIndex={-1}
        aria-label={`Decrease ${label}`}
        disabled={current <= min}
        onClick={() => nudge(-step)}
      >
        −
      </button>
      <input
        {...attributes}
        type="number"
        aria-label={label}
        min={min}
        max={max}
        readOnly={stepsOnly}
        value={value}
        onKeyDown={onKeyDown}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <button
        tabIndex={-1}
        aria-label={`Increase ${label}`}
        disabled={current >= max}
        onClick={() => nudge(step)}
      >
        +
      </button>
    </div>
  );
}

export function Stepper(props: StepperProps) {
  return (
    <Field label={props.label} faultId={props.faultId}>
      {(attributes) => <StepperInput {...props} attributes={attributes} />}
    </Field>
  );
}

/** A setting of the form `rows,columns`. */
export function PairField({ label, value, faultId, onChange, ...limits }: Binding & Limits) {
  const [rows = '', columns = ''] = value.split(',');
  return (
    <Field group label={`${label}: rows, columns`} faultId={faultId}>
      {(attributes) => (
        <div class="pair">
          <StepperInput
            {...limits}
            attributes={attributes}
            label={`${label}, rows`}
            value={rows}
            onChange={(next) => onChange(`${next},${columns}`)}
          />
          <StepperInput
            {...limits}
            attributes={{ ...attributes, id: undefined }}
            label={`${label}, columns`}
            value={columns}
            onChange={(next) => onChange(`${rows},${next}`)}
          />
        </div>
      )}
    </Field>
  );
}
