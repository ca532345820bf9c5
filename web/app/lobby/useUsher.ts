import type { Lobby } from "@wire";
import { useEffect, useEffectEvent, useState } from "react";
import { useNavigate } from "react-router";
import { lobbies } from "../net/commands";
import { premiered, visited } from "../store/live";
import { useAppDispatch, useAppSelector, useMe } from "../store/store";
import { contestPath, gameOf, isLive, isTournament } from "./contest";

interface Ushering {
  enabled?: boolean;
  /** Lead only to a game that the viewer has to play. */
  ownOnly?: boolean;
  /** Also lead to a match or tournament that was under way before this page opened. */
  toRunning?: boolean;
  /** Time to read what is on the page first. */
  delayMs?: number;
}

/** Carries the viewer to their own game, or to what the host has started. Each only once, so that Back works. */
export function useUsher(
  lobby: Lobby | undefined,
  { enabled = true, ownOnly = false, toRunning = false, delayMs = 0 }: Ushering,
) {
  const navigate = useNavigate();
  const dispatch = useAppDispatch();
  const seen = useAppSelector((state) => state.live.visited);
  const contest = lobby?.contest ?? null;
  const own = gameOf(contest, useMe()?.id);

  const [startsAtFirst, setStartsAtFirst] = useState<number>();
  if (lobby && startsAtFirst === undefined) setStartsAtFirst(contest?.number ?? 0);
  const fresh = !!contest && startsAtFirst !== undefined && contest.number > startsAtFirst;

  const match = isTournament(contest) ? undefined : contest?.matches.at(-1);
  const open =
    lobby && contest && !ownOnly && (fresh || (toRunning && isLive(contest))) && (isTournament(contest) || match?.game);
  const target =
    [own, open && contestPath(lobby.id, contest.number)].find((key) => enabled && key && !seen[key]) || null;

  const pathTo = useEffectEvent(async (key: string) => {
    if (key === own) return `/game/${own}`;
    if (!match) return key;
    if (!fresh) return `/game/${match.game}`;
    // Fast bots may be several games in by now.
    const first = (await lobbies.match(match.id).catch(() => null))?.games[0]?.id ?? match.game;
    dispatch(premiered(first));
    return `/game/${first}`;
  });

  useEffect(() => {
    if (!target) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const path = await pathTo(target);
      if (!wanted) return;
      navigate(path);
    }, delayMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [target, delayMs, navigate]);
}

/** Notes that the viewer has been to a game or a contest. */
export function useVisit(key: string | false | undefined) {
  const dispatch = useAppDispatch();
  useEffect(() => {
    if (key) dispatch(visited(key));
  }, [key, dispatch]);
}
