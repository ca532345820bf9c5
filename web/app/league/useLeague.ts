import type { League, Team } from "@wire";
import { createContext, use } from "react";

export interface LeagueView {
  league: League;
  /** The viewer's own, if they are a member. */
  team: Team | undefined;
  /** In each game. */
  seats: number;
  /** How far the server's clock is ahead of the browser's. */
  skewMs: number;
}

export const LeagueContext = createContext<LeagueView | null>(null);

/** The league whose pages are in view. */
export function useLeague(): LeagueView {
  const view = use(LeagueContext);
  if (!view) throw new Error("This part belongs inside a league's page.");
  return view;
}
