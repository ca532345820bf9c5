import type { Game } from "@wire";
import { stored } from "../storage";
import { gameDropped, gameKept, lobbiesChanged, tidingWent } from "../store/following";
import { isPressing, isTurnOf, seatOf } from "./ownGames";
import type { Surroundings } from "./surroundings";
import { playTiding, resultTiding, subjects } from "./tidings";

/** Outlasts the tab, so that whoever closed it hears on their return how those games ended. */
const storedGames = stored("parlor.games-in-play");

/** Keeps one player's games in play, and tells them what changes. */
export class GameTracker {
  /** The latest view of each. Null for one that is known only from an earlier visit. */
  private inPlay = new Map<string, Game | null>();
  /** Those that the socket has not sent since it last connected. */
  private unheard = new Set<string>();
  /** A slow answer must not bring one of these back into play. */
  private ended = new Set<string>();
  /** Until the first catching up, the games that come are old ones. */
  private isArriving = true;

  constructor(
    private player: string,
    private around: Surroundings,
    /** Whether somebody else starts the games of that lobby. */
    private isGuestIn: (lobby: string) => boolean,
  ) {
    const [owner, ...ids] = storedGames.get()?.split(" ") ?? [];
    if (owner === player) this.inPlay = new Map(ids.map((id) => [id, null]));
  }

  onFollowing() {
    this.unheard = new Set(this.inPlay.keys());
  }

  /** The server sends only games in play, so any other may have ended meanwhile. */
  async onCaughtUp() {
    this.isArriving = false;
    await Promise.all([...this.unheard].map((id) => this.askAbout(id)));
  }

  onGame(game: Game) {
    const before = this.inPlay.get(game.id) ?? undefined;
    this.unheard.delete(game.id);
    if (this.ended.has(game.id) || (before && game.version < before.version)) return;
    if (seatOf(game, this.player) < 0) return this.drop(game.id);
    if (game.result) return this.end(game, before);

    const isNew = !this.inPlay.has(game.id);
    this.inPlay.set(game.id, game);
    this.around.dispatch(gameKept(game));
    if (isNew) this.begin(game);
    this.tellOfPlay(before, game, isNew && !this.isArriving);
  }

  private begin(game: Game) {
    this.remember();
    // Whatever was said of a rematch there is out of date.
    this.around.dispatch(tidingWent(subjects.lobby(game.lobby)));
    if (!this.isArriving) this.around.dispatch(lobbiesChanged());
  }

  private tellOfPlay(before: Game | undefined, game: Game, hasJustBegun: boolean) {
    const hasMoved = before && isTurnOf(before, this.player) && !isTurnOf(game, this.player);
    if (hasMoved) this.around.dispatch(tidingWent(subjects.game(game.id)));

    const wasPutIn = hasJustBegun && this.isGuestIn(game.lobby);
    if (!isPressing(game, this.player) && !wasPutIn) return;
    const offerer = before?.players[before.draw_offer ?? -1];
    if (offerer && offerer.id !== this.player && game.draw_offer == null) return this.retell(game);
    const tiding = playTiding(before, game, this.player);
    if (!tiding || (tiding.kind === "start" && !hasJustBegun)) return;
    this.around.tell(tiding, { quietly: this.isArriving });
  }

  /** Says what still holds, in place of a banner that may speak of an offer that has gone. */
  private retell(game: Game) {
    const tiding = playTiding(undefined, game, this.player);
    if (tiding?.kind === "turn") this.around.tell(tiding, { quietly: true });
    else this.around.dispatch(tidingWent(subjects.game(game.id)));
  }

  private end(game: Game, before: Game | undefined) {
    // An old game that is being looked at comes this way too.
    if (!game.result || !this.inPlay.has(game.id)) return;
    this.ended.add(game.id);
    this.drop(game.id);
    this.around.dispatch(lobbiesChanged());
    // A finished game has no clock, so the view before it is the better judge.
    if (!isPressing(before ?? game, this.player)) return;
    this.around.tell(resultTiding(game, game.result, this.player), { quietly: !before });
  }

  private drop(id: string) {
    if (!this.inPlay.delete(id)) return;
    this.remember();
    this.around.dispatch(gameDropped(id));
    this.around.dispatch(tidingWent(subjects.game(id)));
  }

  private async askAbout(id: string) {
    const answer = await this.around.readGame(id);
    if (answer === "gone") this.drop(id);
    else if (answer) this.onGame(answer);
  }

  private remember() {
    storedGames.set([this.player, ...this.inPlay.keys()].join(" "));
  }
}
