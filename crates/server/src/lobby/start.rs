//! Starting a match or a tournament.

use std::sync::Arc;

use parlor_api::{ContestState, Kind, LobbyId, OnTimeout, Player, PlayerId, Settings, Start};
use parlor_contest::Format;

use super::contest::{self, Plan};
use super::{LobbyRow, begin_as_host, commit_and_advance, members, settings};
use crate::app::App;
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, Json, for_rows, row, sql};
use crate::time::{self, MINUTE};

/// Contests in which house players meet need nobody's attention, so a host may have only a few.
const MOST_SPONSORED: u32 = 4;

pub(crate) async fn start(
    app: &Arc<App>,
    id: &LobbyId,
    caller: &PlayerId,
    start: Start,
) -> Result<()> {
    let (mut tx, lobby) = begin_as_host(app, id, caller).await?;
    // The last game may have ended so lately that its contest does not know yet.
    if let Some(mut last) = contest::latest(&mut tx, id).await? {
        let has_rounds_left = match last.tournament().filter(|_| last.is_live()) {
            Some(tournament) => !tournament
                .next_round(&contest::history(&last.matches(&mut tx).await?), &last.withdrawn)
                .is_empty(),
            None => false,
        };
        if has_rounds_left || !last.open_matches(&mut tx).await?.is_empty() {
            refuse!(
                AlreadyStarted,
                "This lobby's games are still in play. Wait for them to end, or stop them."
            );
        }
        if last.is_live() {
            (last.state, last.ended_at) = (ContestState::Finished, Some(time::now()));
            last.save(&mut tx).await?;
        }
    }
    insert(app, &mut tx, &lobby, start).await?;
    commit_and_advance(app, tx, id).await
}

pub(super) async fn insert(app: &App, db: &mut Db, lobby: &LobbyRow, start: Start) -> Result<()> {
    let mut settings = lobby.settings.clone().with(start.settings);
    settings::check(lobby.ruleset, &settings)?;
    let members: Vec<Player> = members::all(db, &lobby.id)
        .await?
        .into_iter()
        .filter(|member| !member.banned)
        .map(|member| member.player)
        .collect();
    let mut players = match &start.players {
        Some(ids) => chosen(&members, ids)?,
        None => members,
    };
    if start.shared_screen {
        match &players[..] {
            [player] if player.kind == Kind::Human && !settings.rated => {
                players.push(player.clone())
            }
            _ => refuse!(Invalid, "A shared screen takes exactly one person, and is never rated."),
        }
    }
    settings.format = format(lobby, &settings, players.len())?;
    if start.players.is_none() && settings.format.is_none() {
        let turn = lobby.starts as usize % players.len();
        players.rotate_left(turn);
    }
    settings::check_opening(
        lobby.ruleset,
        if settings.format.is_some() { 2 } else { players.len() as u8 },
        &settings,
    )?;
    if settings.format.is_some() {
        settings.on_timeout = OnTimeout::Lose;
    }
    if settings.rated {
        ensure_ratable(db, &players).await?;
    }
    let house_players = players.iter().filter(|player| player.house.is_some()).count();
    let is_unattended =
        house_players == players.len() || house_players > 1 && settings.format.is_some();
    let sponsor = is_unattended.then_some(&lobby.host);
    if app.limits.are_on()
        && sql!("SELECT COUNT(*) FROM contests WHERE sponsor = $1", sponsor).one::<u32>(db).await?
            >= MOST_SPONSORED
    {
        return Err(Problem::too_many("contests between house players at once", MINUTE));
    }
    let released_round = if settings.paced { 1 } else { u32::MAX };
    let plan = Plan { ruleset: lobby.ruleset, host: lobby.host.clone(), players, settings };
    let statement = "INSERT INTO contests (lobby, number, plan, state, round, released_round, withdrawn, sponsor, started_at)
        VALUES ($1, $2, $3, 'playing', 0, $4, '[]', $5, $6)";
    sql!(statement, lobby.id, lobby.starts + 1, Json(plan), released_round, sponsor, time::now())
        .run(db)
        .await?;
    sql!("UPDATE lobbies SET starts = starts + 1, waiting_at = NULL WHERE id = $1", lobby.id)
        .run(db)
        .await?;
    Ok(())
}

fn chosen(members: &[Player], ids: &[PlayerId]) -> Result<Vec<Player>> {
    let mut players: Vec<Player> = Vec::new();
    for id in ids {
        let Some(member) = members.iter().find(|member| member.id == *id) else {
            refuse!(Invalid, "One of those players is not in this lobby. They must join first.");
        };
        if players.contains(member) {
            refuse!(Invalid, "{} is named twice among the players.", member.name);
        }
        players.push(member.clone());
    }
    Ok(players)
}

/// None for a single match.
fn format(lobby: &LobbyRow, settings: &Settings, players: usize) -> Result<Option<Format>> {
    let (seats, title) = (lobby.ruleset.seats(), lobby.ruleset.title());
    if players < usize::from(*seats.start()) {
        refuse!(
            Conflict,
            "{title} needs at least {} to start, and there are {players}. Wait for someone to join, or add a house player.",
            seats.start()
        );
    }
    Ok(match settings.format {
        _ if players <= 2 => None,
        None if players <= usize::from(*seats.end()) => None,
        None if *seats.end() > 2 => refuse!(
            Invalid,
            "A table of {title} seats {}. Choose fewer players, or a tournament format.",
            seats.end()
        ),
        format => Some(format.unwrap_or_default()),
    })
}

async fn ensure_ratable(db: &mut Db, players: &[Player]) -> Result<()> {
    let statement = "SELECT id FROM players WHERE id IN ({rows}) AND (deleted = 1 OR email IS NULL AND owner IS NULL)";
    let unrated: Vec<PlayerId> =
        for_rows(db, statement, players.iter().map(|player| row![player.id]).collect()).await?;
    if let Some(player) = players.iter().find(|player| unrated.contains(&player.id)) {
        refuse!(
            Invalid,
            "Rated games are for accounts and their bots, and {} is neither. Switch rating off, or leave them out.",
            player.name
        );
    }
    Ok(())
}
