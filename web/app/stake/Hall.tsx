import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { Segmented } from "@ui/basics/Field";
import { useState } from "react";
import { useNavigate } from "react-router";
import { LiveGames, PastGames, SearchProgress, UnreadGames } from "./GameLists";
import { seatOf, termsInWords } from "./games";
import { pathOf } from "./links";
import { Page } from "./Page";
import { StakeButton } from "./StakeButton";
import { GameList } from "./search/GameList";
import type { Sender } from "./send/useSender";
import { type Session, useScreen } from "./useScreen";
import type { Venue } from "./venue";

const MARKS = ["X", "O"].map((mark) => ({ value: mark, label: mark }));

/** The games that are live, the account's past ones, and the way to open one. Only the lists wait for the search. */
export function Hall({ session }: { session: Session }) {
  const { venue } = session;
  const { account } = venue;
  const [list] = useState(() => new GameList(venue));
  const { view, refresh, sender, notices, accountCard } = useScreen(session, list);
  const searchOn = () => {
    list.budget.refill();
    refresh();
  };

  const live = view?.live ?? [];
  const mine = live.filter(({ game }) => seatOf(game, account) !== null);
  const others = live.filter(({ game }) => seatOf(game, account) === null);
  const open = others.filter(({ game }) => !game.opponent);
  const started = others.filter(({ game }) => game.opponent);
  return (
    <Page>
      {notices}
      <div className="columns">
        <div className="stack">
          {mine.length > 0 && (
            <Card title="Your games">
              <LiveGames games={mine} account={account} action="Go to" />
            </Card>
          )}
          <Card title="Open games">
            {open.length > 0 && <LiveGames games={open} account={account} action="See" />}
            {open.length === 0 && view?.hasAllLive && (
              <EmptyState title="Nobody else is waiting">Create a game, and it is listed here for others.</EmptyState>
            )}
            {!view?.hasAllLive && <SearchProgress view={view} sought="games" onSearch={searchOn} />}
          </Card>
          {started.length > 0 && (
            <Card title="In play">
              <LiveGames games={started} account={account} action="Watch" />
            </Card>
          )}
          {view && (view.past.length > 0 || !view.hasAllPast) && (
            <Card title="Your past games">
              <UnreadGames links={view.unread} account={account} />
              <PastGames games={view.past} venue={venue} />
              {!view.hasAllPast && <SearchProgress view={view} sought="games of yours" onSearch={searchOn} />}
            </Card>
          )}
        </div>
        <div className="stack">
          <CreateCard venue={venue} sender={sender} hasGame={mine.some(({ game }) => game.creator === account)} />
          {accountCard}
        </div>
      </div>
    </Page>
  );
}

function CreateCard({ venue, sender, hasGame }: { venue: Venue; sender: Sender; hasGame: boolean }) {
  const { account, terms } = venue;
  const [mark, setMark] = useState("X");
  const navigate = useNavigate();
  const create = () =>
    sender.send({ functionName: "createGame", args: [mark], value: terms.stake }, (tx) =>
      navigate(pathOf({ creator: account, tx })),
    );
  return (
    <Card title="Create a game">
      <p>{termsInWords(terms)} Until someone joins, you can cancel for a full refund.</p>
      {hasGame ? (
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
          <StakeButton venue={venue} sender={sender} verb="Create" onConfirm={create} />
        </>
      )}
    </Card>
  );
}
