import { Card } from "@ui/basics/Card";
import { DownloadButton } from "../DownloadButton";
import { apiPath, slugOfLeague } from "../paths";
import { useLeague } from "../useLeague";
import { ImportCard } from "./ImportCard";

export function FilesPage() {
  const { league } = useLeague();
  const isFinished = league.state === "finished";
  const file = (name: string) => ({ path: apiPath(league, name), fileName: `${slugOfLeague(league)}-${name}` });
  return (
    <>
      <Card title="Downloads">
        <p className="muted">
          The marks are a CSV with a line for each student, with their account and id.{" "}
          {isFinished ? "They come from the final." : "They are provisional until the final is over."}
        </p>
        <div className="row">
          <DownloadButton variant="primary" {...file("grades.csv")}>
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
