import type { League, LeagueMember, MemberChange, MergeMember, SplitMember, Team } from "@wire";
import type { Action } from "../../admin/action";
import { request } from "../../net/http";
import { apiPath } from "../paths";
import type { Holder } from "./sharedIds";
import { describe, ensureUnchanged, ifAbandoned, isBare } from "./teamFacts";

/** What only the staff can do to a member. Each is null where it is not on offer. */

/** Is given the team that the member is in afterwards. */
type Follow = (team: Team) => void;

/** Comes first where a hasty Enter could change a mark. */
const UNCHOSEN = { value: "", label: "Choose…" };
const OWN_TEAM = "own";
const ACCOUNT = "account";
const STUDENT = "student";

const sentences = (...all: (string | false)[]) => all.filter(Boolean).join(" ");

function changeMember(league: League, { id }: LeagueMember, change: MemberChange) {
  return request<Team>("PATCH", apiPath(league, "members", id), change);
}

export function changeId(league: League, member: LeagueMember): Action {
  return {
    label: "Change the id",
    question: `Change the student id of ${member.name}?`,
    consequence: sentences(
      "It stands beside their name in the marks. Nothing else changes.",
      !!member.account && member.on_roster && "If the account is someone else's, use “Separate”.",
    ),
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
  const teams = [awaited.team, joined.team];
  const hasChoice = joined.team.id !== awaited.team.id;
  const choices = [
    UNCHOSEN,
    { value: STUDENT, label: `The student's: ${awaited.team.name}` },
    { value: ACCOUNT, label: `The account's: ${joined.team.name}` },
  ];
  const aboutTeams = sentences(
    `The student is in the team ${describe(awaited.team)}, and the account in ${describe(joined.team)}.`,
    "They get the mark of the team that you choose, and can read its code.",
    ...teams.map(ifAbandoned),
    teams.some(({ extension_at }) => extension_at !== null) && "That whole team gets the extension.",
  );
  return {
    label: "Make them one",
    question: `Is ${account.name} the student ${student.name}?`,
    consequence: sentences(
      `The account ${account.email || account.name} takes the line of ${student.name} in the marks.`,
      hasChoice && aboutTeams,
    ),
    menu: hasChoice ? { label: "Their team", choices } : undefined,
    initial: hasChoice && !isBare(joined.team) ? UNCHOSEN.value : STUDENT,
    async run(chosen) {
      if (!chosen) throw new Error("Choose their team.");
      await ensureUnchanged(league, ...teams);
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
    UNCHOSEN,
    { value: STUDENT, label: `The student ${name}` },
    { value: ACCOUNT, label: `The account ${account.name}` },
  ];
  return {
    label: "Separate",
    question: `Separate the account ${account.name} from the student ${name}?`,
    consequence: sentences(
      "Each gets a line in the marks, the account with no id.",
      `One stays in the team ${describe(from)} and gets its mark. The other gets a team of their own.`,
      from.extension_at !== null && `${name} keeps the extension, and the account may lose it.`,
    ),
    menu: { label: "Who stays in the team", choices },
    async run(chosen) {
      if (!chosen) throw new Error("Choose who stays in the team.");
      await ensureUnchanged(league, from);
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
  return {
    label: "Move",
    question: `Move ${member.name} to another team?`,
    consequence: sentences(
      "They get that team's mark, and can read its code.",
      ifAbandoned(from),
      from.extension_at !== null && "The extension does not go with them.",
      from.disqualified !== null && "The disqualification does not go with them.",
    ),
    menu: { label: "Team", choices: [UNCHOSEN, ...choices] },
    async run(chosen) {
      if (!chosen) throw new Error("Choose a team.");
      await ensureUnchanged(league, from);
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
