import { skipToken } from "@reduxjs/toolkit/query";
import type { Contest, Lobby } from "@wire";
import { useState } from "react";
import { reads } from "../store/reads";

/** One of a lobby's contests: the latest as the socket tells it, and any other as the server keeps it. */
export function useContest(lobby: Lobby, number: number) {
  const latest = lobby.contest?.number === number ? lobby.contest : undefined;
  const { currentData: kept, error, refetch } = reads.useContestQuery(latest ? skipToken : { lobby: lobby.id, number });

  // When a new start takes its place in the lobby, it stays in view until it has been read again.
  const [lastSeen, setLastSeen] = useState<Contest>();
  if (latest && latest !== lastSeen) setLastSeen(latest);
  const held = lastSeen?.number === number && !error ? lastSeen : undefined;
  return { data: latest ?? kept ?? held, error, refetch };
}
