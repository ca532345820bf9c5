import { LinkButton } from "@ui/basics/Button";
import { Notice, Spinner } from "@ui/basics/Feedback";
import { FileDrop } from "@ui/basics/FileDrop";
import { PageHeading } from "@ui/basics/PageHeading";
import type { GameRecord } from "@wire";
import { useEffect } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { useAction } from "../hooks/useAction";
import { useNumberParam } from "../hooks/useNumberParam";
import { useTitle } from "../hooks/usePage";
import { games } from "../net/commands";
import { forfeitReason } from "./forfeitReason";
import { keepUpload } from "./keptUploads";
import { Replay } from "./Replay";
import { UploadContents } from "./UploadContents";
import { GAMES_A_PAGE, gamePath, listPath } from "./uploadPaths";
import { useUpload } from "./useUpload";

/** The server's limit. */
const LARGEST_MB = 8;
const MB = 1024 * 1024;

function checkSize({ size }: File) {
  if (size <= LARGEST_MB * MB) return;
  // Rounded up, so that it never reads the same as the limit.
  const megabytes = Math.ceil((10 * size) / MB) / 10;
  throw new Error(`That file is ${megabytes} MB, and the limit is ${LARGEST_MB} MB. Split it, and open each part.`);
}

export default function UploadPage() {
  useTitle("Open a game file");
  const navigate = useNavigate();
  const { run, busy } = useAction();
  const key = useSearchParams()[0].get("file");
  const number = useNumberParam("game") ?? 0;
  const opened = useUpload(key);

  const open = (file: File) =>
    run(async () => {
      checkSize(file);
      const upload = await games.upload(file);
      const kept = await keepUpload({ ...upload, file: file.name });
      const isOneGame = upload.records.length === 1 && upload.problems.length === 0;
      navigate(isOneGame ? gamePath(kept, 1) : listPath(kept));
    });

  if (opened === undefined) return <Spinner>Loading the file…</Spinner>;
  const record = opened?.records[number - 1];
  if (key && record) {
    const isLast = number === opened.records.length;
    return <UploadedGame key={`${key} ${number}`} file={key} number={number} record={record} isLast={isLast} />;
  }
  return (
    <>
      <PageHeading title="Open a game file">
        Replay and analyse games that were played elsewhere. The server keeps nothing of the file.
      </PageHeading>
      {key && !opened && (
        <Notice tone="warn">
          This browser does not have that file: it keeps only its latest few. Choose it again.
        </Notice>
      )}
      <FileDrop label="Choose a file, or drop it here" onFile={open}>
        Records from <code>parlor match --out</code> or a download, or a <code>uabc</code> log. Up to {LARGEST_MB} MB.
      </FileDrop>
      {busy ? <Spinner>Reading the file…</Spinner> : key && opened && <UploadContents fileKey={key} opened={opened} />}
    </>
  );
}

interface UploadedGameProps {
  file: string;
  number: number;
  record: GameRecord;
  isLast: boolean;
}

function UploadedGame({ file, number, record, isLast }: UploadedGameProps) {
  // It may have been picked from far down the list.
  useEffect(() => {
    window.scrollTo(0, 0);
  }, []);

  const reason = forfeitReason(record);
  const actions = (
    <>
      {!isLast && <LinkButton href={gamePath(file, number + 1)}>Next game</LinkButton>}
      <LinkButton href={listPath(file, Math.ceil(number / GAMES_A_PAGE) * GAMES_A_PAGE)}>All games</LinkButton>
    </>
  );
  return (
    <Replay record={record} actions={actions}>
      {reason && <Notice tone="warn">{reason}</Notice>}
    </Replay>
  );
}
