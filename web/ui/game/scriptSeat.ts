import type { Frame } from "@wire";
import { usesSeatColors } from "../boards/script/picture";
import { areWorthTelling, pointsText } from "../boards/script/scores";
import type { SeatView } from "./SeatList";

/** Adds to a seat what a scripted game needs: its colour, the number by which the script calls it, and its score. */
export function scriptSeat(
  view: SeatView,
  seat: number,
  frame: Pick<Frame, "picture" | "scores"> | undefined,
): SeatView {
  const colored = usesSeatColors(frame?.picture);
  const scores = frame?.scores;
  const points = areWorthTelling(scores) && pointsText(scores[seat] ?? 0);
  return { ...view, colored, notes: [colored && `Seat ${seat + 1}`, ...view.notes, points] };
}
