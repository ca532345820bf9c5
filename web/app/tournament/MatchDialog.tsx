import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { Dialog } from "@ui/basics/Dialog";
import { matchVerdict, type Scripted } from "@ui/tournament/decisions";
import type { Contest, Lobby, Match } from "@wire";
import { useAction } from "../hooks/useAction";
import { MatchGames } from "../lobby/MatchGames";
import { lobbies } from "../net/commands";
import { barToReplay, costOfReplay } from "./replaying";

interface MatchDialogProps {
  contest: Contest & Scripted;
  match: Match;
  /** The lobby, for its host, while this is its latest contest. */
  hosted: Lobby | null;
  onClose: () => void;
}

export function MatchDialog({ contest, match, hosted, onClose }: MatchDialogProps) {
  const [first, second] = match.players.map((index) => contest.players[index]?.name);
  const verdict = matchVerdict(contest, match);
  const bar = hosted && barToReplay(hosted, contest, match);
  const { run, busy } = useAction();
  return (
    <Dialog title={`${first} ${match.game ? match.wins.join("–") : "–"} ${second}`} onClose={onClose}>
      {verdict && <p>{verdict}</p>}
      <MatchGames match={match} games={contest.settings.games} />
      {bar && <p className="muted small">{bar}</p>}
      {hosted && !bar && (
        <div className="row">
          <ConfirmButton
            busy={busy}
            question="Play this match again?"
            consequence={costOfReplay(hosted, contest, match)}
            onConfirm={() => run(() => lobbies.replayMatch(hosted.id, match.id)).then(onClose)}
          >
            Play this match again
          </ConfirmButton>
        </div>
      )}
    </Dialog>
  );
}
