import type { Entry } from "@wire";
import { Notice, Spinner } from "../basics/Feedback";
import { Output } from "./Output";

/** How an entry's check is going, or exactly why it failed. */
export function Check({ entry: { state, version, log } }: { entry: Entry }) {
  if (state === "queued") return <Spinner>Version {version} has arrived, and waits to be built and tried…</Spinner>;
  if (state !== "failed") return <Notice>Version {version} passed its check.</Notice>;
  const [reason, ...lines] = log.split("\n");
  const output = lines.join("\n").replace(/^\n+/, "").trimEnd();
  return (
    <>
      <Notice tone="bad">
        <strong>Version {version} failed its check:</strong> <span className="verbatim">{reason}</span>
      </Notice>
      {output && <Output label={`What version ${version} printed`}>{output}</Output>}
    </>
  );
}
