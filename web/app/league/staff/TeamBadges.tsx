import { Badge } from "@ui/basics/Badge";
import { zonedMoment } from "@ui/league/times";
import type { Team } from "@wire";

export function TeamBadges({ team }: { team: Team }) {
  return (
    <>
      {team.disqualified !== null && <Badge tone="bad">Disqualified</Badge>}
      {team.extension_at !== null && <Badge tone="warn">Until {zonedMoment(team.extension_at)}</Badge>}
      {team.entry === null && <Badge>No good version</Badge>}
    </>
  );
}
