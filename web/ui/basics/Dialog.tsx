import { type ReactNode, type SyntheticEvent, useId, useLayoutEffect, useRef } from "react";
import { Button } from "./Button";
import { swallowSecondTap, type Tap } from "./secondTap";
import "./Dialog.css";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. Focus starts on the first control of its content. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  const lastTap = useRef<Tap>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => {
      // Closing it before it leaves the page hands focus back to whatever opened it.
      dialog?.close();
      if (lastTap.current) swallowSecondTap(lastTap.current);
    };
  }, []);
  // React hands a dialog's Escape on to any dialog around it, which should stay open.
  const cancel = (event: SyntheticEvent) => event.target === ref.current && onClose();
  const noteTap = (tap: Tap) => {
    lastTap.current = tap;
  };
  return (
    <dialog ref={ref} className="dialog" aria-labelledby={id} onCancel={cancel} onClickCapture={noteTap}>
      <div className="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
      <Button className="dialog-close" variant="quiet" icon="close" aria-label="Close" onClick={onClose} />
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The words on the button that goes ahead. */
  action: string;
  onConfirm: () => void;
}

export function Confirm({ action, onConfirm, children, ...dialog }: ConfirmProps) {
  const confirm = () => {
    dialog.onClose();
    onConfirm();
  };
  return (
    <Dialog {...dialog}>
      <p>{children}</p>
      <div className="row dialog-answers">
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button variant="danger" onClick={confirm}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
