import { Checkbox, type Choice } from "../basics/Field";
import "./Checklist.css";

interface ChecklistProps<T> {
  label: string;
  hint: string;
  choices: readonly Choice<T>[];
  value: readonly T[];
  onChange: (value: T[]) => void;
}

/** Any number of the choices. */
export function Checklist<T extends string>({ label, hint, choices, value, onChange }: ChecklistProps<T>) {
  const box = (choice: Choice<T>) => (
    <Checkbox
      key={choice.value}
      label={choice.label}
      checked={value.includes(choice.value)}
      onChange={(checked) => onChange(checked ? [...value, choice.value] : value.filter((it) => it !== choice.value))}
    />
  );
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="checklist">{choices.map(box)}</div>
      <p className="muted small">{hint}</p>
    </fieldset>
  );
}
