import type { Contest } from "@wire";
import { Badge } from "../basics/Badge";
import { Table } from "../basics/Table";
import { classes } from "../classes";
import { PlayerName } from "../game/PlayerName";
import { capitalised } from "../text";

interface StandingsProps {
  contest: Pick<Contest, "players" | "standings" | "tie_breaks">;
  /** The ids of players who are away. */
  away?: readonly string[];
}

export function Standings({ contest: { players, standings, tie_breaks }, away = [] }: StandingsProps) {
  return (
    <Table label="Standings" className={classes("standings", standings.length > 10 && "crowded")}>
      <thead>
        <tr>
          <th scope="col" className="number">
            Rank
          </th>
          <th scope="col">Player</th>
          <th scope="col" className="number">
            Points
          </th>
          <th scope="col" className="number">
            <abbr title="Matches won, drawn and lost">W–D–L</abbr>
          </th>
          {tie_breaks.map((name) => (
            <th key={name} scope="col" className="number">
              {capitalised(name)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {standings.map((standing) => {
          const player = players[standing.player];
          return (
            player && (
              <tr key={standing.player}>
                <td className="number">{standing.rank}</td>
                <th scope="row">
                  <PlayerName player={{ name: player.name }} />{" "}
                  {standing.withdrawn ? (
                    <Badge tone="bad">Withdrawn</Badge>
                  ) : standing.eliminated ? (
                    <Badge>Out</Badge>
                  ) : (
                    away.includes(player.id) && <Badge tone="warn">Away</Badge>
                  )}
                </th>
                <td className="number">
                  <b>{standing.points}</b>
                </td>
                <td className="number">
                  {standing.wins}–{standing.draws}–{standing.losses}
                </td>
                {tie_breaks.map((name, index) => (
                  <td key={name} className="number muted">
                    {standing.tie_breaks[index]}
                  </td>
                ))}
              </tr>
            )
          );
        })}
      </tbody>
    </Table>
  );
}
