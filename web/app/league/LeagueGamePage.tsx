import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { BotLog } from "@ui/league/BotLog";
import { STAGE_NAMES } from "@ui/league/figures";
import type { LeagueGame } from "@wire";
import { useParams } from "react-router";
import { useTitle } from "../hooks/usePage";
import { Replay } from "../replay/Replay";
import { Loaded } from "../shell/Loaded";
import { pagePath } from "./paths";
import { leagueReads } from "./reads";

export default function LeagueGamePage() {
  const { game: id = "" } = useParams();
  const read = leagueReads.useLeagueGameQuery(id);
  useTitle("Replay");
  return (
    <Loaded page what="game" read={read}>
      {(game) => (
        <Replay
          record={game.record}
          ownSeat={game.own_seats[0]}
          actions={<LinkButton href={pagePath({ code: game.league })}>Back to the league</LinkButton>}
          besideMoves={(ply) => <LogCard game={game} ply={ply} />}
        />
      )}
    </Loaded>
  );
}

function LogCard({ game: { record, logs, own_seats, stage }, ply }: { game: LeagueGame; ply: number }) {
  if (own_seats.length === 0) return null;
  const names = own_seats.length > 1 ? record.players.map(({ name }) => name) : undefined;
  return (
    <Card
      title={names ? "The bots' logs" : "Your bot's log"}
      aside={<span className="muted">{STAGE_NAMES[stage]}</span>}
    >
      {logs.length > 0 ? (
        <BotLog logs={logs} ply={ply} last={record.moves.length} names={names} />
      ) : (
        <p className="muted">No log was kept for this game. What a bot writes to standard error appears here.</p>
      )}
    </Card>
  );
}
