import type { Absence, Game, Lobby } from "@wire";
import { useEffect, useState } from "react";
import { games } from "../net/commands";
import { useAppSelector } from "../store/store";

const ASK_AGAIN_MS = 10_000;

export interface TimedAbsence extends Pick<Absence, "seat" | "rule"> {
  /** When the wait for them is over, as a time of this machine. */
  deadline: number;
}

const NOBODY = { watchers: 0, absences: [] as TimedAbsence[] };

/** Who watches a game in play, and who is away from it. No view of the game tells either, so this asks. */
export function useCompany({ id, players, result }: Game, lobby: Lobby | undefined) {
  const [company, setCompany] = useState(NOBODY);
  const isOffline = useAppSelector((state) => state.live.connectionLost);
  const isWanted = !result && !isOffline;
  const isSeated = (member: string) => players.some((player) => player.id === member);
  const away = lobby?.players.flatMap((member) => (member.away && isSeated(member.id) ? member.id : [])).join() ?? "";

  // `away` is among the dependencies so that it asks at once when someone goes or comes back.
  useEffect(() => {
    if (!isWanted) return;
    let isLatest = true;
    const ask = async () => {
      if (document.hidden) return;
      const answer = await games.company(id).catch(() => null);
      if (!answer || !isLatest) return;
      const timed = ({ seat, rule, wait_ms }: Absence) =>
        wait_ms === null ? [] : { seat, rule, deadline: Date.now() + wait_ms };
      setCompany({ watchers: answer.watchers, absences: answer.absences.flatMap(timed) });
    };
    ask();
    const timer = setInterval(ask, ASK_AGAIN_MS);
    document.addEventListener("visibilitychange", ask);
    return () => {
      isLatest = false;
      clearInterval(timer);
      document.removeEventListener("visibilitychange", ask);
    };
  }, [id, isWanted, away]);

  return isWanted ? company : NOBODY;
}
