import { entry, NOON, team } from "@ui/league/samples";
import { zonedMoment } from "@ui/league/times";
import { expect, test } from "vitest";
import { afterDeadline, submissionsLeft, whatCounts, whyFrozen } from "./wording";

const open = { state: "open", deadline_at: NOON, practice: false, now: NOON - 1 } as const;

test("a team is told why its newest version is not the one that counts", () => {
  const withNewest = (state: "queued" | "failed" | "ready") => ({ ...team, entries: [entry(3, state), entry(2)] });
  expect(whatCounts(open, withNewest("failed"))).toMatch(/^Version 2 plays.*Version 3 failed/);
  expect(whatCounts(open, withNewest("queued"))).toMatch(/^Version 2 plays.*Version 3 takes over/);
  expect(whatCounts(open, withNewest("ready"))).toMatch(/^Version 2 plays.*chosen over version 3/);
});

test("practice does not change what counted", () => {
  const practising = { ...open, state: "finished", practice: true } as const;
  const later = { ...team, final_entry: "v1" };
  expect(whatCounts(practising, later)).toMatch(/^Version 1 played in the final.*Version 2 plays for practice/);
  expect(whyFrozen(practising, later)).toBeNull();
  expect(whyFrozen({ ...practising, practice: false }, later)).toMatch(/is over/);
});

test("entries freeze at the later of the deadline and the extension, by the server's clock", () => {
  const late = { ...open, now: NOON };
  expect(whyFrozen(open, { ...team, extension_at: NOON - 1000 })).toBeNull();
  expect(whyFrozen(late, team)).toMatch(/has passed/);
  expect(whyFrozen(late, { ...team, extension_at: NOON + 1 })).toBeNull();
});

test("whoever can still submit after the deadline is told what for", () => {
  const late = { ...open, now: NOON };
  const finished = { ...late, state: "finished" } as const;
  expect(afterDeadline(open, team)).toBeNull();
  expect(afterDeadline(late, team)).toMatch(/^The deadline has passed/);
  expect(afterDeadline(late, { ...team, extension_at: NOON + 1 })).toMatch(/your team may submit/);
  expect(afterDeadline({ ...finished, practice: true }, team)).toMatch(/changes no marks/);
  expect(afterDeadline(finished, team)).toBeNull();
});

test("a team is told its limit, and at the limit when it gets another submission", () => {
  const HOUR = 3_600_000;
  expect(submissionsLeft({ submissions_a_day: 20 }, team)).toBe(
    "Your team gets 20 submissions in any 24 hours, and has 17 left.",
  );
  const entries = [NOON + HOUR, NOON + 1, NOON - HOUR].map((submitted_at) => ({ ...entry(1), submitted_at }));
  expect(submissionsLeft({ submissions_a_day: 2 }, { ...team, entries, submissions_left: 0 })).toContain(
    `has none left. It gets another on ${zonedMoment(NOON + 24 * HOUR + 60_000)}.`,
  );
});

test("a disqualification with no reason is still one", () => {
  expect(whatCounts(open, { ...team, disqualified: "" })).toMatch(/disqualified/);
});
