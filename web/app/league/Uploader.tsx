import { Notice } from "@ui/basics/Feedback";
import { bringIntoSight } from "@ui/bringIntoSight";
import { CodeDrop } from "@ui/league/CodeDrop";
import type { PickedFile } from "@ui/league/picked";
import type { Entry } from "@wire";
import { useState } from "react";
import { useSingleAction } from "../hooks/useSingleAction";
import { failureOf, request } from "../net/http";
import { search } from "../store/reads";
import { pack } from "./pack";
import { apiPath } from "./paths";
import { useLeague } from "./useLeague";
import { useReread } from "./useReread";

interface UploaderProps {
  label: string;
  isOpponent?: boolean;
  onSent?: (entry: Entry) => void;
}

/** Sends what is dropped on it as a new entry: the viewer's team's, or else one of the staff's own opponents. */
export function Uploader({ label, isOpponent, onSent }: UploaderProps) {
  const { league } = useLeague();
  const reread = useReread();
  const { run, busy } = useSingleAction();
  // A toast would go away, and leave someone believing that they had handed in.
  const [refusal, setRefusal] = useState<string | null>(null);

  const send = async (files: Promise<PickedFile[]>) => {
    setRefusal(null);
    try {
      const upload = await pack(await files);
      const query = search({ name: upload.name, opponent: isOpponent ? "true" : null });
      const entry = await request<Entry>("POST", apiPath(league, "entries") + query, upload);
      onSent?.(entry);
    } catch (cause) {
      setRefusal(failureOf(cause).message);
    }
    reread();
  };
  return (
    <>
      <CodeDrop label={label} busy={busy} onFiles={(files) => run(() => send(files))} />
      {refusal && (
        <div ref={bringIntoSight}>
          <Notice tone="bad">
            <strong>That was not submitted.</strong> <span className="verbatim">{refusal}</span>
          </Notice>
        </div>
      )}
    </>
  );
}
