import type { League, LeagueMember, MemberChange, Team } from "@wire";
import type { Action } from "../../admin/action";
import { request } from "../../net/http";
import { apiPath } from "../paths";

/** What only the staff can do to a member. */

/** Is given the team that the member is in afterwards. */
type Follow = (team: Team) => void;

const OWN_TEAM = "";

function changeMember(league: League, { id }: LeagueMember, change: MemberChange) {
  return request<Team>("PATCH", apiPath(league, "members", id), change);
}

function whoAndWhere(team: Team, { id, name }: LeagueMember): string {
  const now = team.members.find((member) => member.id === id)?.name ?? name;
  return now === name ? `${name} is in the team ${team.name}.` : `${name} is now ${now}, in the team ${team.name}.`;
}

const ON_TAKING_A_LINE =
  "Someone who is alone and has uploaded nothing moves to that line's team. Anyone else stays in their own.";

export function changeId(league: League, member: LeagueMember, follow: Follow): Action {
  return {
    label: "Change the id",
    question: `Change the student id of ${member.name}?`,
    consequence: member.account
      ? `If a student who has not joined has the new id, this account takes their line in the marks. ${ON_TAKING_A_LINE} ` +
        "A line of the class list that they give up goes to a team of its own."
      : "It stands beside their name in the marks, and they can type it to find their line when they join.",
    field: { label: "Student id", hint: "Leave it empty for none.", maxLength: 80 },
    initial: member.student_id,
    async run(student_id) {
      const team = await changeMember(league, member, { student_id });
      follow(team);
      return `The id is saved. ${whoAndWhere(team, member)}`;
    },
  };
}

/** `awaited` has the id that `joined` typed, and no account. */
export function merge(league: League, joined: LeagueMember, awaited: LeagueMember): Action {
  return {
    label: "Make them one",
    question: `Is ${joined.name} the student ${awaited.name}?`,
    consequence:
      `The account ${joined.email ?? joined.name} takes the line of ${awaited.name} in the marks. ${ON_TAKING_A_LINE} ` +
      "Whoever joins a team can read its code.",
    async run() {
      const team = await changeMember(league, joined, { student_id: awaited.student_id });
      return whoAndWhere(team, joined);
    },
  };
}

/** `teams` are all of the league's. Null if there is nowhere to go. */
export function move(league: League, member: LeagueMember, from: Team, teams: Team[], follow: Follow): Action | null {
  const others = teams.filter(({ id }) => id !== from.id).map(({ id, name }) => ({ value: id, label: name }));
  others.sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }));
  const choices = from.members.length > 1 ? [{ value: OWN_TEAM, label: "A team of their own" }, ...others] : others;
  if (choices.length === 0) return null;
  return {
    label: "Move",
    question: `Move ${member.name} to another team?`,
    consequence: `They get that team's mark, and can read its code. The versions of ${from.name} stay where they are.`,
    // So that a hasty Enter moves nobody.
    menu: { label: "Team", choices: [{ value: from.id, label: `${from.name} (as now)` }, ...choices] },
    initial: from.id,
    async run(chosen) {
      const team = await changeMember(league, member, { team: chosen === OWN_TEAM ? null : chosen });
      follow(team);
      return whoAndWhere(team, member);
    },
  };
}

export function removeMember(league: League, { id, name }: LeagueMember): Action {
  return {
    label: "Remove",
    question: `Remove ${name} from the league?`,
    consequence: "They lose their place in the team and their line in the marks. With the code, they can join again.",
    isHarsh: true,
    async run() {
      await request("DELETE", apiPath(league, "members", id));
      return `${name} is out of the league.`;
    },
  };
}
