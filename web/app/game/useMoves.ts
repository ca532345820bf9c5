import type { Game } from "@wire";
import { useEffect, useState } from "react";
import { useSingleAction } from "../hooks/useSingleAction";
import { games } from "../net/commands";
import { failureOf, Refusal } from "../net/http";
import { useAppSelector } from "../store/store";
import { showAnswer } from "./showAnswer";

/** Most moves are answered sooner than this, and to say that those are on their way would only flicker. */
const SLOW_MS = 250;

const TOO_LATE = "The game had gone on before your move arrived, so it was not made.";

/** Sends the viewer's moves, from whichever board: one at a time, and one for a double tap. */
export function useMoves(game: Pick<Game, "id" | "moves" | "result">) {
  const { run, busy } = useSingleAction();
  const [sent, setSent] = useState<{ ply: number; move: string; isSlow: boolean } | null>(null);
  const isOffline = useAppSelector((state) => state.live.connectionLost) || !navigator.onLine;
  const ply = game.moves.length;

  useEffect(() => {
    if (!sent || sent.isSlow) return;
    const timer = setTimeout(() => setSent((latest) => latest && { ...latest, isSlow: true }), SLOW_MS);
    return () => clearTimeout(timer);
  }, [sent]);

  const deliver = async (move: string) => {
    setSent({ ply, move, isSlow: isOffline });
    try {
      await showAnswer(() => games.move(game.id, { ply, move }));
    } catch (cause) {
      throw failureOf(cause).code === "stale_move" ? new Refusal("stale_move", TOO_LATE) : cause;
    } finally {
      setSent(null);
    }
  };

  // The socket may show the move before its answer comes.
  const isOnItsWay = sent?.isSlow && sent.ply === ply && !game.result;
  return {
    send: (move: string) => run(() => deliver(move)),
    /** No move would be sent just now. */
    busy,
    /** A move that has yet to reach the server. */
    pending: isOnItsWay ? sent.move : null,
    /** That move waits for the connection. */
    isHeldUp: !!isOnItsWay && isOffline,
  };
}
