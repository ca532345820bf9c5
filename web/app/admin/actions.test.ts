import type { Invite, LogEntry, ManagedPlayer } from "@wire";
import { expect, test } from "vitest";
import { stateOf } from "./invitations";
import { deedOf } from "./logWords";
import { ban, pardon, resetPassword, voidedText, voidGames } from "./playerActions";
import { roleActions } from "./roles";

const ANN: ManagedPlayer = {
  id: "ann",
  name: "Ann",
  kind: "human",
  email: "ann@example.org",
  role: null,
  owner: null,
  has_password: true,
  has_sign_on: false,
  ban: null,
  created_at: 0,
};
const BAN = { reason: "", at: 0, through_owner: false };

function offered(change: Partial<ManagedPlayer>, viewer = "me") {
  const player = { ...ANN, ...change };
  const actions = [
    ban(player),
    pardon(player),
    resetPassword(player),
    voidGames(player),
    ...roleActions(player, viewer),
  ];
  return actions.flatMap((action) => action?.label ?? []);
}

test("an administrator cannot be banned, and only another can change their role", () => {
  const always = ["Make a reset link", "Void rated games"];
  expect(offered({ role: "admin" })).toEqual([...always, "Make organiser", "Remove the role"]);
  expect(offered({ role: "admin" }, "ann")).toEqual(always);
});

test("a guest can only be banned, and an account with no address is still an account", () => {
  expect(offered({ email: null, guest: true })).toEqual(["Ban"]);
  expect(offered({ email: "" })).toContain("Make administrator");
});

test("a bot that is banned with its owner has no pardon of its own", () => {
  expect(offered({ ban: BAN })).toEqual(["Pardon", "Void rated games"]);
  expect(offered({ email: null, kind: "bot", ban: { ...BAN, through_owner: true } })).toEqual(["Void rated games"]);
});

test("voiding says what it has left", () => {
  expect(voidedText("Ann", { games: 0, matches_in_play: 0 })).toBe("Ann has no finished rated games to void.");
  expect(voidedText("Ann", { games: 12, matches_in_play: 1 })).toBe(
    "Voided 12 games of Ann. Still in play, and so not voided: 1 match.",
  );
});

test("an invitation is open until it is cancelled, used up or expired", () => {
  const invite: Invite = { id: "i", note: "", uses: 1, most_uses: 2, expires_at: 10, cancelled: false };
  expect(stateOf(invite, 9)).toBe("Open");
  expect(stateOf(invite, 10)).toBe("Expired");
  expect(stateOf({ ...invite, uses: 2 }, 10)).toBe("Used up");
  expect(stateOf({ ...invite, cancelled: true }, 10)).toBe("Cancelled");
});

test.each<[Partial<LogEntry>, string]>([
  [{ act: "ban" }, "banned Ann"],
  [{ act: "ban", detail: "Cheating" }, "banned Ann: “Cheating”"],
  [{ act: "grant_role", detail: "admin" }, "made Ann an administrator"],
  [{ act: "close_lobby", subject_name: "" }, "closed a lobby"],
  [{ act: "invite", detail: "30 uses" }, "made an invitation for “Ann”, with 30 uses"],
])("the log words %j as “%s”", (change, words) => {
  const entry: LogEntry = {
    id: "1",
    at: 0,
    actor: null,
    actor_name: "",
    act: "unknown",
    subject: "ann",
    subject_name: "Ann",
    detail: "",
  };
  const { before, subject, after } = deedOf({ ...entry, ...change });
  expect(`${before} ${subject}${after}`).toBe(words);
});
