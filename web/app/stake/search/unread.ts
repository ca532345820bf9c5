// A game can end while its player is away, further back than a search soon reaches. Its link still finds the result.
import type { Address } from "viem";
import { isLive, type StakedGame, seatOf } from "../games";
import type { GameLink } from "../links";
import type { Venue } from "../venue";

/** Links to the account's games that have ended, and whose endings the search has not found. */
export function unreadGames(venue: Venue, stored: Map<Address, StakedGame | null>): GameLink[] {
  const { account, bookmarks, journal } = venue;
  const { unfinished } = bookmarks;
  const endings = journal.ownEndings();

  const unread = unfinished.filter(({ creator, tx, lastSeen }) => {
    const game = stored.get(creator);
    const isNewest = unfinished.find((other) => other.creator === creator)?.tx === tx;
    const isStillPlayed = game && isLive(game) && isNewest && seatOf(game, account) !== null;
    const next = endings.findLast((ending) => ending.creator === creator && ending.block > lastSeen.block);
    const isFound = next && journal.hasSearched(lastSeen.block + 1, next.block);
    return stored.has(creator) && !isStillPlayed && !isFound;
  });
  const links: GameLink[] = unread.map(({ creator, tx }) => ({ creator, tx }));

  // Storage has the last game that the account created, in whichever browser that was.
  const own = stored.get(account);
  const isListed = [...unread, ...endings].some(({ creator }) => creator === account);
  if (own && !isLive(own) && !isListed) links.push({ creator: account });
  return links;
}
