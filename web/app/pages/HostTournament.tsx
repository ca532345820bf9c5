import { Button } from "@ui/basics/Button";
import { Dialog } from "@ui/basics/Dialog";
import { Checkbox, Segmented, Select, TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import { seatsTwo } from "@ui/game/scriptFacts";
import { FORMAT_NAMES } from "@ui/lobby/choices";
import type { Format, Ruleset } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { createMatch } from "../home/begin";
import { useOffered } from "../hooks/useRulesets";

const FORMATS = (Object.keys(FORMAT_NAMES) as Format[]).map((value) => ({ value, label: FORMAT_NAMES[value] }));
const FORMAT_HINTS: Record<Format, string> = {
  "round-robin": "Everyone meets everyone. The fairest, and the longest.",
  "double-elimination": "A second loss puts a player out. It ends in a final.",
  swiss: "A few rounds between players on equal points. Nobody is put out.",
};

export function HostTournament() {
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);
  const [title, setTitle] = useState("");
  const [ruleset, setRuleset] = useState<Ruleset>("uttt");
  const [format, setFormat] = useState<Format>("round-robin");
  const [listed, setListed] = useState(false);
  const games = useOffered().choices(seatsTwo);
  return (
    <>
      <Button variant="primary" onClick={() => setOpen(true)}>
        Host a tournament
      </Button>
      {open && (
        <Dialog title="Host a tournament" onClose={() => setOpen(false)}>
          <Form
            action="Open the lobby"
            onSubmit={async () => navigate(await createMatch({ ruleset, title, format, listed, games: 2 }))}
          >
            <TextField label="Title" maxLength={80} value={title} onChange={setTitle} />
            <Select label="Game" value={ruleset} choices={games} onChange={setRuleset} />
            <Segmented
              label="Format"
              hint={FORMAT_HINTS[format]}
              value={format}
              choices={FORMATS}
              onChange={setFormat}
            />
            <Checkbox
              label="Listed"
              hint="Anyone can find it and watch. Joining takes the code."
              checked={listed}
              onChange={setListed}
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}
