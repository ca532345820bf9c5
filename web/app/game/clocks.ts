import type { ClockProps } from "@ui/game/Clock";
import type { Settings } from "@wire";
import type { LiveGame } from "../store/live";

type Clocked = Pick<LiveGame, "clock" | "time_left_ms" | "turn" | "result" | "players" | "forfeits" | "receivedAt">;

/** A clock is low in the last part of its time, but never for longer than these. */
const LONGEST_WARNING_MS = { total: 30_000, move: 10_000 };

/** A seat's clock, if it has one. `settings` are those of the game's contest, once they are known. */
export function clockOf(game: Clocked, seat: number, settings: Settings | undefined): ClockProps | undefined {
  const player = game.players[seat];
  // The house never loses on time.
  if (!player || player.house) return undefined;
  const isOut = !!game.result || game.forfeits.some((forfeit) => forfeit.seat === seat);
  const running = !isOut && seat === game.turn ? game.clock : null;
  const deadline = running ? game.receivedAt + running.remaining_ms : undefined;

  const left = game.time_left_ms?.[seat];
  if (left !== undefined) {
    const lowMs = Math.min(LONGEST_WARNING_MS.total, (settings?.total_time_ms ?? left) / 4);
    return { ms: left, deadline, total: true, lowMs: isOut ? 0 : lowMs };
  }

  const allowed = player.kind === "bot" ? settings?.bot_move_time_ms : settings?.move_time_ms;
  const ms = running?.move_time_ms ?? allowed;
  if (isOut || !ms) return undefined;
  return { ms, deadline, lowMs: Math.min(LONGEST_WARNING_MS.move, ms / 3) };
}
