import { skipToken } from "@reduxjs/toolkit/query";
import { useState } from "react";
import { leagueReads } from "./reads";
import { QUICK_POLL_MS, USUAL_POLL_MS, usePolling } from "./usePolling";

/** A team with its entries, kept fresh, and fresher while one of them is being checked. */
export function useTeam(code: string, id: string | null | undefined) {
  const [wasChecking, setChecking] = useState(false);
  const polling = usePolling(wasChecking ? QUICK_POLL_MS : USUAL_POLL_MS);
  const { currentData: data, error, refetch } = leagueReads.useTeamQuery(id ? { code, id } : skipToken, polling);
  const isChecking = !!data?.entries.some(({ state }) => state === "queued");
  if (isChecking !== wasChecking) setChecking(isChecking);
  return { data, error, refetch };
}
