import { type Ruled, titleOf } from "@ui/boards/families";
import { zonedMoment } from "@ui/league/times";
import { count, listed } from "@ui/text";
import type { League, Team } from "@wire";

type Timing = Pick<League, "state" | "deadline_at" | "practice" | "now">;

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

export const leagueName = (league: Ruled & { title: string }) => league.title || `${titleOf(league)} league`;

/** An extension holds only if it is the later. */
export function deadlineOf({ deadline_at }: Pick<League, "deadline_at">, team: Team | undefined): number | null {
  return deadline_at === null ? null : Math.max(deadline_at, team?.extension_at ?? deadline_at);
}

/** The deadline has passed, and the final has not begun. */
export const isOverdue = ({ state, deadline_at, now }: Timing) =>
  state === "open" && deadline_at !== null && deadline_at <= now;

/** What the viewer must know about the time after the deadline. Null if there is nothing to say. */
export function afterDeadline(league: Timing, team: Team | undefined): string | null {
  const maySubmit = team !== undefined && whyFrozen(league, team) === null;
  if (league.state === "finished" && maySubmit)
    return "The final is over. What you submit now is for practice, and changes no marks.";
  if (!isOverdue(league)) return null;
  return maySubmit
    ? "The league's deadline has passed, but your team may submit until its extension ends."
    : "The deadline has passed. The final begins once any extensions and checks are over.";
}

/** Why a team can neither submit nor choose a version. Null if it can. */
export function whyFrozen(league: Timing, team: Team): string | null {
  if (team.disqualified !== null) return "A disqualified team cannot submit.";
  if (league.state === "final") return "Entries are frozen while the final is played.";
  if (league.state === "finished") return league.practice ? null : "The league is over, and takes no more entries.";
  const deadline = deadlineOf(league, team);
  return deadline !== null && deadline <= league.now ? "The deadline has passed, so entries are frozen." : null;
}

const allowance = (left: number, limit: number, what: string) =>
  `Your team gets ${count(limit, what)} in any 24 hours, and has ${left || "none"} left.`;

export const challengesLeft = (league: Pick<League, "challenges_a_day">, team: Team) =>
  allowance(team.challenges_left, league.challenges_a_day, "challenge");

/** The limit and what is left of it, and when a team that has reached it gets another. */
export function submissionsLeft({ submissions_a_day }: Pick<League, "submissions_a_day">, team: Team): string {
  const left = allowance(team.submissions_left, submissions_a_day, "submission");
  const nextToLapse = team.entries[submissions_a_day - 1];
  if (team.submissions_left > 0 || !nextToLapse) return left;
  const freeAt = Math.ceil((nextToLapse.submitted_at + DAY_MS) / MINUTE_MS) * MINUTE_MS;
  return `${left} It gets another on ${zonedMoment(freeAt)}.`;
}

const versionOf = (team: Team, id: string | null) => team.entries.find((entry) => entry.id === id)?.version;

function whatCountedInFinal({ state, practice }: Timing, team: Team): string {
  const counted = versionOf(team, team.final_entry);
  const playing = versionOf(team, team.entry);
  const verb = state === "final" ? "is playing" : "played";
  const final = counted
    ? `Version ${counted} ${verb} in the final, and is the one that counts.`
    : "No version was ready at the deadline, so none is in the final.";
  const isPractising = state === "finished" && practice && playing;
  return isPractising ? `${final} Version ${playing} plays for practice, which changes no marks.` : final;
}

/** Which of a team's versions plays and counts, and why it is not the newest. */
export function whatCounts(league: Timing, team: Team): string {
  if (team.disqualified !== null) return "No version plays or counts while the team is disqualified.";
  if (league.state !== "open") return whatCountedInFinal(league, team);
  const playing = versionOf(team, team.entry);
  if (!playing) return "No version is in play yet. The first to pass its check joins the ladder.";
  const counts = `Version ${playing} plays on the ladder, and is the one that counts.`;
  const [newest] = team.entries;
  if (!newest || newest.version === playing) return counts;
  if (newest.state === "queued") return `${counts} Version ${newest.version} takes over if it passes its check.`;
  if (newest.state === "failed") return `${counts} Version ${newest.version} failed, and has not replaced it.`;
  return `${counts} It was chosen over version ${newest.version}, and stays until the next good upload.`;
}

/** A warning if the standings mix games against different versions of the house, as after an upgrade. */
export function changeOfHouse({ house_versions, state }: Pick<League, "house_versions" | "state">): string | null {
  if (house_versions.length < 2) return null;
  const versions = listed(house_versions.map(String));
  const [stage, outlook] =
    state === "open"
      ? ["ladder", "The final starts afresh."]
      : ["final", "Each game's record names the one that played."];
  return `The house, Parlor's own bot, changed during the ${stage}. Results against its versions ${versions} may not be comparable. ${outlook}`;
}
