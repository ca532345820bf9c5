import { Button, LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState, Notice, Spinner } from "@ui/basics/Feedback";
import { FileDrop } from "@ui/basics/FileDrop";
import { Link } from "@ui/basics/Link";
import { PageHeading } from "@ui/basics/PageHeading";
import { Table } from "@ui/basics/Table";
import { titleOf } from "@ui/boards/families";
import { count } from "@ui/text";
import type { GameRecord, Upload } from "@wire";
import { useState } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { useAction } from "../hooks/useAction";
import { useTitle } from "../hooks/usePage";
import { games } from "../net/commands";
import { stored } from "../storage";
import { Replay } from "./Replay";

type Opened = Upload & { file: string };

/** The server keeps nothing of an upload, so the tab does, for the sake of reload. */
const lastUpload = stored("parlor.upload", "sessionStorage");
const PAGE = 100;

function verdict({ players, result }: GameRecord): string {
  if (!result) return "Unfinished";
  return result.winner === null ? "Draw" : `${players[result.winner]?.name} won`;
}

export default function UploadPage() {
  useTitle("Open a game file");
  const navigate = useNavigate();
  const [params] = useSearchParams();
  const { run, busy } = useAction();
  const [opened, setOpened] = useState<Opened | null>(() => JSON.parse(lastUpload.get() ?? "null"));
  const open = (file: File) =>
    run(async () => {
      const upload = { ...(await games.upload(file)), file: file.name };
      lastUpload.set(JSON.stringify(upload));
      setOpened(upload);
      if (upload.records.length === 1 && upload.problems.length === 0) navigate("/upload?game=1");
    });

  const number = Number(params.get("game"));
  const record = opened?.records[number - 1];
  if (record) {
    const actions = (
      <>
        {number < opened.records.length && <LinkButton href={`/upload?game=${number + 1}`}>Next game</LinkButton>}
        <LinkButton href="/upload">All games</LinkButton>
      </>
    );
    return <Replay key={number} record={record} actions={actions} />;
  }
  return (
    <>
      <PageHeading title="Open a game file">
        Replay and analyse games that were played elsewhere. The server keeps nothing of the file.
      </PageHeading>
      <FileDrop label="Choose a file, or drop it here" onFile={open}>
        Records from <code>parlor match --out</code> or a download, or a <code>uabc</code> log. Up to 8 MB.
      </FileDrop>
      {busy ? <Spinner>Reading the file…</Spinner> : opened && <Contents opened={opened} />}
    </>
  );
}

function Contents({ opened: { file, records, problems } }: { opened: Opened }) {
  const [shown, setShown] = useState(PAGE);
  const row = (record: GameRecord, index: number) => (
    <tr key={index}>
      <th scope="row">
        <Link href={`/upload?game=${index + 1}`}>Game {index + 1}</Link>
      </th>
      <td>{record.players.map(({ name }) => name).join(" – ")}</td>
      <td>{verdict(record)}</td>
      <td>{titleOf(record.ruleset)}</td>
      <td className="number">{record.moves.length}</td>
    </tr>
  );
  return (
    <Card title={file} aside={<span className="muted">{count(records.length, "game")}</span>}>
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
              {["Game", "Players", "Result", "Ruleset"].map((heading) => (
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
      {shown < records.length && <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>}
    </Card>
  );
}
