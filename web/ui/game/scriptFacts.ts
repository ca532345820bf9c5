import type { ScriptInfo } from "@wire";
import { count } from "../text";

export type SeatRange = Pick<ScriptInfo, "fewest_seats" | "most_seats">;

/** Tournaments, quick matches and shared screens all take games of two. */
export const seatsTwo = ({ fewest_seats, most_seats }: SeatRange) => fewest_seats <= 2 && most_seats >= 2;

/** "2 players", "2 to 6 players". */
export function seatsText({ fewest_seats, most_seats }: SeatRange): string {
  return `${fewest_seats < most_seats ? `${fewest_seats} to ` : ""}${count(most_seats, "player")}`;
}

/** "2 to 6 players · secrets · luck". */
export function scriptFacts(script: ScriptInfo): string {
  return [seatsText(script), script.hidden && "secrets", script.chance && "luck"].filter(Boolean).join(" · ");
}
