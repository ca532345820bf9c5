import type { Entry, LeagueStanding, Team } from "@wire";
import type { ReactNode } from "react";
import { Item, Items } from "../admin/Items";
import { Badge } from "../basics/Badge";
import { Link } from "../basics/Link";
import { count, moment } from "../text";
import { LANGUAGE_NAMES, percent, ratingName, ratingWithMargin } from "./figures";

interface VersionsProps {
  team: Pick<Team, "entries" | "entry" | "final_entry" | "disqualified">;
  opponents: readonly Pick<LeagueStanding, "name">[];
  isSolo: boolean;
  hrefOf: (entry: Entry) => string;
  actionsOf?: (entry: Entry) => ReactNode;
}

/** A team's entries, newest first, with how each has done on the ladder. */
export function Versions({ team, opponents, isSolo, hrefOf, actionsOf }: VersionsProps) {
  const item = (entry: Entry) => {
    const { id, record, language } = entry;
    const title = (
      <>
        <Link href={hrefOf(entry)}>
          <strong>Version {entry.version}</strong>
        </Link>
        {entry.state === "queued" && <Badge tone="warn">Being checked</Badge>}
        {entry.state === "failed" && <Badge tone="bad">Failed</Badge>}
        {id === team.entry && team.disqualified === null && <Badge tone="good">In play</Badge>}
        {id === team.final_entry && <Badge tone="good">In the final</Badge>}
      </>
    );
    const facts = [entry.file_name, language && LANGUAGE_NAMES[language], moment(entry.submitted_at)];
    const scores = opponents.flatMap(({ name }, index) => {
      const share = record?.against[index] ?? null;
      return share === null ? [] : `${percent(share)} against ${name}`;
    });
    return (
      <Item key={id} title={title} facts={facts} actions={actionsOf?.(entry)}>
        {!!record?.games && (
          <p className="small">
            On the ladder: {ratingName(isSolo).toLowerCase()} <strong>{ratingWithMargin(record, isSolo)}</strong> after{" "}
            {[count(record.games, "game"), ...scores].join(" · ")}
          </p>
        )}
      </Item>
    );
  };
  return <Items label="Versions">{team.entries.map(item)}</Items>;
}
