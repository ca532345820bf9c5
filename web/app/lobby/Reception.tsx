import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Notice, Spinner } from "@ui/basics/Feedback";
import { leavingOf } from "@ui/lobby/leaving";
import { totalInWords, totalOf } from "@ui/lobby/totalTime";
import { count, duration } from "@ui/text";
import type { Lobby } from "@wire";
import { useSite } from "../shell/useSite";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { contestNoun, isLive } from "./contest";
import { SeatForm } from "./SeatForm";

function terms({ settings }: Lobby): string {
  const { games, move_time_ms, bot_move_time_ms, rated, opening_plies } = settings;
  const total = totalOf(settings);
  const people = move_time_ms === null ? "People have no clock" : `People have ${duration(move_time_ms)} a move`;
  const sentences = [
    `${count(games, rated ? "rated game" : "game")} a match.`,
    total
      ? `Each player has ${totalInWords(total)}.`
      : `${people}, and bots have ${duration(bot_move_time_ms)} a move.`,
    opening_plies && `Each pair of games opens with ${count(opening_plies, "random move")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** What a visitor other than the host can do in a lobby: take a seat, wait, or only watch. */
export function Reception({ lobby }: { lobby: Lobby }) {
  const me = useMe();
  const { code, contest } = lobby;
  const isSeated = lobby.players.some(({ id }) => id === me?.id);
  const isBanned = lobby.banned.some(({ id }) => id === me?.id);
  const needsAccount = lobby.settings.rated && !hasAccount(me);
  // There the seat's own form leads to signing in, and back.
  const takesNoGuests = useSite()?.no_guests;
  if (lobby.finished || lobby.strangers || isBanned) return null;

  if (!isSeated && code) {
    if (lobby.locked) return <Notice tone="warn">The host has locked this lobby. You can still watch.</Notice>;
    return (
      <Card title="You are invited">
        <p className="muted">{terms(lobby)}</p>
        {needsAccount && !takesNoGuests ? <AccountNeeded /> : <SeatForm primary codeOrId={code} />}
      </Card>
    );
  }
  // The server shows the code only to the lobby's players.
  if (!isSeated && leavingOf(lobby.departures, me?.id))
    return <Notice>To take a seat again, open the invitation link or ask the host for the code.</Notice>;
  if (isLive(contest)) return null;
  return (
    <Card>
      {contest ? (
        <p>The {contestNoun(contest)} is over. If the host starts another, this page will follow.</p>
      ) : (
        <Spinner>Waiting for the host to start.</Spinner>
      )}
      <p className="muted">{terms(lobby)}</p>
      {isSeated && needsAccount && <AccountNeeded />}
    </Card>
  );
}

function AccountNeeded() {
  const action = (
    <LinkButton small variant="primary" href="/account">
      Sign in or sign up
    </LinkButton>
  );
  return (
    <Notice tone="warn" action={action}>
      These games are rated, so you need an account to play them. Sign in, and then come back to this page.
    </Notice>
  );
}
