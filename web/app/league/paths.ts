import type { LeagueSummary } from "@wire";

type Coded = Pick<LeagueSummary, "code">;

export const slugOfLeague = ({ code }: Coded) => code.replaceAll(" ", "-");

/** The address of one of a league's pages. */
export const pagePath = (league: Coded, ...parts: string[]) => ["/league", slugOfLeague(league), ...parts].join("/");

/** A route of a league in the API. */
export function apiPath(league: Coded, ...parts: string[]): string {
  return ["leagues", slugOfLeague(league), ...parts].map(encodeURIComponent).join("/");
}

export const entryPath = (id: string) => `entries/${encodeURIComponent(id)}`;
