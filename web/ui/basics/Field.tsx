import { type ComponentProps, type ReactNode, useId } from "react";
import "./Field.css";

interface Labelled {
  label: string;
  hint?: ReactNode;
}

export interface Choice<T> {
  value: T;
  label: string;
}

interface ChoiceProps<T> extends Labelled {
  value: T;
  choices: readonly Choice<T>[];
  onChange: (value: T) => void;
}

interface TextFieldProps extends Labelled, Omit<ComponentProps<"input">, "onChange"> {
  onChange: (value: string) => void;
  error?: string | null;
  /** A button that belongs beside the input. */
  action?: ReactNode;
}

export function TextField({ label, hint, error, action, onChange, ...input }: TextFieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="field-line">
        <input
          id={id}
          aria-invalid={error ? true : undefined}
          aria-describedby={error || hint ? `${id}-note` : undefined}
          onChange={(event) => onChange(event.target.value)}
          {...input}
        />
        {action}
      </div>
      {error ? (
        <p id={`${id}-note`} className="field-error" role="alert">
          {error}
        </p>
      ) : (
        <Hint id={id}>{hint}</Hint>
      )}
    </div>
  );
}

interface TextAreaProps extends Labelled, Omit<ComponentProps<"textarea">, "onChange"> {
  onChange: (value: string) => void;
}

export function TextArea({ label, hint, onChange, ...textarea }: TextAreaProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea
        id={id}
        rows={3}
        aria-describedby={hint ? `${id}-note` : undefined}
        onChange={(event) => onChange(event.target.value)}
        {...textarea}
      />
      <Hint id={id}>{hint}</Hint>
    </div>
  );
}

export function Select<T>({ label, hint, value, choices, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        aria-describedby={hint ? `${id}-note` : undefined}
        value={choices.findIndex((choice) => choice.value === value)}
        onChange={(event) => {
          const choice = choices[event.target.selectedIndex];
          if (choice) onChange(choice.value);
        }}
      >
        {choices.map((choice, index) => (
          <option key={String(choice.value)} value={index}>
            {choice.label}
          </option>
        ))}
      </select>
      <Hint id={id}>{hint}</Hint>
    </div>
  );
}

/** A few choices, all in sight. */
export function Segmented<T>({ label, hint, value, choices, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="segmented">
        {choices.map((choice) => (
          <label key={String(choice.value)}>
            <input type="radio" name={id} checked={choice.value === value} onChange={() => onChange(choice.value)} />
            {choice.label}
          </label>
        ))}
      </div>
      <Hint id={id}>{hint}</Hint>
    </fieldset>
  );
}

interface CheckboxProps extends Labelled {
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, onChange, ...input }: CheckboxProps) {
  const id = useId();
  return (
    <div className="checkbox">
      <input
        id={id}
        type="checkbox"
        aria-describedby={hint ? `${id}-note` : undefined}
        onChange={(event) => onChange(event.target.checked)}
        {...input}
      />
      <label htmlFor={id}>{label}</label>
      <Hint id={id}>{hint}</Hint>
    </div>
  );
}

function Hint({ id, children }: { id: string; children: ReactNode }) {
  if (!children) return null;
  return (
    <p id={`${id}-note`} className="muted small">
      {children}
    </p>
  );
}
