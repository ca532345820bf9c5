import type { Lobby } from "@wire";
import { isContending, isLive } from "./contest";

/** Why the host may not pause, stop or replay the lobby's latest contest, or remove its players. Null if they may. */
export function barToSteering({ strangers, contest }: Lobby): string | null {
  if (strangers)
    return "This is a quick match, so neither player can stop a game, remove the other or change the settings.";
  if (!contest?.host_has_stake) return null;
  return "You have a stake in these rated games, as a player, a bot's owner or through an earlier host. So you cannot pause, stop or replay them, or remove any of their players but your own bots.";
}

/** Stopping, and closing the lobby, would end the games in play. */
export const mayEndPlay = (lobby: Lobby) => !isLive(lobby.contest) || !barToSteering(lobby);

/** Whether the host may remove or ban this other player. */
export function mayRemove(lobby: Lobby, player: string, ownBots: readonly string[]): boolean {
  if (lobby.strangers) return false;
  return mayEndPlay(lobby) || !isContending(lobby.contest, player) || ownBots.includes(player);
}
