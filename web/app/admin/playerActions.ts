import { count, moment } from "@ui/text";
import type { ManagedPlayer, ResetLink, Voided } from "@wire";
import { request } from "../net/http";
import type { Action } from "./action";
import { playerPath } from "./reads";

/** What can be done to a player. An action is null where the server would refuse it. */

export const isAccount = (player: ManagedPlayer) => player.email !== null;

export function rename({ id, name }: ManagedPlayer): Action {
  return {
    label: "Rename",
    question: `Rename ${name}?`,
    consequence:
      "The new name replaces theirs everywhere, in lobbies and past games too. Any reports of the name are cleared.",
    field: { label: "New name", hint: "Up to 40 characters.", maxLength: 40, required: true },
    async run(typed) {
      const renamed = await request<ManagedPlayer>("PATCH", playerPath(id), { name: typed });
      return `${name} is now called ${renamed.name}.`;
    },
  };
}

function reachOfBan(player: ManagedPlayer): string {
  if (isAccount(player)) return "Their bots are banned too. They cannot sign in until they are pardoned.";
  if (player.owner) return "Its token ends, and it gets no other until it is pardoned. Its owner is not banned.";
  return "They have no account, so they can come back as a new guest unless guests are turned off.";
}

export function ban(player: ManagedPlayer): Action | null {
  const { id, name } = player;
  if (player.ban || player.role === "admin") return null;
  return {
    label: "Ban",
    question: `Ban ${name} from the site?`,
    consequence: `${name} is signed out at once, forfeits any game in play and leaves every lobby. Those that they host will close. ${reachOfBan(player)}`,
    isHarsh: true,
    field: { label: "Reason", hint: "They are told this. You can leave it empty.", maxLength: 200 },
    async run(reason) {
      await request("PUT", `${playerPath(id)}/ban`, { reason });
      return `${name} is banned.`;
    },
  };
}

export function pardon({ id, name, ban }: ManagedPlayer): Action | null {
  if (!ban || ban.through_owner) return null;
  return {
    label: "Pardon",
    question: `Pardon ${name}?`,
    consequence:
      "The ban ends now. An account can sign in again, and must give its bots new tokens. Games that were forfeited or voided stay so.",
    async run() {
      await request("DELETE", `${playerPath(id)}/ban`);
      return `${name} is pardoned.`;
    },
  };
}

export function resetPassword(player: ManagedPlayer): Action | null {
  const { id, name } = player;
  if (!isAccount(player) || player.ban) return null;
  return {
    label: "Make a reset link",
    question: `Make a password-reset link for ${name}?`,
    consequence:
      "Whoever opens the link can set a new password for this account, once. Their password works until then, and any earlier link does not.",
    async run() {
      const { url, expires_at } = await request<ResetLink>("POST", `${playerPath(id)}/password-reset`, {});
      const advice = `Give it only to ${name}. It works once, until ${moment(expires_at)}.`;
      return { title: `The reset link for ${name}`, url, advice };
    },
  };
}

export function voidedText(name: string, { games, matches_in_play }: Voided): string {
  const done =
    games === 0 ? `${name} has no finished rated games to void.` : `Voided ${count(games, "game")} of ${name}.`;
  if (matches_in_play === 0) return done;
  return `${done} Still in play, and so not voided: ${count(matches_in_play, "match", "matches")}.`;
}

export function voidGames({ id, name, guest }: ManagedPlayer): Action | null {
  if (guest) return null;
  return {
    label: "Void rated games",
    question: `Void the rated games of ${name}?`,
    consequence:
      "Their finished rated games are taken out of everyone's records, ratings and high scores. This cannot be undone.\n\n" +
      "Tournament standings stay as they were played. Matches still in play are left alone, so ban the player first to end those.",
    isHarsh: true,
    run: async () => voidedText(name, await request<Voided>("POST", `${playerPath(id)}/void`, {})),
  };
}
