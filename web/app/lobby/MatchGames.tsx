import { Link } from "@ui/basics/Link";
import { Table } from "@ui/basics/Table";
import { FORFEITS } from "@ui/game/wording";
import type { GameSummary, Match } from "@wire";
import { useEffect, useRef } from "react";
import { Loaded } from "../shell/Loaded";
import { reads } from "../store/reads";

const REFRESH_MS = 2000;

function verdict({ players, result }: GameSummary): string {
  if (!result) return "In play";
  if (result.winner === null) return result.reason === "rules" ? "Draw" : "Called off";
  const won = players.length === 1 ? "Finished" : `${players[result.winner]?.name} won`;
  return result.reason === "rules" || players.length !== 2
    ? won
    : `${won}: ${players[1 - result.winner]?.name} ${FORFEITS[result.reason]}`;
}

/** Every game of a match, each leading to its replay. */
export function MatchGames({ match }: { match: Match }) {
  const playing = match.state === "playing";
  const read = reads.useMatchQuery(match.id, { pollingInterval: playing ? REFRESH_MS : 0 });
  const wasPlaying = useRef(playing);
  useEffect(() => {
    if (wasPlaying.current && !playing) read.refetch();
    wasPlaying.current = playing;
  }, [playing, read.refetch]);

  const row = (game: GameSummary) => (
    <tr key={game.id}>
      <th scope="row">
        <Link href={`/${game.result ? "replay" : "game"}/${game.id}`}>Game {game.number}</Link>
      </th>
      <td>{verdict(game)}</td>
    </tr>
  );
  return (
    <Loaded what="games" read={read}>
      {({ games }) => (
        <div className="short-list">
          <Table label="The games of the match">
            <tbody>{games.map(row)}</tbody>
          </Table>
        </div>
      )}
    </Loaded>
  );
}
