import type { Entry, EntryRecord, LeagueSettings, LeagueStanding, Team } from "@wire";
import { range } from "../text";

/** Made-up leagues, for stories and tests. */

export const NOON = Date.UTC(2026, 2, 3, 12);

function record(rating: number, margin: number): EntryRecord {
  return { rating, margin, games: 40, wins: 22, draws: 6, losses: 12, forfeits: 0, score: 0.625, against: [0.75] };
}

export function standings(teams: number): LeagueStanding[] {
  return range(teams).map((index) => ({
    ...record(1800 - (600 * index) / teams, 40 + 25 * (index % 3)),
    rank: index + 1,
    name: `Team ${index + 1}`,
    team: `team-${index + 1}`,
    entry: `entry-${index + 1}`,
    version: 1 + (index % 4),
  }));
}

export const opponents: LeagueStanding[] = [
  { ...record(1400, 20), against: [null], rank: 0, name: "house:easy", team: "", entry: "house:easy", version: 1 },
];

export function entry(version: number, state: Entry["state"] = "ready"): Entry {
  return {
    id: `v${version}`,
    team: "team-1",
    version,
    file_name: "bot.py",
    sha256: "0".repeat(64),
    size: 2048,
    language: "python",
    state,
    log: state === "failed" ? "crashed on its first move.\nNameError: name 'lega' is not defined" : "",
    submitted_at: NOON,
    record: state === "ready" ? record(1450 + 40 * version, 60) : null,
  };
}

export const team: Team = {
  id: "team-1",
  name: "Noughty",
  number: 1,
  key: "key",
  of_staff: false,
  members: [],
  entry: "v2",
  final_entry: null,
  extension_at: null,
  disqualified: null,
  versions: 3,
  entries: [entry(3, "failed"), entry(2), entry(1)],
  submissions_left: 17,
  challenges_left: 20,
};

export const settings: LeagueSettings = {
  title: "Search, week 4",
  deadline_at: NOON,
  move_time_ms: 100,
  memory_mib: 512,
  seats: null,
  languages: [],
  against: ["house:easy"],
  submissions_a_day: 20,
  challenges_a_day: 20,
  team_size: 4,
  show_names: true,
  ladder_games: 200,
  final_games: 4,
  final_games_against: 20,
  practice: false,
};
