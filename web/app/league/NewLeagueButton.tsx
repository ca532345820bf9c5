import { Button } from "@ui/basics/Button";
import { Select, TextField } from "@ui/basics/Field";
import { FormDialog } from "@ui/basics/FormDialog";
import { Checklist } from "@ui/league/Checklist";
import { DeadlineField } from "@ui/league/DeadlineField";
import { HOUSE_OPPONENTS, OPPONENTS_WORDING } from "@ui/league/opponents";
import { SeatsField } from "@ui/league/SeatsField";
import type { League, Ruleset } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { useOffered } from "../hooks/useRulesets";
import { request } from "../net/http";
import { pagePath } from "./paths";

export function NewLeagueButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="primary" onClick={() => setOpen(true)}>
        New league
      </Button>
      {isOpen && <NewLeagueDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function NewLeagueDialog({ onClose }: { onClose: () => void }) {
  const navigate = useNavigate();
  const offered = useOffered();
  const [title, setTitle] = useState("");
  const [ruleset, setRuleset] = useState<Ruleset>("uttt");
  const [seats, setSeats] = useState<number | null>(null);
  const [deadline, setDeadline] = useState<number | null>(null);
  const [against, setAgainst] = useState(["house:easy"]);

  const chooseGame = (chosen: Ruleset) => {
    setRuleset(chosen);
    setSeats(null);
  };
  const create = async () => {
    if (!title.trim()) throw new Error("Give the league a title.");
    if (deadline !== null && deadline <= Date.now()) throw new Error("That deadline has passed. Choose a later one.");
    const wanted = { ruleset, title: title.trim(), seats, deadline_at: deadline, against };
    navigate(pagePath(await request<League>("POST", "leagues", wanted), "settings"));
  };
  return (
    <FormDialog title="New league" action="Make the league" onSubmit={create} onClose={onClose}>
      <TextField label="Title" required maxLength={80} autoComplete="off" value={title} onChange={setTitle} />
      <Select
        label="Game"
        hint="The game cannot be changed later, and a league cannot be deleted."
        value={ruleset}
        choices={offered.choices()}
        onChange={chooseGame}
      />
      <SeatsField allowed={offered.termsOf(ruleset)} value={seats} onChange={setSeats} />
      <DeadlineField value={deadline} onChange={setDeadline} />
      <Checklist {...OPPONENTS_WORDING} choices={HOUSE_OPPONENTS} value={against} onChange={setAgainst} />
    </FormDialog>
  );
}
