import { useState } from "react";
import { TextField } from "../basics/Field";
import { fromLocalInput, toLocalInput, zoneHint } from "./times";

interface DeadlineFieldProps {
  value: number | null;
  onChange: (time: number | null) => void;
}

export function DeadlineField({ value, onChange }: DeadlineFieldProps) {
  // A half-typed date is no time yet, and must not be wiped.
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <TextField
      label="Deadline"
      hint={`${zoneHint()} Leave it empty for a ladder with no end.`}
      type="datetime-local"
      max="9999-12-31T23:59"
      value={typed ?? toLocalInput(value)}
      onChange={(text) => {
        setTyped(text);
        onChange(fromLocalInput(text));
      }}
    />
  );
}
