import { count } from "@ui/text";
import type { League, LeagueMember, MemberChange, MergeMember, SplitMember, Team } from "@wire";
import type { Action } from "../../admin/action";
import { request } from "../../net/http";
import { apiPath } from "../paths";
import type { Holder } from "./sharedIds";

/** What only the staff can do to a member. Each is null where it is not on offer. */

/** Is given the team that the member is in afterwards. */
type Follow = (team: Team) => void;

/** Comes first where a hasty Enter could change a mark. */
const UNCHOSEN = { value: "", label: "Choose…" };
const OWN_TEAM = "own";
const ACCOUNT = "account";
const STUDENT = "student";

function changeMember(league: League, { id }: LeagueMember, change: MemberChange) {
  return request<Team>("PATCH", apiPath(league, "members", id), change);
}

/** With all that bears on a member's mark. */
function describe({ name, members, versions, disqualified }: Team): string {
  const facts = [
    members.length === 0 && "no members",
    count(versions, "version"),
    disqualified !== null && "disqualified",
  ];
  return `${name} (${facts.filter(Boolean).join(", ")})`;
}

/** A sentence, if the team has versions and its only member is to go. */
function abandoning({ members, versions, number }: Team): string {
  if (members.length > 1 || versions === 0) return "";
  return `Team ${number} is then empty, so its ${count(versions, "version")} will count for nobody.`;
}

export function changeId(league: League, member: LeagueMember): Action {
  const orSeparate = member.account && member.on_roster ? " If the account is someone else's, use “Separate”." : "";
  return {
    label: "Change the id",
    question: `Change the student id of ${member.name}?`,
    consequence: `It stands beside their name in the marks. Nothing else changes.${orSeparate}`,
    field: { label: "Student id", hint: "Leave it empty for none.", maxLength: 80 },
    initial: member.student_id,
    async run(student_id) {
      await changeMember(league, member, { student_id });
      return "The id is saved.";
    },
  };
}

/** `awaited` has the id that `joined` has, and no account. */
export function merge(league: League, joined: Holder, awaited: Holder): Action {
  const [account, student] = [joined.member, awaited.member];
  const choices = [
    { value: STUDENT, label: `The student's: ${describe(awaited.team)}` },
    { value: ACCOUNT, label: `The account's: ${describe(joined.team)}` },
  ];
  const hasChoice = joined.team.id !== awaited.team.id;
  // An account that is alone and has uploaded nothing loses nothing by going.
  const isOpen = hasChoice && (joined.team.versions > 0 || joined.team.members.length > 1);
  return {
    label: "Make them one",
    question: `Is ${account.name} the student ${student.name}?`,
    consequence:
      `The account ${account.email ?? account.name} takes the line of ${student.name} in the marks. ` +
      "They get the mark of one team alone, and can read its code.",
    menu: hasChoice ? { label: "Their team", choices: isOpen ? [UNCHOSEN, ...choices] : choices } : undefined,
    initial: isOpen ? UNCHOSEN.value : STUDENT,
    async run(chosen) {
      if (!chosen) throw new Error("Choose their team.");
      const wish: MergeMember = { with: student.id, keep_team: chosen === ACCOUNT };
      const team = await request<Team>("POST", apiPath(league, "members", account.id, "merge"), wish);
      return `${account.name} is now ${student.name}, in the team ${describe(team)}.`;
    },
  };
}

export function separate(league: League, member: LeagueMember, from: Team, follow: Follow): Action | null {
  const { account, name } = member;
  if (!account || !member.on_roster) return null;
  const choices = [
    { value: STUDENT, label: `The student ${name}` },
    { value: ACCOUNT, label: `The account ${account.name}` },
  ];
  return {
    label: "Separate",
    question: `Is ${account.name} not the student ${name}?`,
    consequence:
      `Each gets a line in the marks, the account with no id. One stays in the team ${describe(from)} and gets its ` +
      "mark. The other gets a team of their own.",
    menu: { label: "Who stays in the team", choices: [UNCHOSEN, ...choices] },
    async run(chosen) {
      if (!chosen) throw new Error("Choose who stays in the team.");
      const wish: SplitMember = { keep_team: chosen === ACCOUNT };
      const team = await request<Team>("POST", apiPath(league, "members", member.id, "split"), wish);
      follow(team);
      return `${account.name} is in the team ${describe(team)}, and ${name} has not joined.`;
    },
  };
}

/** `teams` are all of the league's. */
export function move(league: League, member: LeagueMember, from: Team, teams: Team[], follow: Follow): Action | null {
  const others = teams.filter(({ id }) => id !== from.id).map((team) => ({ value: team.id, label: describe(team) }));
  others.sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }));
  const choices = from.members.length > 1 ? [{ value: OWN_TEAM, label: "A team of their own" }, ...others] : others;
  if (choices.length === 0) return null;
  const sentences = [
    "They get that team's mark, and can read its code.",
    abandoning(from),
    from.extension_at !== null && "The extension does not go with them.",
  ];
  return {
    label: "Move",
    question: `Move ${member.name} to another team?`,
    consequence: sentences.filter(Boolean).join(" "),
    menu: { label: "Team", choices: [UNCHOSEN, ...choices] },
    async run(chosen) {
      if (!chosen) throw new Error("Choose a team.");
      const team = await changeMember(league, member, { team: chosen === OWN_TEAM ? null : chosen });
      follow(team);
      return `${member.name} is in the team ${describe(team)}.`;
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
