import { Badge } from "@ui/basics/Badge";
import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState, Notice } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import { Table } from "@ui/basics/Table";
import { titleOf } from "@ui/boards/families";
import { RemarkKey } from "@ui/game/RemarkKey";
import { REMARKS, remarkOf } from "@ui/game/remarks";
import { resultInBrief } from "@ui/game/wording";
import { capitalised, count } from "@ui/text";
import type { GameRecord } from "@wire";
import { useNavigate } from "react-router";
import { useNumberParam } from "../hooks/useNumberParam";
import type { Opened } from "./keptUploads";
import { GAMES_A_PAGE, gamePath, listPath } from "./uploadPaths";

/** "Contest 2, round 1", as far as the record says. */
function placeOf({ contest, round }: GameRecord): string {
  return capitalised([contest && `contest ${contest}`, round && `round ${round}`].filter(Boolean).join(", "));
}

function Result({ record }: { record: GameRecord }) {
  const { players, result } = record;
  const remark = remarkOf(record);
  const brief = result ? resultInBrief({ result, names: players.map(({ name }) => name), remark }) : "Unfinished";
  const label = remark && REMARKS[remark].label;
  return (
    <>
      {brief} {label && label !== brief && <Badge>{label}</Badge>}
    </>
  );
}

/** The games of an opened file, and the lines of it that could not be read. */
export function UploadContents({ fileKey, opened }: { fileKey: string; opened: Opened }) {
  const { file, records, problems } = opened;
  // Kept in the address, so that Back finds the list as it was left.
  const shown = useNumberParam("shown") ?? GAMES_A_PAGE;
  const navigate = useNavigate();
  const showMore = () => navigate(listPath(fileKey, shown + GAMES_A_PAGE), { replace: true });
  const remarks = records.flatMap((record) => remarkOf(record) ?? []);
  const struck = remarks.filter((remark) => remark === "struck").length;
  const size = `${count(records.length, "game")}${struck > 0 ? `, ${struck} struck` : ""}`;
  const hasPlaces = records.some(placeOf);
  const headings = ["Game", "Players", "Result", ...(hasPlaces ? ["Played in"] : []), "Ruleset"];
  const row = (record: GameRecord, index: number) => (
    <tr key={index}>
      <th scope="row">
        <Link href={gamePath(fileKey, index + 1)}>Game {index + 1}</Link>
      </th>
      <td>
        {record.players.map(({ name }, seat) => (
          <span key={seat}>
            {seat > 0 && " – "}
            <bdi>{name}</bdi>
          </span>
        ))}
      </td>
      <td>
        <Result record={record} />
      </td>
      {hasPlaces && <td>{placeOf(record)}</td>}
      <td>{titleOf(record)}</td>
      <td className="number">{record.moves.length}</td>
    </tr>
  );
  return (
    <Card title={file} aside={<span className="muted">{size}</span>}>
      {problems.length > 0 && (
        <Notice tone="warn">
          <strong>Some of the file could not be read.</strong>
          <ul className="plain-list">
            {problems.map(({ line, message }) => (
              <li key={`${line} ${message}`}>
                Line {line}: {message}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {records.length === 0 ? (
        <EmptyState title="No games in this file">
          Try a file of records, one game a line, or a log that uabc wrote.
        </EmptyState>
      ) : (
        <Table label="The games in the file">
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
              <th scope="col" className="number">
                Moves
              </th>
            </tr>
          </thead>
          <tbody>{records.slice(0, shown).map(row)}</tbody>
        </Table>
      )}
      <RemarkKey remarks={remarks} />
      {shown < records.length && <Button onClick={showMore}>Show more</Button>}
    </Card>
  );
}
