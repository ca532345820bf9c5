// Searches for one creator's events. Old state narrows the search where the node keeps it, and logs settle it.
import type { Address } from "viem";
import { byPosition, type Creation, type Ending, gameEventsIn, type Position } from "../chain/events";
import { kindOf } from "../chain/failures";
import { isLive } from "../games";
import type { Venue } from "../venue";
import { topicsOf } from "./LogReader";
import { lengthOf, type Range } from "./ranges";
import { isSameGame, type Sighting } from "./sightings";

/** Up to this many requests for logs are cheaper than bisecting. */
const FEW_SLICES = 4;

/** A search for the ending of a game. */
export interface ForwardSearch {
  /** The game was live at this sighting, and no block before `from` ends it. */
  lastSeen: Sighting;
  from: number;
  /** The earliest block at which state failed to show the game as live. */
  doubtful: number | null;
  /** Events up to here belong to earlier games. */
  after: Position;
}

/** A search for the creation of a game. */
export interface BackwardSearch {
  /** The game was stored at this sighting, and no block after `to` created it. */
  firstSeen: Sighting;
  to: number;
  /** The latest block at which state failed to rule out a creation since. */
  doubtful: number | null;
}

export class CreatorHistory {
  private isPlainAccount: boolean | null = null;
  private hasArchive = true;

  constructor(
    private readonly venue: Venue,
    private readonly creator: Address,
  ) {}

  async sight(block: number): Promise<Sighting> {
    const { contract } = this.venue;
    const [game, nonce] = await Promise.all([contract.game(this.creator, block), this.nonceAt(block)]);
    return { block, game, nonce };
  }

  /** Takes one step towards `head`, and records it in `search`. */
  async stepForward(search: ForwardSearch, head: number): Promise<Ending | null> {
    const suspect = { from: search.from, to: search.doubtful ?? head };
    if (this.shouldBisect(suspect)) {
      const middle = await this.sightOld(middleOf(suspect));
      if (!middle) return null;
      if (middle.game && isLive(middle.game) && isSameGame(search.lastSeen, middle)) {
        search.lastSeen = middle;
        search.from = middle.block + 1;
      } else {
        search.doubtful = middle.block;
      }
      return null;
    }

    const slice = await this.venue.logs.oldest({ from: search.from, to: head }, topicsOf("GameEnded", this.creator));
    if (!slice) return null;
    const ending = gameEventsIn(slice.logs).find((event) => byPosition(event, search.after) > 0);
    if (ending?.kind === "ending") return ending;
    if (search.doubtful !== null && slice.to >= search.doubtful) {
      // The doubt came from some other transaction of the creator's, so the count starts again after it.
      search.lastSeen = (await this.sightOld(slice.to)) ?? search.lastSeen;
      search.doubtful = null;
    }
    search.from = slice.to + 1;
    return null;
  }

  /** Takes one step towards `floor`, and records it in `search`. */
  async stepBackward(search: BackwardSearch, floor: number): Promise<Creation | null> {
    const suspect = { from: search.doubtful ?? floor, to: search.to };
    if (this.shouldBisect(suspect)) {
      const middle = await this.sightOld(middleOf(suspect));
      if (!middle) return null;
      if (middle.game && isSameGame(middle, search.firstSeen)) {
        search.firstSeen = middle;
        search.to = middle.block;
      } else {
        search.doubtful = middle.block;
      }
      return null;
    }

    const slice = await this.venue.logs.newest({ from: floor, to: search.to }, topicsOf("GameCreated", this.creator));
    if (!slice) return null;
    const creation = gameEventsIn(slice.logs).at(-1);
    if (creation?.kind === "creation") return creation;
    if (search.doubtful !== null && slice.from <= search.doubtful) {
      search.firstSeen = (await this.sightOld(slice.from)) ?? search.firstSeen;
      search.doubtful = null;
    }
    search.to = slice.from - 1;
    return null;
  }

  private shouldBisect(suspect: Range): boolean {
    const isWide = lengthOf(suspect) > FEW_SLICES * this.venue.logs.span.blocks;
    return isWide && this.hasArchive && this.isPlainAccount === true;
  }

  private async nonceAt(block: number): Promise<number | null> {
    const { rpc } = this.venue.contract;
    this.isPlainAccount ??= await rpc.isPlainAccount(this.creator);
    return this.isPlainAccount ? rpc.nonce(this.creator, block) : null;
  }

  /** Null when the node no longer has that block's state. */
  async sightOld(block: number): Promise<Sighting | null> {
    try {
      return await this.sight(block);
    } catch (cause) {
      if (kindOf(cause) === "throttled") throw cause;
      this.hasArchive = false;
      return null;
    }
  }
}

const middleOf = ({ from, to }: Range) => Math.floor((from + to) / 2);
