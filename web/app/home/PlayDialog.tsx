import { Dialog } from "@ui/basics/Dialog";
import { Checkbox, Segmented, TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import type { Family } from "@ui/boards/family";
import { BAD_START_NUMBER, readStartNumber } from "@ui/home/startNumber";
import { LEVELS } from "@ui/lobby/choices";
import type { Level, Mark } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { reads } from "../store/reads";
import { useMe } from "../store/store";
import { createMatch, playHouse, seekStranger } from "./begin";
import { RatedChoice, useRatedChoice } from "./RatedChoice";

const OPPONENTS = {
  house: { label: "The house", action: "Play the house" },
  friend: { label: "A friend or bot", action: "Create match" },
  stranger: { label: "A stranger", action: "Find a stranger" },
  shared: { label: "Shared screen", action: "Start on this screen" },
  solo: { label: "Solo", action: "Play solo" },
};
type Opponent = keyof typeof OPPONENTS;

const MARKS = [
  { value: "x", label: "X" },
  { value: "o", label: "O" },
] as const;
const SEATS = [
  { value: 0, label: "You" },
  { value: 1, label: "The house" },
];

/** Every way to begin a game of one family. */
export function PlayDialog({ family, onClose }: { family: Family; onClose: () => void }) {
  const navigate = useNavigate();
  const me = useMe();
  const [ruleset, setRuleset] = useState(family.variants[0].ruleset);
  const [opponent, setOpponent] = useState<Opponent>("house");
  const [level, setLevel] = useState<Level>("medium");
  const [mark, setMark] = useState<Mark>("x");
  const [seat, setSeat] = useState(0);
  const [start, setStart] = useState("");
  const [rated, setRated] = useState(false);
  const info = reads.useServerQuery().data?.rulesets.find(({ name }) => name === ruleset);
  const quickMatch = useRatedChoice(ruleset);

  const chosenOpening = () => {
    if (!family.opening || !start.trim()) return [];
    const number = readStartNumber(start);
    if (!number) throw new Error(BAD_START_NUMBER);
    return [family.opening.entry(number)];
  };
  const begin = () => {
    if (opponent === "stranger") return seekStranger(ruleset, quickMatch.rated);
    const opening = chosenOpening();
    const lobby = { ruleset, opening, mark: family.marked && opponent !== "shared" ? mark : null };
    if (opponent === "friend") return createMatch(lobby);
    if (opponent === "house") return playHouse(lobby, { level, opponents: 1, seat });
    const alone = { level, opponents: 0, seat: 0 };
    return opponent === "solo"
      ? playHouse({ ...lobby, rated }, alone)
      : playHouse(lobby, alone, { shared_screen: true });
  };

  const opponents = (Object.keys(OPPONENTS) as Opponent[])
    .filter((value) => value !== "solo" || info?.fewest_seats === 1)
    .map((value) => ({ value, label: OPPONENTS[value].label }));
  const variants = family.variants.map(({ ruleset, label }) => ({ value: ruleset, label }));
  return (
    <Dialog title={family.title} onClose={onClose}>
      <Form action={OPPONENTS[opponent].action} onSubmit={async () => navigate(await begin())}>
        {variants.length > 1 && <Segmented label="Variant" value={ruleset} choices={variants} onChange={setRuleset} />}
        <Segmented label="Opponent" value={opponent} choices={opponents} onChange={setOpponent} />
        {opponent === "house" && <Segmented label="Level" value={level} choices={LEVELS} onChange={setLevel} />}
        {opponent === "house" && <Segmented label="First move" value={seat} choices={SEATS} onChange={setSeat} />}
        {family.marked && (opponent === "house" || opponent === "friend") && (
          <Segmented<Mark> label="Your mark" value={mark} choices={MARKS} onChange={setMark} />
        )}
        {opponent === "stranger" && (
          <p className="muted small">
            Strangers get a fair start: neither chooses it, and a coin decides who moves first.
          </p>
        )}
        {opponent === "stranger" && <RatedChoice {...quickMatch} />}
        {family.opening && opponent !== "stranger" && (
          <TextField
            label={family.opening.label}
            placeholder="Random"
            hint="Choosing one makes the game practice, which your record leaves out."
            inputMode="numeric"
            value={start}
            onChange={setStart}
          />
        )}
        {opponent === "solo" && (
          <Checkbox
            label="Play for the high scores"
            hint={me?.email ? "With no hints and no automatic moves." : "This takes an account."}
            disabled={!me?.email}
            checked={rated}
            onChange={setRated}
          />
        )}
      </Form>
    </Dialog>
  );
}
