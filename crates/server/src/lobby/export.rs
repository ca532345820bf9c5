//! A lobby's results, for programs and spreadsheets.

use std::collections::HashMap;

use parlor_api::{ContestState, GameId, GameSummary, LobbyId, MatchDetail, MatchId};
use parlor_contest::Series;
use parlor_contest::stats::{GameStats, MatchStats, Options, PlayerStats, Ranking, Stats, Winner};
use parlor_rules::GameResult;

use super::contest::{self, ContestRow, MatchRow, Stage};
use super::{LobbyRow, members, view};
use crate::game::{Play, Terms, rows};
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, Json, for_rows, row, sql};

const GAMES_A_PAGE: u32 = 2_000;

/// One page of the latest start's statistics, from 1, and whether another follows.
pub(crate) async fn stats(db: &mut Db, lobby: &LobbyRow, page: usize) -> Result<(Stats, bool)> {
    let Some(contest) = contest::latest(db, &lobby.id).await? else {
        let members =
            members::all(db, &lobby.id).await?.into_iter().filter(|member| !member.banned);
        let ranking = Ranking { players: members.map(|member| member.player.name).collect() };
        return Ok((
            Stats {
                options: Options { max_games: lobby.settings.games },
                ranking,
                ..Stats::default()
            },
            false,
        ));
    };
    let mut matches = contest.matches(db).await?;
    let (ranking, state) =
        (ranking(&contest, &matches), view::of_contest(&contest, &matches).state);
    let later = contest
        .tournament()
        .filter(|_| contest.is_live())
        .map(|it| it.upcoming(contest.round, &contest.withdrawn));
    matches.extend(later.into_iter().flatten().map(|pairing| MatchRow {
        id: format!("upcoming-{}-{}", pairing.players[0], pairing.players[1]).into(),
        ..contest.new_match(pairing.round, pairing.bracket, pairing.players.into())
    }));
    let mut games = 0;
    let mut pages = vec![Vec::new()];
    for row in &matches {
        let size = (row.series.played() + u32::from(row.stage == Stage::Playing)).max(1);
        if games > 0 && games + size > GAMES_A_PAGE {
            pages.push(Vec::new());
            games = 0;
        }
        games += size;
        pages.last_mut().into_iter().for_each(|page| page.push(row));
    }
    let Some(shown) = page.checked_sub(1).and_then(|index| pages.get(index)) else {
        refuse!(NotFound, "The pages of these statistics run from 1 to {}.", pages.len());
    };
    let keys = shown.iter().filter(|row| row.game.is_some()).map(|row| row![row.id]).collect();
    let ids: Vec<GameId> =
        for_rows(db, "SELECT id FROM games WHERE match_id IN ({rows})", keys).await?;
    let mut games: HashMap<MatchId, Vec<GameStats>> = HashMap::new();
    for group in ids.chunks(256) {
        for play in rows::load(db, group).await? {
            games.entry(play.terms.id.clone()).or_default().push(of_game(&play));
        }
    }
    games.values_mut().for_each(|games| games.sort_by_key(|game| game.id));
    let name = |index: usize| contest.plan.players[index].name.clone();
    let of_match = |row: &&MatchRow| MatchStats {
        id: row.id.to_string(),
        state: row.state(),
        winner: match row.stage {
            Stage::Finished => {
                row.winner().map_or(Winner::Tie, |index| Winner::Player(name(index)))
            }
            _ => Winner::Undecided,
        },
        players: row
            .sides
            .iter()
            .zip(row.series.wins())
            .map(|(&index, &games_won)| PlayerStats { token: name(index), games_won })
            .collect(),
        games: games.remove(&row.id).unwrap_or_default(),
    };
    let stats = Stats {
        started: true,
        finished: matches!(state, ContestState::Finished | ContestState::Stopped),
        options: Options { max_games: contest.plan.settings.games },
        matches: shown.iter().map(of_match).collect(),
        ranking: Ranking { players: ranking.into_iter().map(name).collect() },
    };
    Ok((stats, page < pages.len()))
}

/// Indexes into the plan's players, best first.
fn ranking(contest: &ContestRow, matches: &[MatchRow]) -> Vec<usize> {
    if let Some(tournament) = contest.tournament() {
        return tournament
            .standings(&contest::history(matches), &contest.withdrawn)
            .iter()
            .map(|standing| standing.player)
            .collect();
    }
    let mut sides: Vec<usize> = (0..contest.plan.players.len()).collect();
    if let Some(MatchRow { series, .. }) = matches.first() {
        sides.sort_by_key(|&side| {
            (series.has_withdrawn(side), std::cmp::Reverse(series.wins()[side]))
        });
    }
    sides
}

fn of_game(play: &Play) -> GameStats {
    GameStats {
        id: play.number(),
        finished: play.is_over(),
        winner: match play.referee.result() {
            Some(result) => result
                .winner
                .map_or(Winner::Tie, |seat| Winner::Player(play.player(seat).name.clone())),
            None => Winner::Undecided,
        },
        moves: play.position().moves().to_vec(),
        timing: (play.turn_began_at - play.started_at).max(0) as u64,
    }
}

pub(crate) async fn match_detail(db: &mut Db, id: MatchId) -> Result<MatchDetail> {
    let terms =
        sql!("SELECT terms FROM matches WHERE id = $1", id).first::<Json<Terms>>(db).await?;
    let Json(terms) = terms.ok_or_else(|| Problem::not_found("match"))?;
    let games: Vec<(GameId, Json<Series>, Option<Json<GameResult>>)> =
        sql!("SELECT id, series, result FROM games WHERE match_id = $1 ORDER BY number", id)
            .all(db)
            .await?;
    let games = games.into_iter().map(|(id, Json(series), result)| GameSummary {
        id,
        number: series.played() + 1,
        players: rows::seated(&terms, &series),
        result: result.map(|Json(result)| result),
    });
    Ok(MatchDetail { games: games.collect(), id, lobby: terms.lobby.clone() })
}

/// The records of the games that follow `after`, and the last of those.
pub(crate) async fn records(
    db: &mut Db,
    lobby: &LobbyId,
    after: &GameId,
) -> Result<Option<(String, GameId)>> {
    let ids = sql!(
        "SELECT id FROM games WHERE lobby = $1 AND id > $2 ORDER BY id LIMIT 256",
        lobby,
        after
    )
    .all(db)
    .await?;
    let line = |play: &Play| {
        serde_json::to_string(&play.record()).map(|json| json + "\n").map_err(Problem::internal)
    };
    let lines = rows::load(db, &ids).await?.iter().map(line).collect::<Result<String>>()?;
    Ok(ids.last().map(|last| (lines, last.clone())))
}

pub(crate) async fn standings_csv(db: &mut Db, lobby: &LobbyId) -> Result<String> {
    let (contest, matches) = started(db, lobby).await?;
    let view = view::of_contest(&contest, &matches);
    let heads = [
        "rank",
        "player",
        "points",
        "wins",
        "draws",
        "losses",
        "byes",
        "games won",
        "games drawn",
        "games lost",
    ];
    let mut rows = vec![
        heads
            .into_iter()
            .map(String::from)
            .chain(view.tie_breaks.iter().map(|name| format!("tie-break: {name}")))
            .collect(),
    ];
    for it in &view.standings {
        let counts =
            [it.wins, it.draws, it.losses, it.byes, it.games_won, it.games_drawn, it.games_lost]
                .map(f64::from);
        let figures = [it.points]
            .into_iter()
            .chain(counts)
            .chain(it.tie_breaks.iter().copied())
            .map(|figure| figure.to_string());
        rows.push(
            [it.rank.to_string(), as_text(&view.players[it.player].name)]
                .into_iter()
                .chain(figures)
                .collect(),
        );
    }
    if let (None, Some(only)) = (contest.tournament(), matches.first()) {
        rows = vec![["rank", "player", "games won", "games drawn"].map(String::from).into()];
        let wins = only.series.wins();
        for side in ranking(&contest, &matches) {
            let rank = 1 + wins.iter().filter(|&&other| other > wins[side]).count();
            rows.push(vec![
                rank.to_string(),
                as_text(&view.players[side].name),
                wins[side].to_string(),
                only.series.draws().to_string(),
            ]);
        }
    }
    csv(rows)
}

pub(crate) async fn matches_csv(db: &mut Db, lobby: &LobbyId) -> Result<String> {
    let (contest, matches) = started(db, lobby).await?;
    let name = |index: usize| as_text(&contest.plan.players[index].name);
    let sides = (1..=matches.first().map_or(2, |row| row.sides.len()))
        .flat_map(|side| [format!("player {side}"), format!("games won {side}")]);
    let mut rows = vec![
        ["round", "state", "winner", "games drawn"]
            .map(String::from)
            .into_iter()
            .chain(sides)
            .collect(),
    ];
    for row in &matches {
        let state = match row.stage {
            Stage::Upcoming => "upcoming",
            Stage::Playing => "playing",
            Stage::Finished => "finished",
            Stage::Stopped => "stopped",
        };
        let start = [
            row.round.to_string(),
            state.into(),
            row.winner().map(name).unwrap_or_default(),
            row.series.draws().to_string(),
        ];
        let sides = row
            .sides
            .iter()
            .zip(row.series.wins())
            .flat_map(|(&index, wins)| [name(index), wins.to_string()]);
        rows.push(start.into_iter().chain(sides).collect());
    }
    csv(rows)
}

async fn started(db: &mut Db, lobby: &LobbyId) -> Result<(ContestRow, Vec<MatchRow>)> {
    let Some(contest) = contest::latest(db, lobby).await? else {
        refuse!(Conflict, "This lobby has no results yet. Start it first.")
    };
    let matches = contest.matches(db).await?;
    Ok((contest, matches))
}

/// An apostrophe keeps a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{name}")
    } else {
        name.to_owned()
    }
}

/// The byte order mark tells Excel that it is UTF-8. Quotes keep a `;` in a name from parting it
/// where that is the separator.
fn csv(rows: Vec<Vec<String>>) -> Result<String> {
    let style = csv::QuoteStyle::NonNumeric;
    let mut writer = csv::WriterBuilder::new()
        .quote_style(style)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    rows.iter().try_for_each(|row| writer.write_record(row)).map_err(Problem::internal)?;
    String::from_utf8(writer.into_inner().map_err(Problem::internal)?).map_err(Problem::internal)
}
