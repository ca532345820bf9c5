import type { Contest, Match } from "@wire";
import { Table } from "../basics/Table";
import { classes } from "../classes";
import "./CrossTable.css";

export interface ResultsProps {
  contest: Pick<Contest, "players" | "standings" | "matches">;
  onOpen: (match: Match) => void;
}

/** Everyone against everyone, in the order of the standings. */
export function CrossTable({ contest: { players, standings, matches }, onOpen }: ResultsProps) {
  const meetings = new Map(
    matches.flatMap((match) =>
      [match.players, match.players.toReversed()].map((pair) => [pair.join(), match] as const),
    ),
  );
  const cell = (player: number, opponent: number) => {
    const match = meetings.get(`${player},${opponent}`);
    if (!match?.game) return <td key={opponent} className={classes(player === opponent && "diagonal")} />;
    const side = match.players.indexOf(player);
    const score = `${match.wins[side]}–${match.wins[1 - side]}`;
    const outcome =
      match.state !== "finished"
        ? "playing"
        : match.winner === null
          ? "drew"
          : match.winner === player
            ? "won"
            : "lost";
    return (
      <td key={opponent}>
        <button
          type="button"
          className={outcome}
          aria-label={`${players[player]?.name} ${outcome} ${score} against ${players[opponent]?.name}`}
          onClick={() => onOpen(match)}
        >
          {score}
        </button>
      </td>
    );
  };
  return (
    <Table label="Cross-table" className={classes("cross-table", standings.length > 16 && "crowded")}>
      <thead>
        <tr>
          <th scope="col">Player</th>
          {standings.map(({ player }, place) => (
            <th key={player} scope="col" title={players[player]?.name}>
              {place + 1}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {standings.map(({ player }, place) => (
          <tr key={player}>
            <th scope="row">
              <span className="muted">{place + 1}</span> <bdi>{players[player]?.name}</bdi>
            </th>
            {standings.map((opponent) => cell(player, opponent.player))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
