import { leagueReads } from "../reads";
import { useLeague } from "../useLeague";
import { SLOW_POLL_MS, usePolling } from "../usePolling";

/** The members' teams, apart from the one that holds the staff's own entries. */
export function useTeams() {
  const { league } = useLeague();
  const read = leagueReads.useTeamsQuery(league.code, usePolling(SLOW_POLL_MS));
  const teams = read.data?.filter((team) => !team.of_staff);
  const staffTeam = read.data?.find((team) => team.of_staff);
  return { read, teams, staffTeam };
}
