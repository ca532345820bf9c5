import { FAREWELLS, LEAVINGS, leavingOf } from "@ui/lobby/leaving";
import { SANCTIONS } from "@ui/lobby/sanctions";
import type { Leaving, Lobby, SiteInfo } from "@wire";
import { contestNoun, isLive } from "./contest";

/** A lobby remembers many departures, and only the latest are news. */
const MOST_TOLD = 3;
const VANISHINGS: Leaving[] = ["deleted", "revoked", "expelled"];

/** What the viewer should know of their own going, if they have gone. */
export function ownDeparture(lobby: Lobby, viewer: string | undefined): string | null {
  const { contest } = lobby;
  const fromLobby = leavingOf(lobby.departures, viewer);
  const fromContest = isLive(contest) && leavingOf(contest?.departures ?? [], viewer);
  const sentences = [
    fromLobby && FAREWELLS[fromLobby],
    fromContest && `You are out of this ${contestNoun(contest)} for good.`,
  ];
  return sentences.filter(Boolean).join(" ") || null;
}

/** Why a lobby has closed, or is about to, when that is not its host's doing. */
export function forcedClosing(
  { host_deleted, finished, sanction }: Lobby,
  site?: Pick<SiteInfo, "moderated">,
): string | null {
  if (sanction === "closed") return SANCTIONS.closed;
  if (!host_deleted) return null;
  // The server does not say which, and only an administrator can ban.
  const cause = site?.moderated ? "The host was deleted or banned from the site" : "The host's account was deleted";
  if (finished) return `${cause}, so this lobby has closed. Its results stay here.`;
  return `${cause}. What is in play runs to its end, and then this lobby closes.`;
}

export const isClosedByHost = (lobby: Lobby) => lobby.finished && !forcedClosing(lobby);

/** The latest players to go without anyone in the lobby having seen to it. */
export function vanishings({ departures, contest }: Lobby) {
  const vanished = departures.filter(({ leaving }) => VANISHINGS.includes(leaving));
  return vanished.slice(-MOST_TOLD).map(({ player, leaving }) => {
    // A deleted player keeps a name only in what they played.
    const name = contest?.players.find(({ id }) => id === player)?.name ?? "A player";
    return { player, text: `${name} ${LEAVINGS[leaving].they}, and so is no longer here.` };
  });
}
