import type { Frame, Game } from "@wire";
import { useEffect, useEffectEvent, useState } from "react";
import { games } from "../net/commands";
import { sameRules } from "../net/scripts";

const STEP_MS = 420;
const QUICKEST_STEP_MS = 30;

/** How long to show one position, so that a backlog of moves clears in about `budgetMs`. */
const stepTime = (backlog: number, budgetMs: number) =>
  Math.max(QUICKEST_STEP_MS, Math.min(STEP_MS, budgetMs / backlog));

/** How many moves two lines begin with in common. */
function sharedLength(one: readonly string[], other: readonly string[]): number {
  const parting = one.findIndex((move, ply) => move !== other[ply]);
  return parting < 0 ? one.length : parting;
}

/** Whether a game has secrets, and through which seat's eyes its positions are then drawn. */
interface Sight {
  hidden?: boolean;
  seat?: number;
}

/**
 * The position to show. It follows the game a move at a time, at a pace that a person can watch however fast
 * the moves were made, until the viewer seeks an earlier one. The server supplies the positions in between.
 */
export function usePlayback(game: Game, fromStart: boolean, budgetMs: number, { hidden, seat }: Sight = {}) {
  const last = game.moves.length;
  // The moves that this viewer knows do not say enough to rebuild any earlier position.
  const isSealed = !!hidden && !game.result;
  const [reached, setReached] = useState(fromStart ? 0 : last);
  const [sought, setSought] = useState<number | null>(null);
  const [frames, setFrames] = useState<Record<number, Frame>>({});
  const [steppedAt, setSteppedAt] = useState(() => (fromStart ? Date.now() : 0));
  const [line, setLine] = useState({ moves: game.moves, undos: 0 });
  const kept = sharedLength(line.moves, game.moves);
  const isUndone = kept < line.moves.length;
  if (isUndone || last > kept) setLine({ moves: game.moves, undos: line.undos + Number(isUndone) });
  if (isUndone) {
    // What was known past the undone move belongs to a line that is no more.
    setFrames(Object.fromEntries(Object.entries(frames).filter(([ply]) => Number(ply) <= kept)));
    setReached(last);
    setSought(null);
  }
  if (isSealed && reached !== last) setReached(last);
  const ply = isSealed ? last : (sought ?? reached);

  const { turn, legal, state, result, picture, scores } = game;
  const latest: Frame = { ply: last, turn, legal, state, result, picture, scores };
  if (!frames[last] && !isUndone) setFrames({ ...frames, [last]: latest });
  const frame = ply === last ? latest : frames[ply];
  const needed = isSealed ? [] : [ply, Math.min(reached + 1, last)];
  const missing = needed.find((wanted) => wanted < last && !frames[wanted]);

  const undosSoFar = useEffectEvent(() => line.undos);
  const load = useEffectEvent(async (from: number) => {
    const { undos } = line;
    try {
      const loaded = await games.frames({
        ...sameRules(game),
        seats: game.players.length,
        moves: game.moves,
        from,
        seat: hidden ? seat : undefined,
      });
      if (undos !== undosSoFar()) return;
      setFrames((known) => ({ ...known, ...Object.fromEntries(loaded.frames.map((it) => [it.ply, it])) }));
    } catch {
      // The game as it stands matters more than the way there.
      setSought(null);
      setReached(last);
    }
  });
  useEffect(() => {
    if (missing !== undefined) load(missing);
  }, [missing]);

  const mayStep = reached < last && missing === undefined;
  // A position that waits for chance is passed over, so that a roll and its dice are one step.
  let next = reached + 1;
  while (next < last && frames[next]?.turn === null) next++;
  const pause = stepTime(last - reached, budgetMs);
  useEffect(() => {
    if (!mayStep) return;
    const step = () => {
      setSteppedAt(Date.now());
      setReached(next);
    };
    const timer = setTimeout(step, Math.max(steppedAt + pause - Date.now(), 0));
    return () => clearTimeout(timer);
  }, [mayStep, next, steppedAt, pause]);

  // While a position is on its way, the one before stays in view.
  const [shown, setShown] = useState(frame);
  if (frame && (isUndone || frame.ply !== shown?.ply)) setShown(frame);

  return {
    frame: frame ?? shown,
    /** How many moves have been revealed. */
    reached,
    browsing: sought !== null,
    /** No earlier position can be shown until the game is over. */
    isSealed,
    seek: (to: number) => setSought(isSealed || to >= reached ? null : Math.max(to, 0)),
    catchUp: () => {
      setSought(null);
      setReached(last);
    },
    /** Lets the viewer's own move show without the usual pause. */
    hurry: () => setSteppedAt(0),
  };
}
