import type { Contest, Match, Standing } from "@wire";
import { ShortName } from "../basics/ShortName";
import { Table } from "../basics/Table";
import { classes } from "../classes";
import { GuestTag } from "../game/GuestTag";
import { toldApart } from "../names";
import { hasBegun, hasGames, type Scripted } from "./decisions";
import "./CrossTable.css";

export interface ResultsProps {
  contest: Pick<Contest, "players" | "standings" | "matches" | "byes"> & Scripted;
  onOpen: (match: Match) => void;
}

/** How a match went for one of its players: the cell's look, its text, and its words for a screen reader. */
function resultFor(player: number, match: Match, scripted?: boolean) {
  const side = match.players.indexOf(player);
  const score = `${match.wins[side]}–${match.wins[1 - side]}`;
  if (match.state !== "finished") return { look: "playing", text: `live ${score}`, words: `playing ${score}` };
  if (match.decision === "stopped") return { look: "void", text: "stopped", words: `was stopped at ${score}` };
  if (match.decision === "no_show" && scripted) return { look: "lost", text: "no result", words: "had no result" };
  if (match.decision === "no_show") return { look: "lost", text: "no-show", words: "lost as a no-show" };
  if (match.winner === null && match.decision !== "games") return { look: "void", text: "–", words: "had no result" };
  if (match.winner === null) return { look: "drew", text: `drew ${score}`, words: `drew ${score}` };
  const look = match.winner === player ? "won" : "lost";
  if (match.decision !== "walkover") return { look, text: score, words: `${look} ${score}` };
  return { look, text: look === "won" ? "walkover" : "gone", words: `${look} by walkover` };
}

/** About how many letters of a name fit at the head of a row. */
const NAME_ROOM = 16;

/** Everyone against everyone, in the order of the standings. */
export function CrossTable({ contest: { players, standings, matches, scripted }, onOpen }: ResultsProps) {
  const meetings = new Map(
    matches.flatMap((match) =>
      [match.players, match.players.toReversed()].map((pair) => [pair.join(), match] as const),
    ),
  );
  const shortNames = toldApart(
    players.map(({ name }) => name),
    NAME_ROOM,
  );
  const cell = (own: Standing, other: Standing) => {
    const key = other.player;
    if (own === other) return <td key={key} className="diagonal" />;
    const match = meetings.get(`${own.player},${other.player}`);
    // A match that a player leaves unplayed is a bye, whether it had been paired or not.
    const isCutShort = match?.decision === "walkover" || match?.decision === "stopped";
    const isLeftUnplayed = !match || !hasBegun(match) || (isCutShort && !hasGames(match));
    if (isLeftUnplayed && (own.withdrawn || other.withdrawn)) {
      return (
        <td key={key} className="wordy muted">
          {own.withdrawn ? "gone" : "bye"}
        </td>
      );
    }
    if (!match || !hasBegun(match)) return <td key={key} />;
    const { look, text, words } = resultFor(own.player, match, scripted);
    return (
      <td key={key}>
        <button
          type="button"
          className={classes(look, /^[a-z]/.test(text) && "wordy")}
          aria-label={`${players[own.player]?.name} ${words} against ${players[other.player]?.name}`}
          onClick={() => onOpen(match)}
        >
          {text}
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
        {standings.map((own, place) => (
          <tr key={own.player}>
            <th scope="row">
              <span className="muted">{place + 1}</span>{" "}
              <ShortName name={players[own.player]?.name} short={shortNames[own.player]} />
              <GuestTag player={players[own.player]} />
            </th>
            {standings.map((other) => cell(own, other))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
