import { type ComponentProps, useState } from "react";
import { Button } from "./Button";
import { Confirm } from "./Dialog";

interface ConfirmButtonProps extends ComponentProps<typeof Button> {
  question: string;
  consequence: string;
  onConfirm: () => void;
  children: string;
}

/** A button for what cannot be undone, which asks first. */
export function ConfirmButton({ question, consequence, onConfirm, ...button }: ConfirmButtonProps) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setAsking(true)} />
      {asking && (
        <Confirm title={question} action={button.children} onConfirm={onConfirm} onClose={() => setAsking(false)}>
          {consequence}
        </Confirm>
      )}
    </>
  );
}
