// Follows the one game that a link names, and never its creator's next.
import type { Hash } from "viem";
import { byPosition, type Creation, decodeLogs, type Ending, type GameEvent, gameEventsIn } from "../chain/events";
import { blocksToFinal } from "../chain/finality";
import { type Pace, paceOf } from "../chain/pacing";
import type { Block } from "../chain/Rpc";
import { isLive, type StakedGame, seatOf } from "../games";
import type { GameLink } from "../links";
import type { Venue } from "../venue";
import { Budget } from "./Budget";
import { type BackwardSearch, CreatorHistory, type ForwardSearch } from "./CreatorHistory";
import { findFloor } from "./floor";
import { EVERY_EVENT, topicsOf } from "./LogReader";
import { lengthOf } from "./ranges";
import { isSameGame, type Sighting } from "./sightings";

export interface FoundGame {
  kind: "found";
  game: StakedGame;
  /** The most exact link known. */
  link: GameLink;
  ending: Ending | null;
  /** For a game that has ended, how many more blocks make that final. */
  blocksToFinal: number;
  /** The chain's Unix time, and this machine's in milliseconds when that was read. */
  now: number;
  readAt: number;
}

export type GameView =
  | FoundGame
  | { kind: "missing" }
  /** The chain does not have the creating transaction, or has lost it in a reorganisation. */
  | { kind: "unmined" }
  | { kind: "searching"; blocksLeft: number; isPaused: boolean };

/** All that is known of the game. It holds for as long as `tip` is part of the chain. */
interface Knowledge {
  tip: Block;
  /** Null while it is unknown whether the stored game is this one. */
  game: StakedGame | null;
  ending: Ending | null;
  /** The block of the ending or, until that is found, the first at which the game was seen to be over. */
  endedBy: number | null;
  forward: ForwardSearch | null;
  backward: BackwardSearch | null;
}

const NOTHING = { game: null, ending: null, endedBy: null, forward: null, backward: null };

export class GameFollower {
  readonly budget: Budget;
  private readonly history: CreatorHistory;
  private known: Knowledge | null = null;
  private floor: number | null = null;
  private final: FoundGame | null = null;

  constructor(
    private readonly venue: Venue,
    private link: GameLink,
  ) {
    this.budget = new Budget(venue.contract.chain.id);
    this.history = new CreatorHistory(venue, link.creator);
  }

  async poll(show: (view: GameView) => void, signal: AbortSignal): Promise<void> {
    if (this.final) return show(this.final);
    const { contract } = this.venue;
    await contract.checkChain();
    const head = await contract.rpc.head();
    const time = { now: await contract.rpc.now(head), readAt: Date.now() };

    // A poll works on a copy, so that one which is given up cannot disturb the next.
    const isStanding = this.known && (await contract.rpc.isCanonical(this.known.tip, head));
    const known = this.known && isStanding ? { ...structuredClone(this.known), tip: head } : await this.begin(head);
    if ("kind" in known) return show(known);
    const report = () => {
      signal.throwIfAborted();
      this.known = known;
      const view = this.viewOf(known, time);
      if (view.kind === "found") this.keep(view, known);
      show(view);
    };

    this.budget.allowOneStep();
    await this.catchUp(known, report, signal);
    report();
    await this.findCreation(known, report, signal);
  }

  pace(): Pace {
    return paceOf("game", this.venue.contract.chain.id, this.venue.terms.moveSeconds);
  }

  private async begin(head: Block): Promise<Knowledge | GameView> {
    const { tx, end } = this.link;
    if (tx) return this.beginAtCreation(tx, head);
    if (end === undefined) return this.beginAtLatest(head);
    const ending = end <= head.number ? await this.endingIn(end, null) : null;
    return ending ? { ...NOTHING, tip: head, ...endedAs(ending) } : { kind: "missing" };
  }

  private async beginAtCreation(tx: Hash, head: Block): Promise<Knowledge | GameView> {
    const { creator, end } = this.link;
    const events = await this.eventsOf(tx);
    if (!events) return { kind: "unmined" };
    const creation = events.find((event) => event.kind === "creation");
    if (!creation) return { kind: "missing" };
    if (creation.block > head.number) throw new Error("The node's head is behind its receipts");

    const isHintUsable = end !== undefined && creation.block <= end && end <= head.number;
    const ending = isHintUsable ? await this.endingIn(end, creation) : null;
    if (ending) return { ...NOTHING, tip: head, ...endedAs(ending) };

    const remembered = await this.rememberedSighting(tx, head);
    if (remembered) return { ...NOTHING, tip: head, game: remembered.game, forward: searchAfter(remembered) };

    const transaction = await this.venue.contract.rpc.transaction(tx);
    const nonce = transaction?.from.toLowerCase() === creator.toLowerCase() ? Number(transaction.nonce) + 1 : null;
    const lastSeen = { block: creation.block, game: null, nonce };
    return { ...NOTHING, tip: head, forward: { lastSeen, from: creation.block, doubtful: null, after: creation } };
  }

  /** Where an earlier visit left off, which spares a search past the creator's other transactions. */
  private async rememberedSighting(tx: Hash, head: Block): Promise<Sighting | null> {
    const { bookmarks, contract } = this.venue;
    const saved = bookmarks.unfinished.find((game) => game.tx === tx && game.creator === this.link.creator);
    if (!saved) return null;
    const isStanding = await contract.rpc.isCanonical(saved.tip, head);
    return isStanding ? saved.lastSeen : null;
  }

  /** A link with only a creator names the game that is stored when it is opened. */
  private async beginAtLatest(head: Block): Promise<Knowledge | GameView> {
    const sighting = await this.history.sight(head.number);
    const { game } = sighting;
    if (!game) return { kind: "missing" };
    const backward = { firstSeen: sighting, to: head.number, doubtful: null };
    if (!isLive(game)) return { ...NOTHING, tip: head, game, endedBy: head.number, backward };
    return { ...NOTHING, tip: head, game, forward: searchAfter(sighting), backward };
  }

  /** Brings the game up to the tip: from storage if that is certainly this game and live, and otherwise by its ending. */
  private async catchUp(known: Knowledge, report: () => void, signal: AbortSignal) {
    const { forward, tip } = known;
    if (!forward || forward.from > tip.number) return;
    const latest = await this.history.sight(tip.number);
    const stored = isSameGame(forward.lastSeen, latest) ? latest.game : null;
    if (stored && isLive(stored)) {
      known.game = stored;
      known.forward = searchAfter(latest);
      return;
    }
    // A game that has just slipped out of sight gets a whole search.
    if (known.game && isLive(known.game)) this.budget.refill();
    if (known.endedBy === null) {
      known.game = stored;
      known.endedBy = stored ? tip.number : null;
    }

    while (await this.budget.step(signal)) {
      const ending = await this.history.stepForward(forward, tip.number);
      if (ending) {
        Object.assign(known, endedAs(await this.withPayments(ending)));
        return;
      }
      if (forward.from > tip.number) return this.settleAsLive(known, latest);
      report();
    }
  }

  /** No block up to the tip ends the game, so it is the stored one. */
  private settleAsLive(known: Knowledge, latest: Sighting) {
    if (latest.game && isLive(latest.game) && known.endedBy === null) {
      known.game = latest.game;
      known.forward = searchAfter(latest);
      return;
    }
    this.known = null;
    throw new Error("The node's logs are behind its state");
  }

  /** Turns a link that has only a creator into one that names this game for good. */
  private async findCreation(known: Knowledge, report: () => void, signal: AbortSignal) {
    const { backward, tip } = known;
    if (!backward) return;
    const { contract, terms } = this.venue;
    this.floor ??= await findFloor(contract, terms.firstBlock, tip.number);
    while (backward.to >= this.floor && !this.budget.isSpent && (await this.budget.step(signal))) {
      const creation = await this.history.stepBackward(backward, this.floor);
      if (!creation) continue;
      this.link = { creator: creation.creator, tx: creation.tx };
      known.backward = null;
      if (!known.forward && !known.ending) {
        // The game was over when the link was opened, and its ending lies after its creation.
        const lastSeen = await this.history.sightOld(creation.block);
        const unseen = { block: creation.block, game: null, nonce: null };
        known.forward = { lastSeen: lastSeen ?? unseen, from: creation.block, doubtful: null, after: creation };
        this.budget.refill();
        await this.catchUp(known, report, signal);
      }
      return report();
    }
  }

  /** The game's ending, given its block. Where the node allows it, that no earlier one follows the creation is checked. */
  private async endingIn(block: number, creation: Creation | null): Promise<Ending | null> {
    const { logs } = this.venue;
    const topics = topicsOf("GameEnded", this.link.creator);
    const life = { from: creation?.block ?? block, to: block };
    const whole = lengthOf(life) <= logs.span.blocks ? await logs.read(life, topics) : null;
    const slice = whole ?? (await logs.read({ from: block, to: block }, topics));
    const ending = gameEventsIn(slice?.logs ?? []).find((event) => !creation || byPosition(event, creation) > 0);
    return ending?.kind === "ending" ? this.withPayments(ending) : null;
  }

  /** A search by creator leaves out the payments, which are in the same block. */
  private async withPayments(ending: Ending): Promise<Ending> {
    const slice = await this.venue.logs.read({ from: ending.block, to: ending.block }, EVERY_EVENT);
    const whole = gameEventsIn(slice?.logs ?? []).find((event) => byPosition(event, ending) === 0);
    if (whole?.kind !== "ending" || whole.tx !== ending.tx) throw new Error("The ending's block was replaced");
    return whole;
  }

  /** The creator's events in a transaction, or null if it is in no block. */
  private async eventsOf(tx: Hash): Promise<GameEvent[] | null> {
    const { rpc, address } = this.venue.contract;
    const receipt = await rpc.receipt(tx);
    if (!receipt) return null;
    return gameEventsIn(decodeLogs(receipt.logs, address)).filter(({ creator }) => creator === this.link.creator);
  }

  private viewOf(known: Knowledge, time: Pick<FoundGame, "now" | "readAt">): GameView {
    const { game, ending, endedBy, forward, tip } = known;
    if (!game) {
      return { kind: "searching", blocksLeft: tip.number - (forward?.from ?? 0) + 1, isPaused: this.budget.isSpent };
    }
    const blocksLeft = endedBy === null ? 0 : blocksToFinal(this.venue.contract, endedBy, tip.number);
    // A reorganisation can move an ending, so its block joins the link only once it is final.
    const link = ending && blocksLeft === 0 ? { ...this.link, end: ending.block } : this.link;
    return { kind: "found", game, link, ending, blocksToFinal: blocksLeft, ...time };
  }

  /** Notes a game for the list, which then needs no search for it. */
  private keep(view: FoundGame, { forward, tip }: Knowledge) {
    const { journal, bookmarks, account } = this.venue;
    const { game, ending } = view;
    const { creator, tx } = view.link;
    const isOwn = seatOf(game, account) !== null;
    if (isLive(game)) {
      bookmarks.setCreator(creator, true);
      if (isOwn && tx && forward) bookmarks.addUnfinished({ creator, tx, lastSeen: forward.lastSeen, tip });
    }
    if (!ending || view.blocksToFinal > 0) return;
    this.final = view;
    if (isOwn) journal.addEnding(ending);
    if (tx) bookmarks.removeUnfinished(tx);
  }
}

const endedAs = (ending: Ending) => ({ game: ending.game, ending, endedBy: ending.block, forward: null });

function searchAfter(sighting: Sighting): ForwardSearch {
  const after = { block: sighting.block, logIndex: Number.POSITIVE_INFINITY };
  return { lastSeen: sighting, from: sighting.block + 1, doubtful: null, after };
}
