import { type Figure, Figures } from "@ui/admin/Figures";
import { percent, ratingName, ratingWithMargin, tally } from "@ui/league/figures";
import type { EntryRecord } from "@wire";
import { useLeague } from "./useLeague";

/** How an entry has done, after any figures that come `first`. */
export function RecordFigures({ record, first = [] }: { record: EntryRecord; first?: Figure[] }) {
  const { league, seats } = useLeague();
  const isSolo = seats === 1;
  const figures = [
    ...first,
    { label: ratingName(isSolo), value: ratingWithMargin(record, isSolo) },
    isSolo ? { label: "Games", value: record.games } : { label: "Won–drawn–lost", value: tally(record) },
    ...(record.forfeits > 0 ? [{ label: "Forfeited", value: record.forfeits }] : []),
    ...league.opponents.map(({ name }, index) => ({ label: `Against ${name}`, value: percent(record.against[index]) })),
  ];
  return <Figures figures={figures} />;
}
