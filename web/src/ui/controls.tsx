import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import type { Binding } from '../state/experiment';
import { toNumber } from '../state/parse';

type Labelled = Binding & { label: string };

interface ControlAttributes {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby'?: string;
}

interface FieldProps {
  label: string;
  error?: string;
  /** Takes a whole row. */
  wide?: boolean;
  /** Holds several inputs, each with a label of its own. */
  group?: boolean;
  children(attributes: ControlAttributes): ComponentChildren;
}

export function Message({ id, children }: { id?: string; children?: string }) {
  if (!children) return null;
  return (
    <p id={id} class="message" role="alert">
      {children}
    </p>
  );
}

function Field({ label, error, wide, group, children }: FieldProps) {
  const id = useId();
  const messageId = error && `${id}-message`;
  const control = children({ id, 'aria-invalid': !!error, 'aria-describedby': messageId });
  return (
    <>
      <div
        class={wide ? 'field wide' : 'field'}
        role={group ? 'group' : undefined}
        aria-label={group ? label : undefined}
      >
        {group ? (
          <span class="label">{label}</span>
        ) : (
          <label class="label" for={id}>
            {label}
          </label>
        )}
        {control}
      </div>
      <Message id={messageId}>{error}</Message>
    </>
  );
}

type TextFieldProps = Labelled & { action?: { label: string; run(): void } };

export function TextField({ value, onChange, action, ...field }: TextFieldProps) {
  return (
    <Field wide {...field}>
      {(attributes) => (
        <div class="pair">
          <input
            {...attributes}
            type="text"
            autocomplete="off"
            spellcheck={false}
            value={value}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
          {action && (
            <button class="button" onClick={action.run}>
              {action.label}
            </button>
          )}
        </div>
      )}
    </Field>
  );
}

type StepperProps = Labelled & { step?: number };

function StepperInput(props: StepperProps & { attributes: Partial<ControlAttributes> }) {
  const { label, value, onChange, step = 1, attributes } = props;
  const nudge = (change: number) => onChange(String((toNumber(value) || 0) + change));
  // The arrow keys do the buttons' work, so the buttons need no tab stops.
  return (
    <div class="stepper">
      <button tabIndex={-1} aria-label={`Decrease ${label}`} onClick={() => nudge(-step)}>
        −
      </button>
      <input
        {...attributes}
        type="number"
        aria-label={label}
        step={step}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <button tabIndex={-1} aria-label={`Increase ${label}`} onClick={() => nudge(step)}>
        +
      </button>
    </div>
  );
}

export function Stepper(props: StepperProps) {
  return (
    <Field label={props.label} error={props.error}>
      {(attributes) => <StepperInput {...props} attributes={attributes} />}
    </Field>
  );
}

/** A setting of the form `rows,columns`. */
export function PairField({ label, value, error, onChange }: Labelled) {
  const [rows = '', columns = ''] = value.split(',');
  return (
    <Field group label={`${label}: rows, columns`} error={error}>
      {(attributes) => (
        <div class="pair">
          <StepperInput
            attributes={attributes}
            label={`${label}, rows`}
            value={rows}
            onChange={(next) => onChange(`${next},${columns}`)}
          />
          <StepperInput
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

/** Each value with its label. */
type Choices = Labelled & { options: Record<string, string> };

export function Segmented({ options, value, onChange, ...field }: Choices) {
  return (
    <Field group {...field}>
      {({ id }) => (
        <div class="segmented">
          {Object.entries(options).map(([option, text]) => (
            <label key={option}>
              <input
                type="radio"
                name={id}
                checked={option === value}
                onChange={() => onChange(option)}
              />
              {text}
            </label>
          ))}
        </div>
      )}
    </Field>
  );
}

export function Select({ options, value, onChange, ...field }: Choices) {
  return (
    <Field {...field}>
      {(attributes) => (
        <select
          {...attributes}
          value={value}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {Object.entries(options).map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** A setting that is `on` or `off`. */
export function Toggle({ label, value, error, onChange }: Labelled) {
  return (
    <>
      <label class="toggle">
        <input
          type="checkbox"
          checked={value === 'on'}
          onChange={(event) => onChange(event.currentTarget.checked ? 'on' : 'off')}
        />
        {label}
      </label>
      <Message>{error}</Message>
    </>
  );
}

/** Options whose values are the names' positions. */
export function indexedOptions(items: { name: string }[]): Record<string, string> {
  return Object.fromEntries(items.map(({ name }, index) => [index, name]));
}
