import { familyOf } from "@ui/boards/families";
import { statusLine } from "@ui/game/wording";
import type { Frame, Game } from "@wire";
import { hasForfeited, waitsFor } from "./standing";

interface Scene {
  game: Game;
  names: readonly string[];
  mine: readonly number[];
  /** The position in view, which may lag behind the game. */
  frame: Frame | undefined;
  /** How many moves have been revealed. */
  reached: number;
  browsing: boolean;
  /** A move that has yet to reach the server. */
  pending: string | null;
}

/** The heading of a game's page. It says "Your move" only over a board on which the viewer can make one. */
export function tableStatus({ game, names, mine, frame, reached, browsing, pending }: Scene): string {
  const { ruleset, remark, failure, ending, ended_by } = game;
  if (pending) return `Your move is on its way: ${familyOf(ruleset).describe(pending)}`;
  if (!frame) return "Setting the table…";
  if (browsing) {
    const place = `back at move ${frame.ply} of ${reached}`;
    return waitsFor(game, mine) ? `It is your turn. You are looking ${place}` : `Looking ${place}`;
  }

  const told = { ...frame, ruleset, names, remark, failure };
  const { turn } = frame;
  const isCurrent = frame.ply === game.moves.length;
  const isOwnTurn = !frame.result && turn !== null && mine.includes(turn);
  const isHandedOver = isOwnTurn && game.autoplay[turn] !== "off";
  const isPlayedOut = isOwnTurn && names.length > 2 && hasForfeited(game, turn);
  if (isHandedOver || isPlayedOut) return `The house moves for ${mine.length > 1 ? names[turn] : "you"}`;
  // A forfeit belongs to the latest position, and so does the viewer's say.
  if (!isCurrent) return statusLine(told);
  return statusLine({ ...told, mine, forfeits: game.forfeits, ending, ended_by });
}
