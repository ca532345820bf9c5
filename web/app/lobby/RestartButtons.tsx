import { Button } from "@ui/basics/Button";
import { seatsText, seatsTwo } from "@ui/game/scriptFacts";
import { listed } from "@ui/text";
import type { Contest, Lobby } from "@wire";
import type { ReactNode } from "react";
import { useAction } from "../hooks/useAction";
import { useTerms } from "../hooks/useRulesets";
import { lobbies } from "../net/commands";
import { isTournament } from "./contest";
import { formatFor } from "./lineup";
import { hasNewSettings, newcomers, type Rematch, rematch } from "./rematch";

interface RestartButtonsProps {
  lobby: Lobby;
  /** The lobby's latest, which is over. */
  contest: Contest;
  /** A rematch is on offer too, so these show only if they would start something else. */
  besideRematch?: boolean;
  onStarted?: () => void;
  /** Other buttons for the same row. */
  children?: ReactNode;
}

/** The host's way to start again without going back to the lobby. */
export function RestartButtons({ lobby, contest, besideRematch, onStarted, children }: RestartButtonsProps) {
  const { run, busy } = useAction();
  const seats = useTerms(lobby).data;
  const joining = seats ? newcomers(lobby, contest, seats) : [];
  const isWanted = !besideRematch || joining.length > 0 || hasNewSettings(lobby, contest);
  const withAll = seats && isWanted && rematch(lobby, contest, seats, joining);
  const withoutNewcomers = seats && joining.length > 0 && rematch(lobby, contest, seats, []);
  const begin = async ({ start }: Rematch) => {
    if (await run(() => lobbies.start(lobby.id, start))) onStarted?.();
  };

  const names = joining.length > 3 ? `${joining.length} more players` : listed(joining.map(({ name }) => name));
  const format = seats && withAll && formatFor(withAll.players.length, lobby.settings.format, seats.most_seats);
  const growth = format && !isTournament(contest) ? ", which makes it a tournament" : "";
  return (
    <div className="stack tight">
      <div className="row">
        {withAll && (
          <Button variant={besideRematch ? "plain" : "primary"} busy={busy} onClick={() => begin(withAll)}>
            {isTournament(contest) ? "Run it again" : "Start a new game"}
          </Button>
        )}
        {withoutNewcomers && (
          <Button busy={busy} onClick={() => begin(withoutNewcomers)}>
            Same players only
          </Button>
        )}
        {children}
      </div>
      {seats && isWanted && !withAll && (
        <p className="muted small">
          {lobby.players.length > seats.most_seats && !seatsTwo(seats)
            ? `This game takes ${seatsText(seats)}. Choose who plays in the lobby.`
            : "Too few players are left in the lobby to start again."}
        </p>
      )}
      {withAll && joining.length > 0 && (
        <p className="muted small">
          {names} will play too{growth}.
        </p>
      )}
    </div>
  );
}
