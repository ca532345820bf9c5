import { leavingOf } from "@ui/lobby/leaving";
import type { Lobby } from "@wire";
import { lobbiesChanged, tidingWent } from "../store/following";
import type { Surroundings } from "./surroundings";
import { closedByAdmin, joined, putOut, rematchOffered, rematchTurnedDown, subjects, unlistedByAdmin } from "./tidings";

/** Keeps the lobbies in which one player sits, and tells them of rematches, of being put out and of what administrators do. */
export class LobbyTracker {
  private seats = new Map<string, "host" | "guest">();
  /** Who last asked for a rematch. A lobby's view does not say whether an offer was turned down or taken back. */
  private offers = new Map<string, "own" | "theirs">();
  /** The open lobbies that the player hosts without a seat. */
  private hosted = new Set<string>();
  /** Those whose unlisting has been told. */
  private unlisted = new Set<string>();

  constructor(
    private player: string,
    private around: Surroundings,
  ) {}

  isGuestIn(lobby: string) {
    return this.seats.get(lobby) === "guest";
  }

  /** News is not sent again after a reconnect, so what was missed is worked out from the list of lobbies. */
  async onCaughtUp() {
    const earlier = [...this.seats.keys()];
    const own = await this.around.readOwnLobbies();
    if (!own) return;
    const closed = [...this.hosted].filter((id) => !own.some((lobby) => lobby.id === id));
    this.hosted = new Set(own.filter((lobby) => !lobby.seated).map(({ id }) => id));
    const seated = own.filter((lobby) => lobby.seated);
    const lost = earlier.filter((id) => !seated.some((lobby) => lobby.id === id));
    const offered = seated.filter((lobby) => lobby.rematch_offered).map(({ id }) => id);
    for (const { id, hosting } of seated) this.seats.set(id, hosting ? "host" : "guest");
    const doubtful = new Set([...lost, ...closed, ...offered, ...this.offers.keys()]);
    await Promise.all([...doubtful].map((id) => this.review(id, this.offers.get(id) === "own")));
  }

  /** A view of a lobby that some page watches. */
  onLobby(lobby: Lobby) {
    const sits = !lobby.finished && lobby.players.some(({ id }) => id === this.player);
    if (sits) this.seats.set(lobby.id, lobby.host.id === this.player ? "host" : "guest");
    else this.seats.delete(lobby.id);
    if (!sits && !lobby.finished && lobby.host.id === this.player) this.hosted.add(lobby.id);
    else this.hosted.delete(lobby.id);

    const asking = askingForRematch(lobby);
    const hasAsked = asking.some(({ id }) => id === this.player);
    // No news comes of the player's own answer to an offer.
    const isAnswered = this.offers.get(lobby.id) === "theirs" && (hasAsked || asking.length === 0);
    if (isAnswered) this.around.dispatch(tidingWent(subjects.lobby(lobby.id)));
    if (hasAsked) this.offers.set(lobby.id, "own");
    // The page that watches has shown the offer's end.
    if (asking.length === 0 && this.offers.get(lobby.id) === "own") this.offers.delete(lobby.id);
  }

  onNews(id: string) {
    // Unless the offer was theirs, news that there is none means that this player's was turned down.
    return this.review(id, this.offers.get(id) !== "theirs");
  }

  private async review(id: string, awaitsAnswer: boolean) {
    const knewOfOffer = this.offers.get(id) === "theirs";
    const lobby = await this.around.readLobby(id);
    if (!lobby) return;
    this.offers.delete(id);
    this.onLobby(lobby);
    this.around.dispatch(lobbiesChanged());

    const leaving = leavingOf(lobby.departures, this.player);
    if (leaving === "removed" || leaving === "banned") return this.around.tellOfRemoval(id, putOut(lobby, leaving));
    if (lobby.sanction === "closed") return this.around.tellOfRemoval(id, closedByAdmin(lobby));
    if (this.isNewlyUnlisted(lobby)) {
      this.unlisted.add(id);
      return this.around.tell(unlistedByAdmin(lobby), { quietly: false });
    }
    // Before the first start, the only other news for a host is that somebody has come.
    const newcomer = lobby.players.at(-1);
    if (!lobby.contest && !lobby.finished && lobby.host.id === this.player && newcomer && newcomer.id !== this.player)
      return this.around.tell(joined(lobby, newcomer.name), { quietly: false });
    if (!this.seats.has(id) || this.offers.get(id) === "own")
      return this.around.dispatch(tidingWent(subjects.lobby(id)));

    const [offerer] = askingForRematch(lobby);
    if (offerer) {
      this.offers.set(id, "theirs");
      return this.around.tell(rematchOffered(lobby, offerer.name), { quietly: knewOfOffer });
    }
    const hasBegun = lobby.contest?.ended_at === null;
    if (awaitsAnswer && !hasBegun) this.around.tell(rematchTurnedDown(lobby), { quietly: false });
    else this.around.dispatch(tidingWent(subjects.lobby(id)));
  }

  /** An offer of a rematch goes first, since somebody waits for its answer. */
  private isNewlyUnlisted(lobby: Lobby): boolean {
    if (lobby.sanction !== "unlisted" || lobby.finished || lobby.host.id !== this.player) return false;
    const isOffered = askingForRematch(lobby).some(({ id }) => id !== this.player);
    return !isOffered && !this.unlisted.has(lobby.id);
  }
}

function askingForRematch({ contest }: Lobby) {
  return contest?.rematch.flatMap((index) => contest.players[index] ?? []) ?? [];
}
