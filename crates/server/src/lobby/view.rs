//! A lobby as others see it.

use parlor_api::{
    Contest, ContestState, GameId, Invitation, Lobby, LobbyId, LobbySummary, Match, Member,
    Settings,
};
use parlor_rules::Ruleset;

use super::contest::{self, ContestRow, MatchRow, Stage};
use super::members;
use crate::accounts::players;
use crate::app::App;
use crate::live::presence;
use crate::problem::Result;
use crate::store::{Db, Json, columns, sql};
use crate::time;

pub(crate) const GAMES_OVER_HTTP: u32 = 10_000;
pub(crate) const GAMES_OVER_THE_SOCKET: u32 = 100;
const MOST_MATCHES: usize = 2_048;

/// With its code, and its latest `games` games.
pub(crate) async fn whole(app: &App, id: &LobbyId, games: u32) -> Result<Lobby> {
    let (whereabouts, now) = (presence::all(app, id).await?, time::now());
    let mut db = app.store.read().await?;
    let lobby = super::get(&mut db, id).await?;
    let (banned, members): (Vec<_>, Vec<_>) =
        members::all(&mut db, id).await?.into_iter().partition(|member| member.banned);
    let contest = match contest::latest(&mut db, id).await? {
        Some(contest) => Some(of_contest(&contest, &contest.matches(&mut db).await?)),
        None => None,
    };
    // Read last, so that a contest that shows as finished has all its games here.
    let games: Vec<GameId> =
        sql!("SELECT id FROM games WHERE lobby = $1 ORDER BY id DESC LIMIT $2", id, games)
            .all(&mut db)
            .await?;
    let member = |members::MemberRow { player, via, reclaimed_at, .. }| {
        let away = player.house.is_none()
            && whereabouts.get(&player.id).is_none_or(|it| it.away_since(now).is_some());
        Member { player, away, via, reclaimed_at }
    };
    let (url, slug) = (&app.url, &lobby.code);
    Ok(Lobby {
        code: Some(slug.replace('-', " ")),
        invitation: Some(Invitation {
            url: format!("{url}/join/{slug}"),
            connect: format!("parlor connect {slug} \"python3 bot.py\" --server {url}"),
            local_only: app.is_local_only,
        }),
        watch_url: format!("{url}/watch/{id}"),
        host: players::get(&mut db, &lobby.host).await?,
        id: lobby.id,
        ruleset: lobby.ruleset,
        title: lobby.title,
        settings: lobby.settings,
        locked: lobby.locked,
        listed: lobby.listed,
        waiting: lobby.waiting_at.is_some(),
        finished: lobby.finished,
        players: members.into_iter().map(member).collect(),
        banned: banned.into_iter().map(|member| member.player).collect(),
        games: games.into_iter().rev().collect(),
        contest,
    })
}

pub(crate) fn without_code(lobby: Lobby) -> Lobby {
    Lobby { code: None, invitation: None, ..lobby }
}

pub(super) fn of_contest(contest: &ContestRow, matches: &[MatchRow]) -> Contest {
    let (tournament, history) = (contest.tournament(), contest::history(matches));
    let count = |stage| matches.iter().filter(|row| row.stage == stage).count() as u32;
    let state = match contest.state {
        // A single match is over the moment that its last game is.
        _ if tournament.is_none() && count(Stage::Finished) == 1 => ContestState::Finished,
        ContestState::Playing
            if contest.round > contest.released_round && count(Stage::Playing) == 0 =>
        {
            ContestState::Waiting
        }
        state => state,
    };
    let of_match = |row: &MatchRow| Match {
        id: row.id.clone(),
        round: row.round,
        bracket: row.bracket,
        players: row.sides.clone(),
        state: row.state(),
        wins: row.series.wins().to_vec(),
        draws: row.series.draws(),
        winner: row.winner(),
        game: row.game.clone(),
    };
    Contest {
        number: contest.number,
        state,
        settings: contest.plan.settings.clone(),
        players: contest.plan.players.clone(),
        round: contest.round,
        expected_rounds: tournament.map_or(1, |it| it.expected_rounds()).max(contest.round),
        expected_matches: tournament
            .map_or(1, |it| it.expected_matches())
            .max(matches.len() as u32),
        finished_matches: count(Stage::Finished),
        matches: matches[matches.len().saturating_sub(MOST_MATCHES)..]
            .iter()
            .map(of_match)
            .collect(),
        standings: tournament
            .map(|it| it.standings(&history, &contest.withdrawn))
            .unwrap_or_default(),
        tie_breaks: tournament
            .iter()
            .flat_map(|it| it.tie_breaks())
            .map(|&name| name.to_owned())
            .collect(),
        started_at: contest.started_at,
        ended_at: contest.ended_at,
    }
}

struct Listed {
    id: LobbyId,
    ruleset: Ruleset,
    title: String,
    host: String,
    settings: Settings,
    players: u32,
    plan: Option<Json<contest::Plan>>,
    state: Option<ContestState>,
    game: Option<GameId>,
}
columns!(Listed { id, ruleset, title, host, settings as json, players, plan, state, game });

pub(crate) async fn listed(
    db: &mut Db,
    before: Option<&LobbyId>,
) -> sqlx::Result<Vec<LobbySummary>> {
    let statement = "SELECT l.id, l.ruleset, l.title, p.name, l.settings,
            (SELECT COUNT(*) FROM members WHERE lobby = l.id AND banned = 0), c.plan, c.state,
            (SELECT MAX(id) FROM games WHERE lobby = l.id)
        FROM lobbies l JOIN players p ON p.id = l.host LEFT JOIN contests c ON c.lobby = l.id AND c.number = l.starts
        WHERE l.listed = 1 AND l.id < $1 ORDER BY l.id DESC LIMIT 50";
    let summary = |Listed { id, ruleset, title, host, settings, players, plan, state, game }| {
        let Settings { format, rated, .. } = plan.map_or(settings, |Json(plan)| plan.settings);
        let playing = matches!(state, Some(ContestState::Playing | ContestState::Paused));
        LobbySummary { id, ruleset, title, host, players, format, rated, playing, game }
    };
    Ok(sql!(statement, before.map_or("~", LobbyId::as_str))
        .all(db)
        .await?
        .into_iter()
        .map(summary)
        .collect())
}
