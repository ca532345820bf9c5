import { Button, LinkButton } from "@ui/basics/Button";
import { EmptyState, Notice, Spinner } from "@ui/basics/Feedback";
import { count } from "@ui/text";
import { useEffect, useState } from "react";
import { type Location, useLocation, useNavigate } from "react-router";
import { isLive, seatOf, short } from "./games";
import { type GameLink, pathOf } from "./links";
import { Page } from "./Page";
import { StakedTable } from "./StakedTable";
import { GameFollower, type GameView } from "./search/GameFollower";
import { type Session, useScreen } from "./useScreen";

/** Names one opening of a link. It stays the same when the page makes the link more exact. */
export const visitOf = (location: Location): string => location.state?.visit ?? `${location.key}${location.search}`;

/** The game that a link names. Key it by `visitOf`. */
export function LinkedGame({ session, link }: { session: Session; link: GameLink }) {
  const { venue, refreshFunds } = session;
  const { creator } = link;
  const [follower] = useState(() => new GameFollower(venue, link));
  const [namedOnlyCreator] = useState(!link.tx && link.end === undefined);
  const [hasJoined, setHasJoined] = useState(false);
  const { view, refresh, sender, notices, accountCard } = useScreen(session, follower);
  const location = useLocation();
  const navigate = useNavigate();

  const found = view?.kind === "found" ? view : null;
  const isOver = found !== null && !isLive(found.game);
  const isOnlooker = found !== null && seatOf(found.game, venue.account) === null;
  // The contract joins whichever game the creator has open, and that may by then have been their next.
  const hasJoinedNext = hasJoined && isOver && isOnlooker;
  const exactPath = found && pathOf(found.link);

  useEffect(() => {
    if (hasJoinedNext) {
      navigate(pathOf({ creator }), { replace: true });
    } else if (exactPath && exactPath !== `${location.pathname}${location.search}`) {
      navigate(exactPath, { replace: true, state: { visit: visitOf(location) } });
    }
  }, [hasJoinedNext, creator, exactPath, location, navigate]);

  useEffect(() => {
    if (isOver) refreshFunds();
  }, [isOver, refreshFunds]);

  if (!found) {
    const searchOn = () => {
      follower.budget.refill();
      refresh();
    };
    return (
      <Page>
        {notices}
        <NotFound view={view} link={link} onSearch={searchOn} />
        <div className="columns">{accountCard}</div>
      </Page>
    );
  }

  const join = () =>
    sender.send({ functionName: "joinGame", args: [creator], value: venue.terms.stake }, () => setHasJoined(true));
  const allNotices = (
    <>
      {notices}
      {namedOnlyCreator && isOver && isOnlooker && (
        <Notice>
          Your link named only {short(creator)}, so this is their latest game, and you did not play in it. Your own past
          games are under “All games”.
        </Notice>
      )}
    </>
  );
  return (
    <StakedTable venue={venue} view={found} sender={sender} onJoin={join} notices={allNotices}>
      {accountCard}
    </StakedTable>
  );
}

const allGames = <LinkButton href="/stake">All games</LinkButton>;

export function NoSuchGame() {
  return (
    <EmptyState title="This link names no game" action={allGames}>
      It may have been cut short or mistyped. Ask for it again, or look for the game in the list.
    </EmptyState>
  );
}

function NotFound({ view, link, onSearch }: { view: GameView | null; link: GameLink; onSearch: () => void }) {
  if (view?.kind === "missing") return <NoSuchGame />;
  if (view?.kind === "unmined") {
    return (
      <EmptyState title="This game is not on the chain" action={allGames}>
        The transaction that this link names is in no block. Check that the link is right. If the chain has just dropped
        the transaction, it may come back, and this page keeps looking. Until then no stake is paid.
      </EmptyState>
    );
  }
  if (view?.kind !== "searching") return <Spinner>Reading the game…</Spinner>;
  const actions = (
    <>
      {view.isPaused && <Button onClick={onSearch}>Search further</Button>}
      <LinkButton href={pathOf({ creator: link.creator })}>See their latest game</LinkButton>
      {allGames}
    </>
  );
  return (
    <EmptyState title={view.isPaused ? "This game has not been found yet" : "Looking for this game…"} action={actions}>
      {short(link.creator)} may have begun another since. There {view.blocksLeft === 1 ? "is" : "are"} up to{" "}
      {count(view.blocksLeft, "block")} left to search. If you are still playing it, it is their latest.
    </EmptyState>
  );
}
