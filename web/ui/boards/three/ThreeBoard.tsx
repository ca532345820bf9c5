import type { ThreeState, ThreeStep } from "@wire";
import { useEffect, useRef } from "react";
import { Scroller } from "../../basics/Table";
import { classes } from "../../classes";
import { useKeys } from "../../useKeys";
import type { BoardProps } from "../family";
import { useRoving } from "../useRoving";
import { figure, signed } from "./numbers";
import "./ThreeBoard.css";

const MOVES = ["-1", "0", "+1"];

export function ThreeBoard({ state, names, legal, suggestion, pending, onMove }: BoardProps<ThreeState>) {
  const roving = useRoving(MOVES.length, MOVES.length, 1);
  const play = (move: string) => () => legal.includes(move) && onMove(move);
  useKeys({ "-": play("-1"), "0": play("0"), "+": play("+1"), "=": play("+1") });

  const talk = useRef<HTMLOListElement>(null);
  const said = state.steps.length;
  useEffect(() => {
    const scroller = talk.current?.parentElement;
    if (scroller && said > 0) scroller.scrollTop = scroller.scrollHeight;
  }, [said]);

  const start = state.steps[0]?.input ?? state.number;
  return (
    <div className="three-board">
      <Scroller label="The game so far">
        <ol ref={talk} className="plain-list">
          {start != null && (
            <li className="bubble seat-1">
              <bdi className="clip">{names[1]}</bdi>
              <span>starts with</span>
              <strong>{figure(start)}</strong>
            </li>
          )}
          {state.steps.map((step) => (
            <Bubble key={step.input} step={step} name={names[step.seat]} />
          ))}
        </ol>
      </Scroller>
      <p className={classes("three-number", (state.number ?? 0) > 1e9 && "long")}>
        <span className="visually-hidden">The number is </span>
        {state.number == null ? "…" : figure(state.number)}
      </p>
      <div className="three-choices" role="toolbar" aria-label="What to add">
        {MOVES.map((move, index) => (
          <button
            key={move}
            type="button"
            className={classes(move === suggestion && "suggested", move === pending && "pending")}
            data-move={move}
            aria-label={`Add ${signed(Number(move))}${move === suggestion ? ", suggested" : ""}`}
            aria-disabled={!legal.includes(move)}
            onClick={play(move)}
            {...roving.item(index)}
          >
            {signed(Number(move))}
          </button>
        ))}
      </div>
    </div>
  );
}

function Bubble({ step: { seat, input, action, output }, name }: { step: ThreeStep; name: string | undefined }) {
  const sum = `${figure(input)} ${action < 0 ? "−" : "+"} ${Math.abs(action)}`;
  return (
    <li className={`bubble seat-${seat}`}>
      <bdi className="clip">{name}</bdi>
      <span>
        adds <b>{signed(action)}</b>: {output == null ? `${sum} =` : `(${sum}) ÷ 3 =`}
      </span>
      <strong>{figure(output ?? input + action)}</strong>
      {output == null && <span>which 3 does not divide</span>}
    </li>
  );
}
