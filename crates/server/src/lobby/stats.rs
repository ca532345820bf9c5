//! A contest's statistics, for programs.

use std::collections::HashMap;

use parlor_api::{ContestState, LobbyId, MatchId};
use parlor_contest::Decision;
use parlor_contest::stats::{GameStats, MatchStats, Options, PlayerStats, Ranking, Stats, Winner};

use parlor_rules::Audience;

use super::contest::{ContestRow, MatchRow, MatchStage};
use super::earlier::{chosen_contest, numbered_contest};
use super::records::GAMES_AT_ONCE;
use super::rows::LobbyRow;
use super::{Lobbies, contest_view, queries};
use crate::game::{GameState, queries as games};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::time;

/// A page ends before the match that would take it past this.
const GAMES_A_PAGE: u32 = 2_000;

pub(crate) struct StatsPage {
    pub(crate) stats: Stats,
    /// The contest's number, if another page follows.
    pub(crate) continued_in: Option<u32>,
}

/// Where a download of a contest's whole statistics has got to.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct StatsCursor {
    contest: u32,
    revision: u32,
    matches_sent: usize,
}

impl Lobbies {
    /// One page of a contest's statistics, from 1.
    pub(crate) async fn stats(
        &self,
        lobby: &LobbyRow,
        contest: Option<u32>,
        page: usize,
    ) -> Result<StatsPage> {
        let mut db = self.services.store.read_for_export().await?;
        let Some(contest) = chosen_contest(&mut db, &lobby.id, contest).await? else {
            return Ok(StatsPage {
                stats: before_the_start(&mut db, lobby).await?,
                continued_in: None,
            });
        };
        let mut matches = queries::matches(&mut db, &contest).await?;
        let mut stats = without_matches(&contest, &matches);
        matches.extend(unpaired_matches(&contest));

        let pages = pages(&matches);
        let Some(&shown) = page.checked_sub(1).and_then(|index| pages.get(index)) else {
            refuse!(NotFound, "The pages of these statistics run from 1 to {}.", pages.len());
        };
        stats.matches = with_games(&mut db, &contest, shown).await?;
        Ok(StatsPage { stats, continued_in: (page < pages.len()).then_some(contest.number) })
    }

    /// The start of a contest's statistics as one JSON text, and where to go on from if it has a rest.
    pub(crate) async fn stats_head(
        &self,
        lobby: &LobbyRow,
        contest: Option<u32>,
    ) -> Result<(String, Option<StatsCursor>)> {
        let mut db = self.services.store.read_for_export().await?;
        let Some(contest) = chosen_contest(&mut db, &lobby.id, contest).await? else {
            return Ok((json(&before_the_start(&mut db, lobby).await?)?, None));
        };
        let matches = self.match_cache.matches(&mut db, &contest).await?;
        let Stats { finished, options, ranking, .. } = without_matches(&contest, &matches);
        let options = json(&options)?;
        let ranking = json(&ranking)?;
        let head = format!(
            r#"{{"started":true,"finished":{finished},"options":{options},"ranking":{ranking},"matches":["#
        );
        let cursor =
            StatsCursor { contest: contest.number, revision: contest.revision, matches_sent: 0 };
        Ok((head, Some(cursor)))
    }

    /// The next part of that text.
    pub(crate) async fn stats_part(
        &self,
        lobby: &LobbyId,
        cursor: StatsCursor,
    ) -> Result<(String, Option<StatsCursor>)> {
        let mut db = self.services.store.read_for_export().await?;
        let contest = numbered_contest(&mut db, lobby, cursor.contest).await?;
        if contest.revision != cursor.revision {
            refuse!(Conflict, "A match was struck during this download. Download it again.");
        }
        let matches = self.match_cache.matches(&mut db, &contest).await?;
        let rest = matches.get(cursor.matches_sent..).unwrap_or_default();
        let mut part = pages(rest)[0].to_vec();
        let is_last = part.len() == rest.len();
        let next = StatsCursor { matches_sent: cursor.matches_sent + part.len(), ..cursor };
        if is_last {
            // A round may have been paired since the contest's row was read.
            let last_round = matches.last().map_or(0, |row| row.round);
            part.extend(
                unpaired_matches(&contest).into_iter().filter(|row| row.round > last_round),
            );
        }
        drop(matches);

        let mut text = String::new();
        for of_match in with_games(&mut db, &contest, &part).await? {
            if cursor.matches_sent > 0 || !text.is_empty() {
                text.push(',');
            }
            text += &json(&of_match)?;
        }
        Ok(if is_last { (text + "]}", None) } else { (text, Some(next)) })
    }
}

fn json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Problem::internal)
}

fn without_matches(contest: &ContestRow, matches: &[MatchRow]) -> Stats {
    let state = contest_view::state(contest, matches);
    let ranking = contest_view::ranking(contest, matches);
    let names = ranking.into_iter().map(|index| contest.name_of(index).to_owned());
    Stats {
        started: true,
        finished: matches!(state, ContestState::Finished | ContestState::Stopped),
        options: Options { max_games: contest.config.settings.games },
        matches: Vec::new(),
        ranking: Ranking { players: names.collect() },
    }
}

async fn with_games(
    db: &mut Db,
    contest: &ContestRow,
    rows: &[MatchRow],
) -> Result<Vec<MatchStats>> {
    let mut games = games_of(db, rows).await?;
    let of_match =
        |row: &MatchRow| match_stats(contest, row, games.remove(&row.id).unwrap_or_default());
    Ok(rows.iter().map(of_match).collect())
}

async fn before_the_start(db: &mut Db, lobby: &LobbyRow) -> Result<Stats> {
    let members = queries::members(db, &lobby.id).await?;
    Ok(Stats {
        options: Options { max_games: lobby.settings.games },
        ranking: Ranking { players: members.players().map(|player| player.name.clone()).collect() },
        ..Stats::default()
    })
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
        None if row.decision() == Some(Decision::Games) => Winner::Tie,
        None => Winner::Undecided,
    };
    let player = |(&index, &games_won)| PlayerStats { token: name(index), games_won };
    let players = row.sides.iter().zip(row.series.wins()).map(player).collect();
    MatchStats { id: row.id.to_string(), state: row.state(), winner, players, games }
}

fn game_stats(game: &GameState) -> GameStats {
    let result = game.result().filter(|_| !game.is_a_no_show() && game.failure().is_none());
    let winner = match result.map(|result| result.winner) {
        Some(Some(seat)) => Winner::Player(game.player(seat).name.clone()),
        Some(None) => Winner::Tie,
        None => Winner::Undecided,
    };
    GameStats {
        id: game.number(),
        finished: game.is_over(),
        winner,
        moves: game.moves(Audience::Watcher),
        timing: time::millis(game.turn_began_at.since(game.started_at)),
    }
}
