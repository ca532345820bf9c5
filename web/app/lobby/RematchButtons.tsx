import type { Contest, Lobby } from "@wire";
import type { ReactNode } from "react";
import { useMe } from "../store/store";
import { RematchOffer } from "./RematchOffer";
import { RestartButtons } from "./RestartButtons";
import { mayAskForRematch } from "./rematch";

interface RematchButtonsProps {
  lobby: Lobby;
  /** The lobby's latest, which is over. */
  contest: Contest;
  /** The host has started something, in which they may have no game. */
  onStarted?: () => void;
  /** Other buttons for the same row. */
  children?: ReactNode;
}

/** Every way that the viewer has to play again: a player's offer, and the host's new start. */
export function RematchButtons({ lobby, contest, onStarted, children }: RematchButtonsProps) {
  const viewer = useMe()?.id;
  const mayAsk = mayAskForRematch(lobby, contest, viewer);
  // Between strangers the host has no more say than the other.
  const mayStart = viewer === lobby.host.id && !lobby.strangers;
  return (
    <div className="stack tight">
      {mayAsk && <RematchOffer key={contest.number} lobby={lobby} contest={contest} />}
      {mayStart ? (
        <RestartButtons lobby={lobby} contest={contest} besideRematch={mayAsk} onStarted={onStarted}>
          {children}
        </RestartButtons>
      ) : (
        <div className="row">{children}</div>
      )}
    </div>
  );
}
