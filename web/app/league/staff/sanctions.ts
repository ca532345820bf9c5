import { fromLocalInput, zonedMoment, zoneHint } from "@ui/league/times";
import type { League, Team } from "@wire";
import type { Action } from "../../admin/action";
import { changeTeam } from "../teamActions";

/** What only the staff can do to a team. Each is null where it is not on offer. */

export function extend(league: League, team: Team): Action | null {
  const { deadline_at } = league;
  if (league.state !== "open" || deadline_at === null) return null;
  return {
    label: team.extension_at === null ? "Give an extension" : "Change the extension",
    question: `Give ${team.name} more time?`,
    consequence: `The deadline is ${zonedMoment(deadline_at)}. The final waits for the last extension.`,
    field: { label: "Their deadline", hint: zoneHint(), type: "datetime-local", required: true },
    async run(typed) {
      const extension_at = fromLocalInput(typed);
      if (extension_at === null || extension_at <= deadline_at) throw new Error("Choose a time after the deadline.");
      await changeTeam(league, team, { extension_at });
      return `${team.name} has until ${zonedMoment(extension_at)}.`;
    },
  };
}

export function endExtension(league: League, team: Team): Action | null {
  if (league.state !== "open" || team.extension_at === null) return null;
  return {
    label: "End the extension",
    question: `End the extension of ${team.name}?`,
    consequence: "The league's own deadline holds for them. If that has passed, the final may begin at once.",
    isHarsh: true,
    async run() {
      await changeTeam(league, team, { extension_at: null });
      return "The extension is over.";
    },
  };
}

export function disqualify(league: League, team: Team): Action | null {
  if (team.disqualified !== null) return null;
  return {
    label: "Disqualify",
    question: `Disqualify ${team.name}?`,
    consequence: "They leave the standings, which are worked out again without them. You can reinstate them.",
    isHarsh: true,
    field: { label: "Reason", hint: "The team sees this.", maxLength: 200 },
    async run(reason) {
      await changeTeam(league, team, { disqualified: reason });
      return `${team.name} is disqualified.`;
    },
  };
}

export function reinstate(league: League, team: Team): Action | null {
  if (team.disqualified === null) return null;
  return {
    label: "Reinstate",
    question: `Reinstate ${team.name}?`,
    consequence: "They return to the standings, and their games count again.",
    async run() {
      await changeTeam(league, team, { disqualified: null });
      return `${team.name} is reinstated.`;
    },
  };
}
