import { FAREWELLS, LEAVINGS, leavingOf } from "@ui/lobby/leaving";
import type { Lobby } from "@wire";
import { contestNoun, isLive } from "./contest";

/** A lobby remembers many departures, and only the latest are news. */
const MOST_TOLD = 3;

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

/** What has become of a lobby whose host was deleted. */
export function hostDeletion({ host_deleted, finished }: Lobby): string | null {
  if (!host_deleted) return null;
  if (finished) return "The host's account was deleted, so this lobby has closed. Its results stay here.";
  return "The host's account was deleted. What is in play runs to its end, and then this lobby closes.";
}

/** The latest players to go without anyone in the lobby having seen to it: those deleted, and bots with no token. */
export function vanishings({ departures, contest }: Lobby) {
  const vanished = departures.filter(({ leaving }) => leaving === "deleted" || leaving === "revoked");
  return vanished.slice(-MOST_TOLD).map(({ player, leaving }) => {
    // A deleted player keeps a name only in what they played.
    const name = contest?.players.find(({ id }) => id === player)?.name ?? "A player";
    return { player, text: `${name} ${LEAVINGS[leaving].they}, and so is no longer here.` };
  });
}
