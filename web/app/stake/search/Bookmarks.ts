// The games that one account has opened in this browser, which are then listed with no search.
import type { Address, Hash } from "viem";
import { stored } from "../../storage";
import type { Block } from "../chain/Rpc";
import { parseSaved } from "./saved";
import type { Sighting } from "./sightings";

const MOST_BOOKMARKS = 50;

/** A game of the account's own, whose ending it has not seen. */
export interface Unfinished {
  creator: Address;
  tx: Hash;
  /** The game when it was last seen live, and the block that it was read from. */
  lastSeen: Sighting;
  tip: Block;
}

export class Bookmarks {
  private readonly savedCreators;
  private readonly savedUnfinished;

  /** `name` tells apart every chain, contract and account. */
  constructor(name: string) {
    this.savedCreators = stored(`parlor.stake.bookmarks.${name}`);
    this.savedUnfinished = stored(`parlor.stake.unfinished.${name}`);
  }

  /** The creators of games that were live when last seen. */
  get creators(): Address[] {
    return parseSaved<Address[]>(this.savedCreators.get(), Array.isArray, []);
  }

  /** Newest first. */
  get unfinished(): Unfinished[] {
    return parseSaved<Unfinished[]>(this.savedUnfinished.get(), Array.isArray, []);
  }

  setCreator(creator: Address, isWanted: boolean) {
    if (this.creators.includes(creator) === isWanted) return;
    const others = this.creators.filter((other) => other !== creator);
    const creators = isWanted ? [creator, ...others] : others;
    this.savedCreators.set(JSON.stringify(creators.slice(0, MOST_BOOKMARKS)));
  }

  addUnfinished(game: Unfinished) {
    const others = this.unfinished.filter(({ tx }) => tx !== game.tx);
    this.savedUnfinished.set(JSON.stringify([game, ...others].slice(0, MOST_BOOKMARKS)));
  }

  removeUnfinished(tx: Hash) {
    this.savedUnfinished.set(JSON.stringify(this.unfinished.filter((game) => game.tx !== tx)));
  }
}
