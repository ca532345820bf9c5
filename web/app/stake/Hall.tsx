import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { Segmented } from "@ui/basics/Field";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import type { Address } from "viem";
import { type Listing, pathOf, short, termsInWords } from "./games";
import { StakeButton } from "./StakeButton";
import type { Shared } from "./useVenue";

const MARKS = ["X", "O"].map((mark) => ({ value: mark, label: mark }));
const MOST_LISTED = 100;

/** The games that are open or in play, and the way to open one. */
export function Hall({ children, ...shared }: Shared & { children: ReactNode }) {
  const { account } = shared.venue;
  const { terms, listings } = shared.snapshot;
  const [mark, setMark] = useState("X");
  const navigate = useNavigate();
  const create = async () => {
    const isSent = await shared.acting.send({ functionName: "createGame", args: [mark], value: terms.stake });
    if (isSent) navigate(pathOf(account));
  };
  const isMine = (game: Listing) => game.creator === account || game.opponent === account;
  const [mine, others] = [listings.filter(isMine), listings.filter((game) => !isMine(game))];
  const [open, started] = [others.filter((game) => !game.opponent), others.filter((game) => game.opponent)];
  return (
    <div className="columns">
      <div className="stack">
        {mine.length > 0 && (
          <Card title="Your games">
            <Listings games={mine} account={account} action="Go to" />
          </Card>
        )}
        <Card title="Open games">
          {open.length > 0 ? (
            <Listings games={open} account={account} action="See" />
          ) : (
            <EmptyState title="Nobody else is waiting">Create a game, and it is listed here for others.</EmptyState>
          )}
        </Card>
        {started.length > 0 && (
          <Card title="In play">
            <Listings games={started} account={account} action="Watch" />
          </Card>
        )}
      </div>
      <div className="stack">
        <Card title="Create a game">
          <p>{termsInWords(terms)} Until someone joins, you can cancel for a full refund.</p>
          {mine.some((game) => game.creator === account) ? (
            <p className="muted">You can create another when your present game has ended.</p>
          ) : (
            <>
              <Segmented
                label="Your mark"
                hint="You move first with either."
                value={mark}
                choices={MARKS}
                onChange={setMark}
              />
              <StakeButton {...shared} verb="Create" onConfirm={create} />
            </>
          )}
        </Card>
        {children}
      </div>
    </div>
  );
}

function Listings({ games, account, action }: { games: Listing[]; account: Address; action: string }) {
  const name = (player: Address) => (player === account ? "you" : short(player));
  return (
    <ul className="plain-list stack tight">
      {games.slice(0, MOST_LISTED).map(({ creator, opponent, marks }) => (
        <li key={creator} className="row spread">
          <span>
            {marks[0]}: {name(creator)} · {marks[1]}: {opponent ? name(opponent) : "free"}
          </span>
          <LinkButton small href={pathOf(creator)} aria-label={`${action} the game of ${short(creator)}`}>
            {action} the game
          </LinkButton>
        </li>
      ))}
      {games.length > MOST_LISTED && <li className="muted">These are the newest {MOST_LISTED}.</li>}
    </ul>
  );
}
