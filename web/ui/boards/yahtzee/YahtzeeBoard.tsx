import type { YahtzeeState } from "@wire";
import { useEffect, useRef, useState } from "react";
import { Confirm } from "../../basics/Dialog";
import type { BoardProps } from "../family";
import { boxName, isFull } from "./boxes";
import { DiceTray } from "./DiceTray";
import { Scorecard } from "./Scorecard";

export function YahtzeeBoard(props: BoardProps<YahtzeeState>) {
  const ply = props.moves.length;
  const [zero, setZero] = useState<{ box: string; ply: number } | null>(null);
  const tray = useRef<{ focus: () => void }>(null);

  // A filled box loses its button, so the keyboard goes back to the dice.
  const [scored, setScored] = useState(0);
  useEffect(() => {
    if (scored > 0) tray.current?.focus();
  }, [scored]);

  const score = (box: string) => {
    setScored(scored + 1);
    props.onMove(`score ${box}`);
  };

  const over = props.over || props.state.cards.every(isFull);
  return (
    <div className="stack tight">
      {!over && <DiceTray {...props} ref={tray} />}
      <Scorecard {...props} onScore={(box) => (props.state.options[box] ? score(box) : setZero({ box, ply }))} />
      {zero?.ply === ply && (
        <Confirm
          title={`Take a zero in ${boxName(zero.box)}?`}
          action="Score zero"
          onConfirm={() => score(zero.box)}
          onClose={() => setZero(null)}
        >
          These dice score nothing there, and a box cannot be used again.
        </Confirm>
      )}
    </div>
  );
}
