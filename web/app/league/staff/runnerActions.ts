import type { JobKind, League, LeagueRunner, StuckJob } from "@wire";
import type { Action } from "../../admin/action";
import { request } from "../../net/http";
import { apiPath } from "../paths";

export function addRunner(league: League, server: string): Action {
  return {
    label: "Add a runner",
    question: "Lend the league another machine?",
    consequence: "Whoever has its token can read every entry's code and report results, so keep it among the staff.",
    field: {
      label: "Name",
      hint: "Such as “Lab 2”. Many machines can share one token.",
      maxLength: 40,
      required: true,
    },
    async run(name) {
      const { token } = await request<LeagueRunner>("POST", apiPath(league, "runners"), { name });
      return {
        title: "Run this on the machine",
        what: "the command",
        url: `PARLOR_RUNNER_TOKEN=${token} parlor runner --server ${server}`,
        advice: "The machine needs Parlor, a working sandbox and the compilers for your languages.",
      };
    },
  };
}

export function revoke(league: League, { id, name }: LeagueRunner): Action {
  return {
    label: "Revoke",
    question: `Revoke the token of ${name}?`,
    consequence: "Its machines get no more work, for good. Whatever they were playing is played again elsewhere.",
    isHarsh: true,
    async run() {
      await request("DELETE", apiPath(league, "runners", id));
      return "The token is revoked.";
    },
  };
}

export function retry(league: League, { id }: StuckJob): Action {
  return {
    label: "Try again",
    question: "Try this job again?",
    consequence: "It goes back into the queue. Mend whatever stopped it first.",
    async run() {
      await request("POST", apiPath(league, "jobs", id, "retry"), {});
      return "The job is back in the queue.";
    },
  };
}

const COST_OF_DROPPING: Partial<Record<JobKind, string>> = {
  check: "That version fails its check and never plays. After the deadline, its team cannot submit it again.",
  final: "The final ends without these games, and so do the marks.",
};

export function drop(league: League, { id, kind }: StuckJob): Action {
  return {
    label: "Drop",
    question: "Drop this job?",
    consequence: COST_OF_DROPPING[kind] ?? "It will never be done.",
    isHarsh: true,
    async run() {
      await request("DELETE", apiPath(league, "jobs", id));
      return "The job is dropped.";
    },
  };
}
