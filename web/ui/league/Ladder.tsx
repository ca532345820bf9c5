import type { LeagueStanding } from "@wire";
import { type ReactNode, useMemo, useState } from "react";
import { Badge } from "../basics/Badge";
import { Button } from "../basics/Button";
import { TextField } from "../basics/Field";
import { Link } from "../basics/Link";
import { Table } from "../basics/Table";
import { classes } from "../classes";
import { percent, ratingName, ratingWithMargin, tally } from "./figures";
import { Interval, scaleOf } from "./Interval";
import "./Ladder.css";

/** A ladder is drawn again every few seconds, so a long one shows this many at a time. */
const ROWS_AT_ONCE = 50;

interface LadderProps {
  standings: readonly LeagueStanding[];
  opponents: readonly LeagueStanding[];
  /** The viewer's team, whose row is marked and always shown. */
  ownTeam: string | null;
  isSolo: boolean;
  /** Where a team's name leads, for those who may look. */
  hrefOf?: (standing: LeagueStanding) => string;
  actionsOf?: (standing: LeagueStanding) => ReactNode;
}

export function Ladder({ standings, opponents, ownTeam, isSolo, hrefOf, actionsOf }: LadderProps) {
  const [most, setMost] = useState(ROWS_AT_ONCE);
  const [sought, setSought] = useState("");
  const scale = useMemo(() => scaleOf([...standings, ...opponents]), [standings, opponents]);
  const words = sought.trim().toLowerCase();
  const found = standings.filter(({ name }) => name.toLowerCase().includes(words));
  const shown = found.filter(({ team }, index) => index < most || team === ownTeam);

  const row = (standing: LeagueStanding) => {
    const isFixed = standing.rank === 0;
    const isOwn = standing.team === ownTeam;
    const name = <bdi>{standing.name}</bdi>;
    return (
      <tr key={standing.entry} className={classes(isOwn && "own")}>
        <td className="number">{!isFixed && standing.rank}</td>
        <th scope="row">
          {hrefOf && !isFixed ? <Link href={hrefOf(standing)}>{name}</Link> : name}{" "}
          {isFixed ? <Badge>Fixed</Badge> : <span className="muted small">v{standing.version}</span>}{" "}
          {isOwn && <Badge tone="good">You</Badge>}
        </th>
        <td className="ladder-rating">
          <div>
            <span>{ratingWithMargin(standing, isSolo)}</span>
            <Interval record={standing} scale={scale} />
          </div>
        </td>
        <td className="number detail">{standing.games.toLocaleString("en")}</td>
        {!isSolo && <td className="number detail">{tally(standing)}</td>}
        {opponents.map(({ entry }, index) => (
          <td key={entry} className="number detail">
            {percent(standing.against[index])}
          </td>
        ))}
        {actionsOf && (
          <td>
            <div className="ladder-actions">{actionsOf(standing)}</div>
          </td>
        )}
      </tr>
    );
  };
  return (
    <>
      {standings.length > ROWS_AT_ONCE && (
        <TextField label="Find a team" type="search" autoComplete="off" value={sought} onChange={setSought} />
      )}
      <Table label="Standings" className="ladder">
        <thead>
          <tr>
            <th scope="col" className="number">
              #
            </th>
            <th scope="col">Team</th>
            <th scope="col">{ratingName(isSolo)}</th>
            {["Games", ...(isSolo ? [] : ["Won–drawn–lost"])].map((heading) => (
              <th key={heading} scope="col" className="number detail">
                {heading}
              </th>
            ))}
            {opponents.map(({ entry, name }) => (
              <th key={entry} scope="col" className="number detail">
                Against <bdi>{name}</bdi>
              </th>
            ))}
            {actionsOf && (
              <th scope="col">
                <span className="visually-hidden">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>{shown.map(row)}</tbody>
        <tbody className="ladder-fixed">{opponents.map(row)}</tbody>
      </Table>
      {words && found.length === 0 && <p className="muted">No team has that in its name.</p>}
      {shown.length < found.length && (
        <Button onClick={() => setMost(most + 2 * ROWS_AT_ONCE)}>
          Show more of the {found.length.toLocaleString("en")} teams
        </Button>
      )}
    </>
  );
}
