import { Badge } from "@ui/basics/Badge";
import { Button, LinkButton } from "@ui/basics/Button";
import { Spinner } from "@ui/basics/Feedback";
import { count } from "@ui/text";
import type { Address } from "viem";
import { type StakedGame, seatOf, short } from "./games";
import { type GameLink, pathOf } from "./links";
import { payoutInWords, resultInWords } from "./results";
import { type ListView, type LiveGame, MOST_LISTED, type PastGame } from "./search/GameList";
import type { Venue } from "./venue";

/** What a player must know without opening the game, since its clock runs meanwhile. */
function TurnBadge({ game, isLate, account }: { game: StakedGame; isLate: boolean; account: Address }) {
  const seat = seatOf(game, account);
  if (seat === null || game.turn === null) return null;
  if (game.turn === seat) return isLate ? <Badge tone="bad">Out of time</Badge> : <Badge tone="warn">Your move</Badge>;
  return isLate ? <Badge tone="good">Claim your win</Badge> : <Badge>Their move</Badge>;
}

export function LiveGames({ games, account, action }: { games: LiveGame[]; account: Address; action: string }) {
  const name = (player: Address) => (player === account ? "you" : short(player));
  return (
    <ul className="plain-list stack tight">
      {games.map(({ game, game: { creator, opponent, marks }, link, isLate }) => (
        <li key={creator} className="row spread">
          <span>
            {marks[0]}: {name(creator)} · {marks[1]}: {opponent ? name(opponent) : "free"}{" "}
            <TurnBadge game={game} isLate={isLate} account={account} />
          </span>
          <LinkButton small href={pathOf(link)} aria-label={`${action} the game of ${short(creator)}`}>
            {action} the game
          </LinkButton>
        </li>
      ))}
      {games.length >= MOST_LISTED && <li className="muted">These are the newest {MOST_LISTED}.</li>}
    </ul>
  );
}

export function PastGames({ games, venue: { account, terms } }: { games: PastGame[]; venue: Venue }) {
  if (games.length === 0) return null;
  return (
    <ul className="plain-list stack tight" aria-label="Your past games">
      {games.map(({ ending, link, isFinal }) => {
        const result = resultInWords(ending.game, account);
        return (
          <li key={`${ending.block} ${ending.logIndex}`} className="row spread">
            <div>
              <p>
                {result} {!isFinal && <Badge tone="warn">Not final yet</Badge>}
              </p>
              <p className="muted small">{payoutInWords(ending, account, terms)}</p>
            </div>
            <LinkButton small href={pathOf(link)} aria-label={`Look back: ${result}`}>
              Look back
            </LinkButton>
          </li>
        );
      })}
    </ul>
  );
}

export function UnreadGames({ links, account }: { links: GameLink[]; account: Address }) {
  if (links.length === 0) return null;
  return (
    <ul className="plain-list stack tight" aria-label="Your games that have ended">
      {links.map((link) => (
        <li key={pathOf(link)} className="row spread">
          <span>
            {link.creator === account ? "A game that you created" : `Your game with ${short(link.creator)}`} has ended.
          </span>
          <LinkButton small href={pathOf(link)}>
            See the result
          </LinkButton>
        </li>
      ))}
    </ul>
  );
}

interface SearchProgressProps {
  view: ListView | null;
  sought: string;
  onSearch: () => void;
}

/** How far an unfinished search has come. */
export function SearchProgress({ view, sought, onSearch }: SearchProgressProps) {
  if (!view) return <Spinner>Looking for {sought}…</Spinner>;
  const progress = `Searched ${count(view.blocksSearched, "block")}, with ${view.blocksLeft.toLocaleString("en")} to go.`;
  if (!view.isPaused) return <Spinner>{`Looking for older ${sought}. ${progress}`}</Spinner>;
  return (
    <div className="row spread">
      <p className="muted">{`There may be older ${sought}. ${progress}`}</p>
      <Button small onClick={onSearch}>
        Search further back
      </Button>
    </div>
  );
}
