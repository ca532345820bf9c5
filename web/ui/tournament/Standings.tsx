import type { Contest, Standing } from "@wire";
import { Badge } from "../basics/Badge";
import { ShortName } from "../basics/ShortName";
import { Table } from "../basics/Table";
import { classes } from "../classes";
import { GuestTag } from "../game/GuestTag";
import { LEAVINGS, leavingOf } from "../lobby/leaving";
import { toldApart } from "../names";
import { capitalised } from "../text";
import type { Scripted } from "./decisions";
import { footnotesOn, notesOn } from "./standingNotes";
import "../game/PlayerName.css";
import "./Standings.css";

/** About how many letters of a name fit in its column. */
const NAME_ROOM = 22;

interface StandingsProps {
  contest: Contest & Scripted;
  /** The ids of players who are away. */
  away?: readonly string[];
}

export function Standings({ contest, away = [] }: StandingsProps) {
  const { players, standings, tie_breaks } = contest;
  const notes = standings.map((standing) => notesOn(standing, contest));
  const hasNotes = notes.some(Boolean);
  const shortNames = toldApart(
    players.map(({ name }) => name),
    NAME_ROOM,
  );

  const badge = (standing: Standing, id: string) => {
    if (standing.withdrawn) {
      const leaving = leavingOf(contest.departures, id) ?? "unknown";
      return <Badge tone="bad">{LEAVINGS[leaving].label}</Badge>;
    }
    if (standing.absent) return <Badge tone="bad">Absent</Badge>;
    if (contest.winners.includes(standing.player)) return <Badge tone="good">Winner</Badge>;
    if (standing.eliminated) return <Badge>Out</Badge>;
    return away.includes(id) && <Badge tone="warn">Away</Badge>;
  };

  return (
    <>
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
            {hasNotes && (
              <th scope="col" className="standing-notes-heading">
                Notes
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {standings.map((standing, place) => {
            const player = players[standing.player];
            return (
              player && (
                <tr key={standing.player}>
                  <td className="number">{standing.rank}</td>
                  <th scope="row">
                    <span className="player-name">
                      <ShortName name={player.name} short={shortNames[standing.player]} />
                    </span>
                    <GuestTag player={player} /> {badge(standing, player.id)}
                    {notes[place] && <p className="muted notes-under-name">{notes[place]}</p>}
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
                  {hasNotes && <td className="muted standing-notes">{notes[place]}</td>}
                </tr>
              )
            );
          })}
        </tbody>
      </Table>
      {footnotesOn(contest).map((footnote) => (
        <p key={footnote} className="muted small">
          {footnote}
        </p>
      ))}
    </>
  );
}
