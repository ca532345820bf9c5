import type { EntryGames, League, LeagueGame, StuckJob } from "@wire";

/** Puts a league's answers into the words that people see, as they arrive. */

const HOUSE_LEVEL = /^house:(random|easy|medium|hard)$/;

/** A league calls the house `house:easy`, as the command line does. Lobbies call it "House (easy)". */
const shownName = (name: string) => name.replace(HOUSE_LEVEL, "House ($1)");

const renamed = <T extends { name: string }>(player: T): T => ({ ...player, name: shownName(player.name) });

export const namedLeague = (league: League): League => ({ ...league, opponents: league.opponents.map(renamed) });

export function namedGames(page: EntryGames): EntryGames {
  return { ...page, games: page.games.map((game) => ({ ...game, players: game.players.map(shownName) })) };
}

export function namedGame(game: LeagueGame): LeagueGame {
  return { ...game, record: { ...game.record, players: game.record.players.map(renamed) } };
}

export function namedJobs(jobs: StuckJob[]): StuckJob[] {
  return jobs.map((job) => ({ ...job, entries: job.entries.map(shownName) }));
}
