import { titleOf } from "@ui/boards/families";
import { forfeitText } from "@ui/game/wording";
import { FAREWELLS } from "@ui/lobby/leaving";
import { SANCTIONS } from "@ui/lobby/sanctions";
import type { Game, GameResult, Lobby } from "@wire";
import type { Tiding } from "../store/following";
import { companyOf, isTurnOf, seatOf } from "./ownGames";

/** The words of every tiding. */

export const YOUR_MOVE = "Your move";

export const subjects = {
  game: (game: string) => `game ${game}`,
  /** One for a whole lobby, so that a long match does not pile up its results. */
  result: (lobby: string) => `result ${lobby}`,
  lobby: (lobby: string) => `lobby ${lobby}`,
};

const nameOf = (game: Game, player: string) => `${titleOf(game)} ${companyOf(game, player)}`;

function aboutGame(game: Game, kind: Tiding["kind"], headline: string, text: string): Tiding {
  return { subject: subjects.game(game.id), kind, headline, text, href: `/game/${game.id}`, action: "Go to the game" };
}

/** What there is to say of a game in play, given the view of it that came before. Null when nothing is new. */
export function playTiding(before: Game | undefined, game: Game, player: string): Tiding | null {
  const name = nameOf(game, player);
  const wasTheirTurn = !!before && isTurnOf(before, player);
  const isTheirTurn = isTurnOf(game, player);
  const offerer = game.players[game.draw_offer ?? -1];
  const isNewOffer = offerer && offerer.id !== player && before?.draw_offer !== game.draw_offer;
  if (isTheirTurn && (!wasTheirTurn || isNewOffer)) {
    const sentences = [
      `It is your turn in ${name}.`,
      game.clock && "Your clock is running.",
      isNewOffer && "You are offered a draw.",
    ];
    return aboutGame(game, "turn", YOUR_MOVE, sentences.filter(Boolean).join(" "));
  }
  if (isNewOffer) return aboutGame(game, "offer", "A draw is offered", `You are offered a draw in ${name}.`);
  const lapsed = before?.draw_offer != null && game.draw_offer == null;
  if (lapsed && before.players[before.draw_offer ?? -1]?.id === player)
    return aboutGame(game, "offer", "No draw", `Your offer of a draw in ${name} no longer stands.`);
  return before ? null : aboutGame(game, "start", "Your game has begun", `${name} has begun.`);
}

function outcomeOf(game: Game, { winner, ranks, reason }: GameResult, seat: number): string {
  if (game.remark === "broken") return "Its script failed, so nobody won.";
  const forfeit = game.forfeits.find((it) => it.seat === seat);
  if (forfeit) return `You ${forfeitText(forfeit, "you")}.`;
  if (winner === seat) return "You won.";
  const isCalledOffByAnother = game.remark === "called_off" && game.ended_by != null && game.ended_by !== seat;
  if (isCalledOffByAnother) return `${game.players[game.ended_by ?? -1]?.name} called it off.`;
  if (winner === null && reason === "abandoned") return "Nobody won.";
  return ranks[seat] === 1 ? "It was a draw." : "You lost.";
}

export function resultTiding(game: Game, result: GameResult, player: string): Tiding {
  const text = `${nameOf(game, player)} is over. ${outcomeOf(game, result, seatOf(game, player))}`;
  return { ...aboutGame(game, "result", "Game over", text), subject: subjects.result(game.lobby), action: "See how" };
}

/** A rematch is answered beside the game that it follows. */
function aboutRematch(lobby: Lobby, headline: string, text: string, action: string): Tiding {
  return {
    subject: subjects.lobby(lobby.id),
    kind: "lobby",
    headline,
    text,
    href: `/game/${lobby.games.at(-1)}`,
    action,
  };
}

export function rematchOffered(lobby: Lobby, by: string): Tiding {
  const text = `${by} would like a rematch at ${titleOf(lobby)}.`;
  return { ...aboutRematch(lobby, "Rematch?", text, "Answer"), alsoAt: `/lobby/${lobby.id}` };
}

export function rematchTurnedDown(lobby: Lobby): Tiding {
  const text = `Your offer of a rematch at ${titleOf(lobby)} was turned down.`;
  return aboutRematch(lobby, "No rematch", text, "Back to the table");
}

export function joined(lobby: Lobby, name: string): Tiding {
  return {
    subject: subjects.lobby(lobby.id),
    kind: "lobby",
    headline: "Someone has joined",
    text: `${name} has joined ${lobby.title || titleOf(lobby)}, and waits for you to start.`,
    href: `/lobby/${lobby.id}`,
    action: "Go to the lobby",
  };
}

function doneInLobby(lobby: Lobby, headline: string, sentence: string): Tiding {
  return {
    subject: subjects.lobby(lobby.id),
    kind: "lobby",
    headline,
    text: `${lobby.title || titleOf(lobby)}, hosted by ${lobby.host.name}: ${sentence}`,
    href: `/lobby/${lobby.id}`,
    action: "See the lobby",
  };
}

export const putOut = (lobby: Lobby, leaving: "removed" | "banned") =>
  doneInLobby(lobby, "You are out of a lobby", FAREWELLS[leaving]);

export const closedByAdmin = (lobby: Lobby) => doneInLobby(lobby, "A lobby was closed", SANCTIONS.closed);

export const unlistedByAdmin = (lobby: Lobby) => doneInLobby(lobby, "Your lobby was unlisted", SANCTIONS.unlisted);
