//! A contest's statistics, for programs.

use std::collections::HashMap;

use parlor_api::{ContestState, MatchId};
use parlor_contest::stats::{GameStats, MatchStats, Options, PlayerStats, Ranking, Stats, Winner};

use super::contest::{ContestRow, MatchRow, MatchStage};
use super::records::GAMES_AT_ONCE;
use super::rows::LobbyRow;
use super::{Lobbies, contest_view, queries};
use crate::game::{GameState, queries as games};
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::time;

/// A page ends before the match that would take it past this.
const GAMES_A_PAGE: u32 = 2_000;

pub(crate) struct StatsPage {
    pub(crate) stats: Stats,
    pub(crate) has_more: bool,
}

impl Lobbies {
    /// One page of the latest contest's statistics, from 1.
    pub(crate) async fn stats(&self, lobby: &LobbyRow, page: usize) -> Result<StatsPage> {
        let mut db = self.services.store.read_for_export().await?;
        let Some(contest) = queries::latest_contest(&mut db, &lobby.id).await? else {
            return before_the_start(&mut db, lobby).await;
        };
        let mut matches = queries::matches(&mut db, &contest).await?;
        let ranking = contest_view::ranking(&contest, &matches);
        let state = contest_view::state(&contest, &matches);
        matches.extend(unpaired_matches(&contest));
        let pages = pages(&matches);
        let Some(&shown) = page.checked_sub(1).and_then(|index| pages.get(index)) else {
            refuse!(NotFound, "The pages of these statistics run from 1 to {}.", pages.len());
        };
        let mut games = games_of(&mut db, shown).await?;
        let of_match =
            |row: &MatchRow| match_stats(&contest, row, games.remove(&row.id).unwrap_or_default());
        let names = ranking.into_iter().map(|index| contest.name_of(index).to_owned());
        let stats = Stats {
            started: true,
            finished: matches!(state, ContestState::Finished | ContestState::Stopped),
            options: Options { max_games: contest.config.settings.games },
            matches: shown.iter().map(of_match).collect(),
            ranking: Ranking { players: names.collect() },
        };
        Ok(StatsPage { stats, has_more: page < pages.len() })
    }
}

async fn before_the_start(db: &mut Db, lobby: &LobbyRow) -> Result<StatsPage> {
    let members = queries::members(db, &lobby.id).await?;
    let stats = Stats {
        options: Options { max_games: lobby.settings.games },
        ranking: Ranking { players: members.players().map(|player| player.name.clone()).collect() },
        ..Stats::default()
    };
    Ok(StatsPage { stats, has_more: false })
}

/// The matches of later rounds that no result can change. They have no row yet.
fn unpaired_matches(contest: &ContestRow) -> Vec<MatchRow> {
    let Some(tournament) = contest.tournament().filter(|_| contest.is_live()) else {
        return Vec::new();
    };
    let unpaired = |pairing: parlor_contest::Pairing| {
        let [first, second] = pairing.players;
        MatchRow { id: format!("upcoming-{first}-{second}").into(), ..contest.match_for(pairing) }
    };
    tournament.upcoming(contest.round, &contest.withdrawn).into_iter().map(unpaired).collect()
}

/// Each has whole matches, and there is always a first.
fn pages(matches: &[MatchRow]) -> Vec<&[MatchRow]> {
    let mut pages = Vec::new();
    let mut first = 0;
    let mut games = 0;
    for (index, row) in matches.iter().enumerate() {
        let in_play = u32::from(row.stage == MatchStage::Playing);
        let size = (row.series.played() + in_play).max(1);
        if games > 0 && games + size > GAMES_A_PAGE {
            pages.push(&matches[first..index]);
            first = index;
            games = 0;
        }
        games += size;
    }
    pages.push(&matches[first..]);
    pages
}

async fn games_of(db: &mut Db, matches: &[MatchRow]) -> Result<HashMap<MatchId, Vec<GameStats>>> {
    let begun: Vec<_> =
        matches.iter().filter(|row| row.game.is_some()).map(|row| &row.id).collect();
    let ids = games::ids_in_matches(db, &begun).await?;
    let mut by_match: HashMap<MatchId, Vec<GameStats>> = HashMap::new();
    for group in ids.chunks(GAMES_AT_ONCE as usize) {
        for game in games::load(db, group).await? {
            by_match.entry(game.config.id.clone()).or_default().push(game_stats(&game));
        }
    }
    for games in by_match.values_mut() {
        games.sort_by_key(|game| game.id);
    }
    Ok(by_match)
}

fn match_stats(contest: &ContestRow, row: &MatchRow, games: Vec<GameStats>) -> MatchStats {
    let name = |index: usize| contest.name_of(index).to_owned();
    let winner = match row.winner() {
        Some(index) => Winner::Player(name(index)),
        None if row.stage == MatchStage::Finished => Winner::Tie,
        None => Winner::Undecided,
    };
    let player = |(&index, &games_won)| PlayerStats { token: name(index), games_won };
    let players = row.sides.iter().zip(row.series.wins()).map(player).collect();
    MatchStats { id: row.id.to_string(), state: row.state(), winner, players, games }
}

fn game_stats(game: &GameState) -> GameStats {
    let winner = match game.referee.result().map(|result| result.winner) {
        Some(Some(seat)) => Winner::Player(game.player(seat).name.clone()),
        Some(None) => Winner::Tie,
        None => Winner::Undecided,
    };
    GameStats {
        id: game.number(),
        finished: game.is_over(),
        winner,
        moves: game.position().moves().to_vec(),
        timing: time::millis(game.turn_began_at.since(game.started_at)),
    }
}
