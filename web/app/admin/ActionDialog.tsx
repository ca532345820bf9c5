import { Button } from "@ui/basics/Button";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { Dialog } from "@ui/basics/Dialog";
import { Select, TextField } from "@ui/basics/Field";
import { FormDialog } from "@ui/basics/FormDialog";
import { useState } from "react";
import type { Action, SecretLink } from "./action";

interface ActionDialogProps {
  action: Action;
  onConfirm: (typed: string) => Promise<unknown>;
  onClose: () => void;
}

export function ActionDialog({ action, onConfirm, onClose }: ActionDialogProps) {
  const [typed, setTyped] = useState(action.initial ?? "");
  return (
    <FormDialog
      title={action.question}
      action={action.label}
      variant={action.isHarsh ? "danger" : "primary"}
      onSubmit={() => onConfirm(typed.trim())}
      onClose={onClose}
    >
      <p className="verbatim">{action.consequence}</p>
      {action.field && <TextField {...action.field} autoComplete="off" value={typed} onChange={setTyped} />}
      {action.menu && <Select {...action.menu} value={typed} onChange={setTyped} />}
    </FormDialog>
  );
}

export function SecretLinkDialog({ link, onClose }: { link: SecretLink; onClose: () => void }) {
  return (
    <Dialog title={link.title} onClose={onClose}>
      <p>Copy it now, since it cannot be shown again.</p>
      <CodeBlock label={link.what ?? "the link"}>{link.url}</CodeBlock>
      <p className="muted">{link.advice}</p>
      <div className="row dialog-answers">
        <Button onClick={onClose}>Done</Button>
      </div>
    </Dialog>
  );
}
