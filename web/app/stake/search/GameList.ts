// Finds the live games and the account's past ones, newest first.
import type { Address } from "viem";
import { type Ending, gameEventsIn } from "../chain/events";
import { blocksToFinal } from "../chain/finality";
import { DEEPEST_REORGANISATION } from "../chain/networks";
import { type Pace, paceOf } from "../chain/pacing";
import type { Block } from "../chain/Rpc";
import { isLive, type StakedGame, seatOf, stakesIn } from "../games";
import type { GameLink } from "../links";
import type { Venue } from "../venue";
import { Budget } from "./Budget";
import { findFloor } from "./floor";
import { EVERY_EVENT } from "./LogReader";
import { gapsIn, lengthOf, type Range } from "./ranges";
import { unreadGames } from "./unread";

/** Blocks that are read again where the span allows, since a node that is behind answers with too few logs. */
const OVERLAP_BLOCKS = 12;
/** While no ether moves, a poll reads this many of the listed games again, in turn. */
const RECHECKS_PER_POLL = 3;
export const MOST_LISTED = 100;

export interface LiveGame {
  game: StakedGame;
  link: GameLink;
  /** The player to move was out of time in the latest block. */
  isLate: boolean;
}

export interface PastGame {
  ending: Ending;
  link: GameLink;
  isFinal: boolean;
}

export interface ListView {
  live: LiveGame[];
  past: PastGame[];
  /** Games of the account's that have ended, where the search has not yet been. */
  unread: GameLink[];
  hasAllLive: boolean;
  hasAllPast: boolean;
  /** The search has spent its budget, and waits to be asked for more. */
  isPaused: boolean;
  blocksSearched: number;
  blocksLeft: number;
}

const isComplete = ({ hasAllLive, hasAllPast }: ListView) => hasAllLive && hasAllPast;

export class GameList {
  readonly budget: Budget;
  private floor: number | null = null;
  private hasPlayed = false;
  private lastView: ListView | null = null;
  /** What storage last said of each creator, the longest unread first. */
  private readonly stored = new Map<Address, StakedGame | null>();
  private readonly credits = new Map<Address, bigint>();
  /** The contract's balance less its fees: the stakes of live games, and credits. */
  private owed: bigint | null = null;

  constructor(private readonly venue: Venue) {
    this.budget = new Budget(venue.contract.chain.id);
  }

  /** Shows what storage says at once, and then more with each step of the search. */
  async poll(show: (view: ListView) => void, signal: AbortSignal): Promise<void> {
    const { contract, terms } = this.venue;
    await contract.checkChain();
    const head = await contract.rpc.head();
    await this.undoReorganisation(head);
    await this.expireStored(head);
    await this.readStored(head, signal);
    this.hasPlayed ||= await this.mayHavePlayed();
    // Only the live games change before the new blocks are searched, so that a finished search does not flicker.
    const first = this.view(head);
    show({ ...(this.lastView ?? first), live: first.live });

    const report = () => {
      this.lastView = this.view(head);
      show(this.lastView);
    };
    this.floor ??= await findFloor(contract, terms.firstBlock, head.number);
    if (this.gaps(head).at(-1)?.to === head.number) this.budget.allowOneStep();
    try {
      while (!isComplete(this.view(head)) && (await this.budget.step(signal))) {
        await this.searchNewestGap(head, signal);
        await this.readStored(head, signal);
        report();
      }
    } finally {
      report();
    }
  }

  pace(): Pace {
    return paceOf("list", this.venue.contract.chain.id, this.venue.terms.moveSeconds);
  }

  private async undoReorganisation(head: Block) {
    const { journal, contract } = this.venue;
    const { tip } = journal;
    if (!tip || (await contract.rpc.isCanonical(tip, head))) return;
    journal.rewind(Math.min(tip.number, head.number) - DEEPEST_REORGANISATION);
    this.stored.clear();
  }

  /** Every creation, join and ending moves ether, so the games are all read again when the sum changes. */
  private async expireStored(head: Block) {
    const { contract, account } = this.venue;
    const [balance, fees] = await Promise.all([
      contract.rpc.balance(contract.address, head.number),
      contract.fees(head.number),
    ]);
    const owed = balance - fees;
    const creators = [...this.stored.keys()];
    const expired = owed === this.owed ? creators.slice(0, RECHECKS_PER_POLL) : creators;
    // A move shifts no ether, and the list says whose turn it is in the account's own games.
    const own = this.liveGames().filter((game) => seatOf(game, account) !== null);
    for (const creator of [...expired, ...own.map((game) => game.creator)]) this.stored.delete(creator);
    if (owed !== this.owed) this.credits.clear();
    this.owed = owed;
  }

  /** Logs only say where to look. A game is listed on the word of storage, so a reorganisation leaves no ghost. */
  private async readStored(head: Block, signal: AbortSignal) {
    const { contract, journal, bookmarks, account } = this.venue;
    for (const creator of this.candidates()) {
      if (this.stored.has(creator)) continue;
      const game = await contract.game(creator, head.number);
      signal.throwIfAborted();
      this.stored.set(creator, game);
      if (!game || !isLive(game)) bookmarks.setCreator(creator, false);
    }
    for (const player of [account, ...journal.creditors()].slice(0, MOST_LISTED)) {
      if (this.credits.has(player) || this.hasAllLive()) continue;
      const credit = await contract.credit(player, head.number);
      signal.throwIfAborted();
      this.credits.set(player, credit);
    }
  }

  private async mayHavePlayed(): Promise<boolean> {
    const { contract, account } = this.venue;
    return (await contract.rpc.nonce(account)) > 0 || !(await contract.rpc.isPlainAccount(account));
  }

  private async searchNewestGap(head: Block, signal: AbortSignal) {
    const { logs, journal } = this.venue;
    const gap = this.gaps(head).at(-1);
    if (!gap) return;
    const from = Math.max(gap.from - OVERLAP_BLOCKS, this.floor ?? 0);
    const slice = await logs.newest({ from, to: gap.to }, EVERY_EVENT);
    signal.throwIfAborted();
    if (!slice) return;
    const events = gameEventsIn(slice.logs);
    journal.addRange(slice, events, head);
    for (const { creator } of events) this.stored.delete(creator);
  }

  private candidates(): Address[] {
    const { journal, bookmarks, account } = this.venue;
    const played = bookmarks.unfinished.map(({ creator }) => creator);
    const found = journal.unendedCreations().map(({ creator }) => creator);
    return [...new Set([account, ...played, ...bookmarks.creators, ...found.slice(0, MOST_LISTED)])];
  }

  private liveGames(): StakedGame[] {
    const games = this.candidates().flatMap((creator) => this.stored.get(creator) ?? []);
    return games.filter(isLive);
  }

  /** The balance is fees, credits and live stakes. When less than one stake is unexplained, no live game is missing. */
  private hasAllLive(): boolean {
    const { stake } = this.venue.terms;
    let unexplained = this.owed ?? 0n;
    for (const game of this.liveGames()) unexplained -= stakesIn(game) * stake;
    for (const credit of this.credits.values()) unexplained -= credit;
    return unexplained < stake;
  }

  private gaps(head: Block): Range[] {
    return gapsIn(this.venue.journal.searched, { from: this.floor ?? 0, to: head.number });
  }

  private view(head: Block): ListView {
    const blocksLeft = this.gaps(head).reduce((sum, gap) => sum + lengthOf(gap), 0);
    const hasAllLive = blocksLeft === 0 || this.hasAllLive();
    const hasAllPast = blocksLeft === 0 || !this.hasPlayed;
    return {
      live: this.liveGames().map((game) => ({
        game,
        link: this.linkToLive(game, head),
        isLate: game.turn !== null && head.timestamp > game.deadline,
      })),
      past: this.venue.journal.ownEndings().map((ending) => this.pastGame(ending, head)),
      unread: hasAllPast ? [] : unreadGames(this.venue, this.stored),
      hasAllLive,
      hasAllPast,
      isPaused: this.budget.isSpent,
      blocksSearched: lengthOf({ from: this.floor ?? 0, to: head.number }) - blocksLeft,
      blocksLeft,
    };
  }

  /** A block not yet searched may hold a later creation, and then the game's own page finds the right one. */
  private linkToLive({ creator }: StakedGame, head: Block): GameLink {
    const { journal } = this.venue;
    const creation = journal.unendedCreations().find((event) => event.creator === creator);
    return creation && journal.hasSearched(creation.block, head.number) ? { creator, tx: creation.tx } : { creator };
  }

  private pastGame(ending: Ending, head: Block): PastGame {
    const { journal, contract } = this.venue;
    const link = { creator: ending.creator, tx: journal.creationOf(ending)?.tx, end: ending.block };
    return { ending, link, isFinal: blocksToFinal(contract, ending.block, head.number) === 0 };
  }
}
