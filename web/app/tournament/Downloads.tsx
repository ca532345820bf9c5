import { LinkButton } from "@ui/basics/Button";
import { API } from "../net/http";

const FILES = [
  { label: "JSON", route: "stats.json", name: "stats", type: "json" },
  { label: "Standings CSV", route: "standings.csv", name: "standings", type: "csv" },
  { label: "Matches CSV", route: "matches.csv", name: "matches", type: "csv" },
  { label: "Records", route: "records", name: "games", type: "jsonl" },
];

/** The files of one contest. */
export function Downloads({ lobby, number }: { lobby: string; number: number }) {
  return (
    <div className="row">
      {FILES.map(({ label, route, name, type }) => (
        <LinkButton
          key={route}
          icon="download"
          download={`${name}-${number}.${type}`}
          href={`${API}/lobbies/${lobby}/${route}?contest=${number}`}
        >
          {label}
        </LinkButton>
      ))}
    </div>
  );
}
