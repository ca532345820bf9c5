import type { Entry, League, LeagueMember, LeagueStanding, Team, TeamChange } from "@wire";
import type { Action } from "../admin/action";
import { request } from "../net/http";
import { apiPath } from "./paths";
import { challengesLeft } from "./wording";

export function changeTeam(league: League, team: Team, change: TeamChange) {
  return request<Team>("PATCH", apiPath(league, "teams", team.id), change);
}

export function rename(league: League, team: Team): Action {
  return {
    label: "Rename",
    question: `Rename ${team.name}?`,
    consequence: league.show_names
      ? "Everyone in the league sees the name."
      : `Other teams see only “Team ${team.number}” while names are hidden.`,
    field: { label: "New name", hint: "At most 40 characters.", maxLength: 40, required: true },
    async run(name) {
      const renamed = await changeTeam(league, team, { name });
      return `The team is now called ${renamed.name}.`;
    },
  };
}

export function chooseVersion(league: League, team: Team, { id, version }: Entry): Action {
  const role = league.state === "open" ? "plays and counts" : "plays for practice";
  return {
    label: "Use this version",
    question: `Use version ${version}?`,
    consequence: `It ${role} from now on, until another is chosen or a new upload passes its check.`,
    async run() {
      await changeTeam(league, team, { entry: id });
      return `Version ${version} is in play.`;
    },
  };
}

export function challenge(league: League, team: Team, { entry, name }: LeagueStanding): Action {
  return {
    label: "Challenge",
    question: `Challenge ${name}?`,
    consequence: `Your version in play meets theirs, and no rating changes. ${challengesLeft(league, team)}`,
    async run() {
      await request("POST", apiPath(league, "challenges"), { entry });
      return "The challenge is on. Its games will appear among your version's games.";
    },
  };
}

export function leave(league: League, member: LeagueMember): Action {
  return {
    label: "Leave the league",
    question: "Leave this league?",
    consequence:
      "You lose your place in the team, and your sight of its code and games. If you are on the class list, the marks " +
      "show you as having handed in nothing. Otherwise they leave you out.",
    isHarsh: true,
    async run() {
      await request("DELETE", apiPath(league, "members", member.id));
      return "You have left the league.";
    },
  };
}

export function switchTeam(league: League, key: string, onJoined: () => void): Action {
  return {
    label: "Join that team",
    question: "Join the team that invited you?",
    consequence: "You leave any team that you are in, and its versions do not come with you.",
    async run() {
      await request("POST", apiPath(league, "join"), { team_key: key });
      onJoined();
      return "You have joined the team.";
    },
  };
}
