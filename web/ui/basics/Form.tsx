import { type ReactNode, type SubmitEvent, useState } from "react";
import { Button } from "./Button";
import { Notice } from "./Feedback";

interface FormProps {
  /** The words on its button, which also name the form. */
  action: string;
  variant?: "primary" | "plain" | "danger";
  /** The message of whatever it throws is shown above the button. */
  onSubmit: () => Promise<unknown>;
  children?: ReactNode;
}

export function Form({ action, variant = "primary", onSubmit, children }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setError(null);
    try {
      await onSubmit();
    } catch (cause) {
      setError(cause instanceof Error ? cause.message : "That did not work. Try again.");
    }
    setBusy(false);
  };
  return (
    <form className="stack" aria-label={action} onSubmit={submit}>
      {children}
      {error && <Notice tone="bad">{error}</Notice>}
      <div className="row">
        <Button type="submit" variant={variant} busy={busy}>
          {action}
        </Button>
      </div>
    </form>
  );
}
