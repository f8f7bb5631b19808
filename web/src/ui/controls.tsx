import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import type { Binding } from '../state/experiment';

export interface ControlAttributes {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby'?: string;
}

interface FieldProps extends Pick<Binding, 'label' | 'faultId'> {
  /** Takes a whole row. */
  wide?: boolean;
  /** Holds several inputs, each with a label of its own. */
  group?: boolean;
  children(attributes: ControlAttributes): ComponentChildren;
}

/** Marks a control as the cause of the message with this id, if there is one. */
export function faultAttributes(faultId: string | undefined) {
  return { 'aria-invalid': faultId !== undefined, 'aria-describedby': faultId };
}

export function Field({ label, faultId, wide, group, children }: FieldProps) {
  const id = useId();
  return (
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
      {children({ id, ...faultAttributes(faultId) })}
    </div>
  );
}

/** The button is disabled while there is nothing to `run`. */
type TextFieldProps = Binding & { action: { label: string; run?(): void } };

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
          <button class="button" disabled={!action.run} onClick={action.run}>
            {action.label}
          </button>
        </div>
      )}
    </Field>
  );
}

/** Each value with its label. */
type Choices = Binding & { options: Record<string, string> };

export function Segmented({ options, value, onChange, ...field }: Choices) {
  return (
    <Field group {...field}>
      {({ id, ...fault }) => (
        <div class="segmented">
          {Object.entries(options).map(([option, text]) => (
            <label key={option}>
              <input
                {...fault}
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
export function Toggle({ label, value, faultId, onChange }: Binding) {
  return (
    <label class="toggle">
      <input
        {...faultAttributes(faultId)}
        type="checkbox"
        checked={value === 'on'}
        onChange={(event) => onChange(event.currentTarget.checked ? 'on' : 'off')}
      />
      {label}
    </label>
  );
}
