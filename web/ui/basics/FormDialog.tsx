import { type ReactNode, type SubmitEvent, useRef, useState } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Notice } from "./Feedback";

/** The dialog's buttons ignore the pointer at first. This does the same for a second press of Enter. */
const SETTLING_MS = 400;

interface FormDialogProps {
  title: string;
  /** The words on the button that goes ahead. */
  action: string;
  variant?: "primary" | "danger";
  /** If it throws, the dialog shows the message and keeps what was typed. Otherwise its owner takes it away. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before a request, and stays for its answer. It sends one request however often it is tapped. */
export function FormDialog({ action, variant = "primary", onSubmit, children, ...dialog }: FormDialogProps) {
  const [openedAt] = useState(() => performance.now());
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  // Both taps may come before the next render.
  const isSent = useRef(false);
  // An Enter that follows typing is meant, however soon it comes.
  const hasTyped = useRef(false);
  const noteTyping = () => {
    hasTyped.current = true;
  };

  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const isSettling = !hasTyped.current && performance.now() - openedAt < SETTLING_MS;
    if (isSent.current || isSettling) return;
    isSent.current = true;
    setBusy(true);
    setRefusal(null);
    try {
      await onSubmit();
    } catch (cause) {
      setRefusal(cause instanceof Error ? cause.message : "That did not work. Try again.");
      setBusy(false);
      isSent.current = false;
    }
  };
  return (
    <Dialog {...dialog}>
      <form className="stack" onInput={noteTyping} onSubmit={submit}>
        {children}
        {refusal && (
          <Notice tone="bad">
            <span className="verbatim">{refusal}</span>
          </Notice>
        )}
        <div className="row dialog-answers">
          {/* A request that has been sent cannot be called back. */}
          <Button disabled={busy} onClick={dialog.onClose}>
            Cancel
          </Button>
          <Button type="submit" variant={variant} busy={busy}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
