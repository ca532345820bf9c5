import { Dialog } from "@ui/basics/Dialog";
import { Form } from "@ui/basics/Form";
import { matchVerdict } from "@ui/tournament/decisions";
import type { Contest, Lobby, Match } from "@wire";
import { MatchGames } from "../lobby/MatchGames";
import { lobbies } from "../net/commands";
import { barToReplay } from "./replaying";

interface MatchDialogProps {
  contest: Contest;
  match: Match;
  /** The lobby, for its host, while this is its latest contest. */
  hosted: Lobby | null;
  onClose: () => void;
}

export function MatchDialog({ contest, match, hosted, onClose }: MatchDialogProps) {
  const [first, second] = match.players.map((index) => contest.players[index]?.name);
  const verdict = matchVerdict(contest, match);
  const bar = hosted && barToReplay(hosted, contest, match);
  const tables = contest.settings.rated ? "standings, records and ratings" : "standings and records";
  return (
    <Dialog title={`${first} ${match.game ? match.wins.join("–") : "–"} ${second}`} onClose={onClose}>
      {verdict && <p>{verdict}</p>}
      <MatchGames match={match} games={contest.settings.games} />
      {bar && <p className="muted small">{bar}</p>}
      {hosted && !bar && (
        <Form
          action="Play this match again"
          variant="plain"
          onSubmit={() => lobbies.replayMatch(hosted.id, match.id).then(onClose)}
        >
          <p className="muted small">
            Playing it again strikes this result from the {tables}
            {match.bracket ? ", with every later round" : ""}.
          </p>
        </Form>
      )}
    </Dialog>
  );
}
