import { Dialog } from "@ui/basics/Dialog";
import { Form } from "@ui/basics/Form";
import type { Contest, Match } from "@wire";
import { MatchGames } from "../lobby/MatchGames";
import { lobbies } from "../net/commands";

interface MatchDialogProps {
  contest: Contest;
  match: Match;
  /** The lobby's id, for its host. */
  hosted: string | null;
  onClose: () => void;
}

export function MatchDialog({ contest, match, hosted, onClose }: MatchDialogProps) {
  const [first, second] = match.players.map((index) => contest.players[index]?.name);
  return (
    <Dialog title={`${first} ${match.wins.join("–")} ${second}`} onClose={onClose}>
      <MatchGames match={match} />
      {hosted && (
        <Form
          action="Play this match again"
          variant="plain"
          onSubmit={() => lobbies.replayMatch(hosted, match.id).then(onClose)}
        >
          <p className="muted small">
            Playing it again strikes this result from the standings{match.bracket ? ", with every later round" : ""}.
          </p>
        </Form>
      )}
    </Dialog>
  );
}
