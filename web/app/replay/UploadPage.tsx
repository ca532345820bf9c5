import { LinkButton } from "@ui/basics/Button";
import { Spinner } from "@ui/basics/Feedback";
import { FileDrop } from "@ui/basics/FileDrop";
import { PageHeading } from "@ui/basics/PageHeading";
import { useState } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { useAction } from "../hooks/useAction";
import { useTitle } from "../hooks/usePage";
import { games } from "../net/commands";
import { stored } from "../storage";
import { Replay } from "./Replay";
import { type Opened, UploadContents } from "./UploadContents";

/** The server keeps nothing of an upload, so the tab does, for the sake of reload. */
const lastUpload = stored("parlor.upload", "sessionStorage");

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
      {busy ? <Spinner>Reading the file…</Spinner> : opened && <UploadContents opened={opened} />}
    </>
  );
}
