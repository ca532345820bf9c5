import { Select, TextField } from "@ui/basics/Field";
import { FormDialog } from "@ui/basics/FormDialog";
import { useState } from "react";
import { request } from "../net/http";
import { toasted } from "../store/messages";
import { useAppDispatch } from "../store/store";
import type { Target } from "./targets";

const THANKS = "Thank you. The administrators will see your report.";

export function ReportDialog({ targets, onClose }: { targets: readonly Target[]; onClose: () => void }) {
  const dispatch = useAppDispatch();
  const [place, setPlace] = useState(0);
  const [reason, setReason] = useState("");
  const target = targets[place];
  const choices = targets.map(({ label }, value) => ({ value, label }));
  const send = async () => {
    await request("POST", "reports", { player: target?.player, lobby: target?.lobby, reason });
    dispatch(toasted({ tone: "info", text: THANKS }));
    onClose();
  };
  return (
    <FormDialog title="Report to the administrators" action="Send the report" onSubmit={send} onClose={onClose}>
      {targets.length > 1 ? (
        <Select label="What to report" value={place} choices={choices} onChange={setPlace} />
      ) : (
        <strong className="verbatim">{target?.label}</strong>
      )}
      <TextField
        label="What is wrong with it?"
        hint="You can leave this empty. Only administrators read it."
        maxLength={300}
        autoComplete="off"
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
