import { count } from "@ui/text";
import type { League, Team } from "@wire";
import { request } from "../../net/http";
import { apiPath } from "../paths";

/** What the staff must know of a team before they put someone in it, or take someone out. */

/** Its name, with all that bears on a member's mark. */
export function describe({ name, members, versions, extension_at, disqualified }: Team): string {
  const facts = [
    members.length === 0 && "no members",
    count(versions, "version"),
    extension_at !== null && "an extension",
    disqualified !== null && "disqualified",
  ];
  return `${name} (${facts.filter(Boolean).join(", ")})`;
}

/** Whether its only member would leave nothing behind by going. */
export function isBare({ members, versions, extension_at, disqualified }: Team): boolean {
  return members.length === 1 && versions === 0 && extension_at === null && disqualified === null;
}

/** A sentence, if one member's going would leave versions that are nobody's. */
export function ifAbandoned({ name, members, versions, number }: Team): string {
  if (members.length > 1 || versions === 0) return "";
  return `If the team ${name} is left empty, it is called Team ${number}, and its work counts for nobody.`;
}

const asShown = (team: Team) => JSON.stringify([describe(team), team.members]);

/** Students go on uploading and correcting their ids while a question about them is open. */
export async function ensureUnchanged(league: League, ...shown: Team[]) {
  for (const team of shown) {
    const now = await request<Team>("GET", apiPath(league, "teams", team.id));
    if (asShown(now) !== asShown(team)) throw new Error(`The team ${team.name} has changed. Cancel, and look again.`);
  }
}
