import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { fileSize } from "@ui/league/figures";
import { Output } from "@ui/league/Output";
import type { Entry } from "@wire";
import { useState } from "react";
import { useSingleAction } from "../hooks/useSingleAction";
import { requestText } from "../net/http";
import { DownloadButton } from "./DownloadButton";
import { entryPath } from "./paths";

/** More would make the page slow. */
const LARGEST_SHOWN = 256 * 2 ** 10;

export function SourceCard({ entry }: { entry: Entry }) {
  const { run, busy } = useSingleAction();
  const [source, setSource] = useState<string | null>(null);
  const path = `${entryPath(entry.id)}/source`;
  const mayBeText = entry.size <= LARGEST_SHOWN && !/\.zip$/i.test(entry.file_name);
  const show = async () => setSource(await requestText("GET", path));
  return (
    <Card title="Code">
      <p className="muted small verbatim">
        {entry.file_name} · {fileSize(entry.size)} · SHA-256 {entry.sha256}
      </p>
      <div className="row">
        <DownloadButton path={path} fileName={entry.file_name}>
          Download the code
        </DownloadButton>
        {mayBeText && source === null && (
          <Button busy={busy} onClick={() => run(show)}>
            Read it here
          </Button>
        )}
      </div>
      {source !== null && <Output label="The code">{source.includes("\0") ? "This file is not text." : source}</Output>}
    </Card>
  );
}
