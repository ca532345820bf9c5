import { useEffect, useEffectEvent, useState } from "react";
import { useSearchParams } from "react-router";

const PLAY_MS = 600;
/** Browsers limit how often the address may change, and a scrub would pass that. */
const SETTLE_MS = 300;

/** The place in a replay of `last` moves, kept in the address as `?ply=`. It begins at the end. */
export function useCursor(last: number) {
  const [params, setParams] = useSearchParams();
  const within = (ply: number) => Math.min(Math.max(Math.trunc(ply) || 0, 0), last);
  const [ply, setPly] = useState(() => within(Number(params.get("ply") ?? last)));
  const [wantsPlay, setWantsPlay] = useState(false);
  const playing = wantsPlay && ply < last;

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => setPly(ply + 1), PLAY_MS);
    return () => clearTimeout(timer);
  }, [playing, ply]);

  const remember = useEffectEvent((at: number) => {
    if (Number(params.get("ply") ?? last) !== at)
      setParams({ ...Object.fromEntries(params), ply: String(at) }, { replace: true });
  });
  useEffect(() => {
    const timer = setTimeout(() => remember(ply), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [ply]);

  return {
    ply,
    playing,
    seek(to: number) {
      setWantsPlay(false);
      setPly(within(to));
    },
    setPlaying(play: boolean) {
      if (play && ply === last) setPly(0);
      setWantsPlay(play);
    },
  };
}
