import { Dialog } from "@ui/basics/Dialog";
import { Checkbox, Segmented, TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import { familyOf } from "@ui/boards/families";
import type { Family } from "@ui/boards/family";
import { scriptFacts, seatsTwo } from "@ui/game/scriptFacts";
import { BAD_START_NUMBER, readStartNumber } from "@ui/home/startNumber";
import { LEVELS } from "@ui/lobby/choices";
import { range } from "@ui/text";
import type { Level, Mark, ScriptInfo } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { type Terms, useOffered } from "../hooks/useRulesets";
import { hasAccount } from "../store/session";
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

const numbers = (from: number, to: number, shift = 0) =>
  range(to - from + 1).map((step) => ({ value: from + step, label: String(from + step + shift) }));

/** Until the server has said, a built-in game is taken to be for two. */
function opponentsFor(terms: Terms | undefined, hidden: boolean): Opponent[] {
  const isForTwo = !terms || seatsTwo(terms);
  const possible: Record<Opponent, boolean> = {
    house: terms?.most_seats !== 1,
    friend: true,
    stranger: isForTwo,
    shared: isForTwo && !hidden,
    solo: terms?.fewest_seats === 1,
  };
  return (Object.keys(OPPONENTS) as Opponent[]).filter((opponent) => possible[opponent]);
}

/** Every way to begin a game of one family, or of one script. */
export function PlayDialog({ game, onClose }: { game: Family | ScriptInfo; onClose: () => void }) {
  const script = "variants" in game ? undefined : game;
  const variants = "variants" in game ? game.variants.map(({ ruleset, label }) => ({ value: ruleset, label })) : [];
  const navigate = useNavigate();
  const me = useMe();
  const [ruleset, setRuleset] = useState("variants" in game ? game.variants[0].ruleset : game.name);
  const [opponent, setOpponent] = useState<Opponent>(script?.most_seats === 1 ? "solo" : "house");
  const fewestSeats = Math.max(script?.fewest_seats ?? 2, 2);
  const [seats, setSeats] = useState(fewestSeats);
  const [level, setLevel] = useState<Level>("medium");
  const [mark, setMark] = useState<Mark>("x");
  const [seat, setSeat] = useState(0);
  const [start, setStart] = useState("");
  const [rated, setRated] = useState(false);
  const family = familyOf(ruleset);
  const offered = useOffered();
  const terms = script ?? offered.termsOf(ruleset);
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
    if (opponent === "house") return playHouse(lobby, { level, opponents: seats - 1, seat });
    const alone = { level, opponents: 0, seat: 0 };
    return opponent === "solo"
      ? playHouse({ ...lobby, rated }, alone)
      : playHouse(lobby, alone, { shared_screen: true });
  };

  const resize = (players: number) => {
    setSeats(players);
    setSeat(Math.min(seat, players - 1));
  };

  const opponents = opponentsFor(terms, !!script?.hidden).map((value) => ({ value, label: OPPONENTS[value].label }));
  return (
    <Dialog title={game.title} onClose={onClose}>
      {script && (
        <div className="stack tight">
          <p className="muted small">{scriptFacts(script)}</p>
          {script.rules && <p className="verbatim small">{script.rules.trim()}</p>}
        </div>
      )}
      <Form action={OPPONENTS[opponent].action} onSubmit={async () => navigate(await begin())}>
        {variants.length > 1 && <Segmented label="Variant" value={ruleset} choices={variants} onChange={setRuleset} />}
        <Segmented label="Opponent" value={opponent} choices={opponents} onChange={setOpponent} />
        {opponent === "house" && <Segmented label="Level" value={level} choices={LEVELS} onChange={setLevel} />}
        {opponent === "house" && script && script.most_seats > fewestSeats && (
          <Segmented
            label="Players, you included"
            value={seats}
            choices={numbers(fewestSeats, script.most_seats)}
            onChange={resize}
          />
        )}
        {/* Any seat of a script may move first. */}
        {opponent === "house" && script && (
          <Segmented label="Your seat" value={seat} choices={numbers(0, seats - 1, 1)} onChange={setSeat} />
        )}
        {opponent === "house" && !script && (
          <Segmented label="First move" value={seat} choices={SEATS} onChange={setSeat} />
        )}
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
        {opponent === "solo" && terms?.ratable && (
          <Checkbox
            label="Play for the high scores"
            hint={hasAccount(me) ? "With no hints and no automatic moves." : "This takes an account."}
            disabled={!hasAccount(me)}
            checked={rated}
            onChange={setRated}
          />
        )}
      </Form>
    </Dialog>
  );
}
