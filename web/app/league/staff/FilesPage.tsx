import { Card } from "@ui/basics/Card";
import type { League } from "@wire";
import { DownloadButton } from "../DownloadButton";
import { apiPath, slugOfLeague } from "../paths";
import { useLeague } from "../useLeague";
import { ImportCard } from "./ImportCard";
import { SharedIdsCard } from "./SharedIdsCard";

const SOURCE_OF_MARKS: Record<League["state"], string> = {
  open: "They come from the ladder, and are provisional until the final is over.",
  final:
    "They come from the part of the final played so far, not from the ladder, and are provisional until it is over.",
  finished: "They come from the final.",
  unknown: "They are provisional until the final is over.",
};

export function FilesPage() {
  const { league } = useLeague();
  const isFinished = league.state === "finished";
  const file = (name: string, savedAs = name) => ({
    path: apiPath(league, name),
    fileName: `${slugOfLeague(league)}-${savedAs}`,
  });
  const marks = file("grades.csv", isFinished ? "grades.csv" : "provisional-grades.csv");
  return (
    <>
      <SharedIdsCard />
      <Card title="Downloads">
        <p className="muted">
          The marks are a CSV with a line for each student, with their account and id. {SOURCE_OF_MARKS[league.state]}
        </p>
        <div className="row">
          <DownloadButton variant="primary" {...marks}>
            {isFinished ? "Marks" : "Provisional marks"}
          </DownloadButton>
          <DownloadButton {...file("code.zip")}>All code</DownloadButton>
          <DownloadButton {...file("games.jsonl")}>All games</DownloadButton>
        </div>
      </Card>
      <div className="columns level">
        <ImportCard kind="roster" />
        <ImportCard kind="download" />
      </div>
    </>
  );
}
