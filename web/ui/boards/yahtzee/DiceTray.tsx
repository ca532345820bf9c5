import type { YahtzeeState } from "@wire";
import { type Ref, useImperativeHandle, useState } from "react";
import { Button } from "../../basics/Button";
import { classes } from "../../classes";
import { count, range } from "../../text";
import { useKeys } from "../../useKeys";
import type { BoardProps } from "../family";
import { useRoving } from "../useRoving";
import { thrownDice } from "./boxes";
import { Die } from "./Die";
import "./DiceTray.css";

const DICE = range(5);

export function DiceTray(props: BoardProps<YahtzeeState> & { ref?: Ref<{ focus: () => void }> }) {
  const { state, moves, legal, suggestion, onMove } = props;
  const ply = moves.length;
  const roving = useRoving(DICE.length + 1, DICE.length + 1);
  useImperativeHandle(props.ref, () => ({ focus: () => roving.focus(0) }));

  // Dice that sat out the last throw stay held, which also shows watchers what the mover kept.
  const lastThrown = thrownDice(moves.at(-1)) ?? thrownDice(moves.at(-2)) ?? DICE;
  const [picked, setPicked] = useState<{ ply: number; loose: number[] } | null>(null);
  const loose = picked?.ply === ply ? picked.loose : lastThrown;
  const mayHold = legal.some(thrownDice);
  const move = `roll ${loose.join(",")}`;
  const advised = thrownDice(suggestion);

  const toggle = (die: number) => () => {
    if (mayHold) setPicked({ ply, loose: DICE.filter((other) => loose.includes(other) !== (other === die)) });
  };
  const roll = () => legal.includes(move) && onMove(move);
  useKeys({ r: roll, ...Object.fromEntries(DICE.map((die) => [die + 1, toggle(die)])) });

  return (
    <div className="dice-tray" role="toolbar" aria-label="Dice">
      {DICE.map((die) => {
        const face = state.dice?.[die] ?? 0;
        const held = face > 0 && !loose.includes(die);
        const advice = advised && !advised.includes(die);
        return (
          <button
            key={die}
            type="button"
            className={classes("die-button", advice && "suggested")}
            aria-label={`Hold die ${die + 1}, showing ${face || "nothing"}${advice ? ", suggested" : ""}`}
            aria-pressed={held}
            aria-disabled={!mayHold}
            onClick={toggle(die)}
            {...roving.item(die)}
          >
            <svg
              key={ply}
              className={classes(lastThrown.includes(die) && "thrown")}
              aria-hidden="true"
              viewBox="-20 -20 40 40"
            >
              <Die face={face} held={held} />
            </svg>
            <span>{held ? "Held" : mayHold && <kbd>{die + 1}</kbd>}</span>
          </button>
        );
      })}
      <div className="dice-roll">
        <Button
          variant="primary"
          busy={!!thrownDice(props.pending)}
          disabled={!legal.includes(move)}
          onClick={roll}
          {...roving.item(DICE.length)}
        >
          {mayHold && loose.length > 0 ? `Roll ${count(loose.length, "die", "dice")}` : "Roll"}
        </Button>
        <span className="muted small">
          Round {state.round} of 13 · {count(state.rolls_left, "roll")} left
        </span>
      </div>
    </div>
  );
}
