import type { ContestSummary } from "@wire";
import { Link } from "../basics/Link";
import { count, day } from "../text";
import { outcomeLine } from "../tournament/outcome";
import { FORMAT_NAMES } from "./choices";
import "./ContestList.css";

interface ContestListProps {
  contests: readonly ContestSummary[];
  hrefOf: (number: number) => string;
}

/** A lobby's contests, with their winners. */
export function ContestList({ contests, hrefOf }: ContestListProps) {
  const row = (contest: ContestSummary) => {
    const isOver = contest.state === "finished" || contest.state === "stopped";
    const facts = [
      contest.format ? FORMAT_NAMES[contest.format] : "Match",
      count(contest.players, "player"),
      contest.rated && "rated",
      day(contest.started_at),
    ];
    return (
      <li key={contest.number}>
        <Link href={hrefOf(contest.number)}>Contest {contest.number}</Link>
        <div>
          <strong>{isOver ? outcomeLine(contest) : "In play"}</strong>
          <p className="muted small">{facts.filter(Boolean).join(" · ")}</p>
        </div>
      </li>
    );
  };
  return (
    <ul className="plain-list contest-list" aria-label="Contests">
      {contests.map(row)}
    </ul>
  );
}
