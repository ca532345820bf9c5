import { skipToken } from "@reduxjs/toolkit/query";
import { LinkButton } from "@ui/basics/Button";
import type { Game, Lobby } from "@wire";
import { contestPath, isTournament } from "../lobby/contest";
import { reads } from "../store/reads";

/** Leads from a finished game to the page of its own contest, which need not be the lobby's latest. */
export function ResultsLink({ game, lobby }: { game: Game; lobby: Lobby }) {
  const { contest } = lobby;
  const own = contest?.matches.some(({ id }) => id === game.match.id) ? contest : null;
  // A game's view does not name its contest, but its record does.
  const record = reads.useRecordQuery(own ? skipToken : game.id).currentData;
  const number = own?.number ?? record?.contest;
  if (!number) return null;
  return <LinkButton href={contestPath(lobby.id, number)}>{isTournament(own) ? "Standings" : "Results"}</LinkButton>;
}
