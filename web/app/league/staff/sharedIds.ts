import type { LeagueMember, Team } from "@wire";

export interface Holder {
  member: LeagueMember;
  team: Team;
}

/** For each student id that several members have, those members. Letter case makes no difference. */
export function sharedIds(teams: readonly Team[]): Holder[][] {
  const byId = new Map<string, Holder[]>();
  for (const team of teams) {
    for (const member of team.members.filter(({ student_id }) => student_id)) {
      const key = member.student_id.normalize().toLowerCase();
      const holders = byId.get(key) ?? [];
      holders.push({ member, team });
      byId.set(key, holders);
    }
  }
  return [...byId.values()].filter((holders) => holders.length > 1);
}
