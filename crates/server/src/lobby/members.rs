//! Who is in a lobby.

use std::sync::Arc;

use parlor_api::{Kind, LobbyId, Player, PlayerId};
use parlor_contest::Tournament;
use parlor_engine::Level;

use super::{Found, LobbyRow, begin, begin_as_host, commit, commit_and_advance, contest};
use crate::accounts::players;
use crate::app::App;
use crate::live::presence;
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, Json, columns, sql};
use crate::{ids, text, time};

const MOST_PLAYERS: usize = *Tournament::PLAYERS.end();
const MOST_BANNED: usize = 256;
const MOST_HOUSE_PLAYERS: usize = 16;

pub(super) struct MemberRow {
    /// Under their name in this lobby.
    pub(super) player: Player,
    pub(super) banned: bool,
    pub(super) via: Option<String>,
    pub(super) reclaimed_at: Option<i64>,
}
columns!(MemberRow { player, banned, via, reclaimed_at });

/// In order of joining, the banned included.
pub(super) async fn all(db: &mut Db, lobby: &LobbyId) -> sqlx::Result<Vec<MemberRow>> {
    let statement = "SELECT p.id, m.name, p.kind, p.house, m.banned, m.via, m.reclaimed_at
        FROM members m JOIN players p ON p.id = m.player WHERE m.lobby = $1 ORDER BY m.ordinal";
    sql!(statement, lobby).all(db).await
}

pub(super) fn named<'a>(members: &'a [MemberRow], name: &str) -> Option<&'a MemberRow> {
    let key = text::key(name);
    members.iter().find(|member| text::key(&member.player.name) == key)
}

pub(super) async fn insert(
    db: &mut Db,
    lobby: &LobbyId,
    members: &[MemberRow],
    player: &PlayerId,
    name: &str,
) -> Result<()> {
    match named(members, name) {
        Some(member) if member.banned => {
            refuse!(Banned, "The host has banned that name from this lobby.")
        }
        Some(_) => refuse!(
            NameTaken,
            "Someone in this lobby is already called \"{name}\". Choose another name."
        ),
        None if members.iter().filter(|member| !member.banned).count() >= MOST_PLAYERS => {
            refuse!(LobbyFull, "This lobby is full: it holds {MOST_PLAYERS} players.")
        }
        None => {}
    }
    let statement =
        "INSERT INTO members (lobby, player, name, name_key, ordinal) VALUES ($1, $2, $3, $4, $5)";
    sql!(statement, lobby, player, name, text::key(name), ids::ordinal()).run(db).await?;
    Ok(())
}

fn ensure_unlocked(lobby: &LobbyRow) -> Result<()> {
    if lobby.locked {
        refuse!(LobbyLocked, "The host has locked this lobby. Ask them to unlock it.");
    }
    Ok(())
}

pub(crate) async fn join(
    app: &App,
    found: &Found,
    player: &Player,
    name: Option<&str>,
) -> Result<()> {
    let name = text::name(name.unwrap_or(&player.name))?;
    let (mut tx, lobby) = begin(app, &found.lobby.id).await?;
    lobby.ensure_open()?;
    let members = all(&mut tx, &lobby.id).await?;
    match members.iter().find(|member| member.player.id == player.id) {
        Some(member) if member.banned => {
            refuse!(Banned, "The host has banned you from this lobby.")
        }
        Some(_) => {}
        None if lobby.host == player.id => {
            insert(&mut tx, &lobby.id, &members, &player.id, &name).await?
        }
        None if !found.by_code => refuse!(
            Forbidden,
            "A watch link lets you watch. To join, ask the host for the three words."
        ),
        None => {
            ensure_unlocked(&lobby)?;
            insert(&mut tx, &lobby.id, &members, &player.id, &name).await?;
        }
    }
    presence::note_request(app, &lobby.id, &player.id);
    commit(app, tx, &lobby.id).await
}

/// Seats a foreign client that has a name and no token. It takes back a seat of that name only
/// if the same kind of client held it and is away.
pub(crate) async fn join_by_name(
    app: &App,
    id: &LobbyId,
    name: &str,
    via: &str,
) -> Result<PlayerId> {
    let (name, whereabouts) = (text::name(name)?, presence::all(app, id).await?);
    let (mut tx, lobby) = begin(app, id).await?;
    lobby.ensure_open()?;
    let (members, now) = (all(&mut tx, id).await?, time::now());
    let is_away = |player| whereabouts.get(player).is_none_or(|it| it.away_since(now).is_some());
    let vacant = named(&members, &name).filter(|member| {
        !member.banned && member.via.as_deref() == Some(via) && is_away(&member.player.id)
    });
    let player = match vacant {
        Some(member) => member.player.id.clone(),
        None => {
            ensure_unlocked(&lobby)?;
            let player = players::insert(&mut tx, name.clone(), Kind::Bot, None).await?.id;
            insert(&mut tx, id, &members, &player, &name).await?;
            player
        }
    };
    let statement =
        "UPDATE members SET via = $3, reclaimed_at = $4 WHERE lobby = $1 AND player = $2";
    sql!(statement, id, player, via, vacant.map(|_| now)).run(&mut tx).await?;
    commit(app, tx, id).await?;
    Ok(player)
}

pub(crate) async fn add_house(
    app: &App,
    id: &LobbyId,
    caller: &PlayerId,
    level: Level,
) -> Result<()> {
    let (mut tx, _) = begin_as_host(app, id, caller).await?;
    let members = all(&mut tx, id).await?;
    if members.iter().filter(|member| member.player.house.is_some()).count() >= MOST_HOUSE_PLAYERS {
        refuse!(LobbyFull, "A lobby may have {MOST_HOUSE_PLAYERS} house players.");
    }
    let name = text::unused(&format!("House ({level})"), |name| named(&members, name).is_some());
    let player = players::insert(&mut tx, name.clone(), Kind::Bot, Some(level)).await?;
    insert(&mut tx, id, &members, &player.id, &name).await?;
    commit(app, tx, id).await
}

/// The player forfeits whatever they are in.
pub(crate) async fn remove(
    app: &Arc<App>,
    id: &LobbyId,
    caller: &PlayerId,
    player: &PlayerId,
    is_ban: bool,
) -> Result<()> {
    let (mut tx, lobby) = begin(app, id).await?;
    if is_ban || caller != player {
        lobby.ensure_host(caller)?;
    }
    let members = all(&mut tx, id).await?;
    let member = members
        .iter()
        .find(|member| member.player.id == *player)
        .ok_or_else(|| Problem::not_found("player in this lobby"))?;
    if is_ban
        && (*player == lobby.host
            || members.iter().filter(|member| member.banned).count() >= MOST_BANNED)
    {
        refuse!(Conflict, "The host cannot be banned, and no more than {MOST_BANNED} others can.");
    }
    let statement = match is_ban || member.banned {
        true => "UPDATE members SET banned = 1 WHERE lobby = $1 AND player = $2",
        false => "DELETE FROM members WHERE lobby = $1 AND player = $2",
    };
    sql!(statement, id, player).run(&mut tx).await?;
    sql!("UPDATE lobbies SET waiting_at = NULL WHERE id = $1", id).run(&mut tx).await?;
    if let Some(mut contest) =
        contest::latest(&mut tx, id).await?.filter(|contest| contest.is_live())
        && let Some(index) = contest.plan.players.iter().position(|entrant| entrant.id == *player)
        && !contest.withdrawn.contains(&index)
    {
        if caller != player {
            contest.ensure_impartial(caller)?;
        }
        contest.withdrawn.push(index);
        sql!(
            "UPDATE contests SET withdrawn = $3 WHERE lobby = $1 AND number = $2",
            id,
            contest.number,
            Json(&contest.withdrawn)
        )
        .run(&mut tx)
        .await?;
    }
    commit_and_advance(app, tx, id).await
}

pub(crate) async fn lift_ban(
    app: &App,
    id: &LobbyId,
    caller: &PlayerId,
    player: &PlayerId,
) -> Result<()> {
    let (mut tx, _) = begin_as_host(app, id, caller).await?;
    sql!("DELETE FROM members WHERE lobby = $1 AND player = $2 AND banned = 1", id, player)
        .run(&mut tx)
        .await?;
    commit(app, tx, id).await
}
