//! Joining a lobby, and leaving it.

use std::time::Duration;

use parlor_api::{ErrorCode, Kind, LobbyId, Player, PlayerId};
use parlor_contest::Tournament;
use parlor_engine::Level;

use super::access::FoundLobby;
use super::rows::{MemberRow, Members};
use super::{Lobbies, queries};
use crate::accounts::insert_player;
use crate::presence::Attendance;
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::text;
use crate::time::Timestamp;

const MOST_PLAYERS: usize = *Tournament::PLAYERS.end();
/// Every view of the lobby lists them.
const MOST_BANNED: usize = 256;
/// Each costs the server a search at every move.
const MOST_HOUSE_PLAYERS: usize = 16;
/// From taking a seat by name to showing as present there, on every node.
const TIME_TO_SIT_DOWN: Duration = Duration::from_secs(10);

pub(crate) enum JoinByName {
    Seated(PlayerId),
    /// The same kind of client holds the seat, or seems to. This is the refusal if it stays.
    Occupied(Problem),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Removal {
    /// They may join again.
    Remove,
    /// They and their name are kept out.
    Ban,
}

pub(super) async fn insert_member(
    db: &mut Db,
    lobby: &LobbyId,
    members: &Members,
    player: &PlayerId,
    name: &str,
) -> Result<()> {
    if let Some(namesake) = members.named(name) {
        if namesake.is_banned {
            refuse!(Banned, "The host has banned that name from this lobby.");
        }
        return Err(name_taken(name));
    }
    if members.players().count() >= MOST_PLAYERS {
        refuse!(LobbyFull, "This lobby is full: it holds {MOST_PLAYERS} players.");
    }
    Ok(queries::insert_member(db, lobby, player, name).await?)
}

impl Lobbies {
    pub(crate) async fn join(
        &self,
        found: &FoundLobby,
        player: &Player,
        name: Option<&str>,
    ) -> Result<()> {
        let name = text::name(name.unwrap_or(&player.name))?;
        let (mut tx, lobby) = self.begin(found.id()).await?;
        lobby.ensure_open()?;
        let members = queries::members(&mut tx, &lobby.id).await?;
        match members.get(&player.id) {
            Some(member) if member.is_banned => {
                refuse!(Banned, "The host has banned you from this lobby.")
            }
            Some(_) => {}
            None => {
                if lobby.host != player.id {
                    ensure_has_code(found)?;
                    lobby.ensure_unlocked()?;
                }
                insert_member(&mut tx, &lobby.id, &members, &player.id, &name).await?;
            }
        }
        self.services.presence.note_request(&lobby.id, &player.id);
        self.commit(tx, &lobby.id).await
    }

    /// Seats a foreign client that has a name and no token. It takes back a seat of that name only
    /// if the same kind of client held it and is away.
    pub(crate) async fn join_by_name(
        &self,
        id: &LobbyId,
        name: &str,
        via: &str,
    ) -> Result<JoinByName> {
        let name = text::name(name)?;
        let asked_at = Timestamp::now();
        let attendance = self.services.presence.of_lobby(id).await?;
        let (mut tx, lobby) = self.begin(id).await?;
        lobby.ensure_open()?;
        let members = queries::members(&mut tx, id).await?;
        let is_theirs =
            |member: &&MemberRow| !member.is_banned && member.via.as_deref() == Some(via);
        let (player, reclaimed_at) = match members.named(&name).filter(is_theirs) {
            Some(member) if is_vacant(member, &attendance, asked_at) => {
                (member.player.id.clone(), Some(Timestamp::now()))
            }
            Some(_) => return Ok(JoinByName::Occupied(name_taken(&name))),
            None => {
                lobby.ensure_unlocked()?;
                let player = insert_player(&mut tx, name.clone(), Kind::Bot, None).await?;
                insert_member(&mut tx, id, &members, &player.id, &name).await?;
                (player.id, None)
            }
        };
        queries::set_foreign_client(&mut tx, id, &player, via, reclaimed_at).await?;
        self.commit(tx, id).await?;
        Ok(JoinByName::Seated(player))
    }

    pub(crate) async fn add_house_player(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
        level: Level,
    ) -> Result<()> {
        let (mut tx, _) = self.begin_as_host(id, caller).await?;
        let members = queries::members(&mut tx, id).await?;
        let house_players = members.0.iter().filter(|member| member.player.house.is_some()).count();
        if house_players >= MOST_HOUSE_PLAYERS {
            refuse!(LobbyFull, "A lobby may have {MOST_HOUSE_PLAYERS} house players.");
        }
        let name = members.unused_name(&format!("House ({level})"));
        let player = insert_player(&mut tx, name.clone(), Kind::Bot, Some(level)).await?;
        insert_member(&mut tx, id, &members, &player.id, &name).await?;
        self.commit(tx, id).await
    }

    /// The player forfeits whatever they are in.
    pub(crate) async fn remove(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
        player: &PlayerId,
        removal: Removal,
    ) -> Result<()> {
        let (mut tx, mut lobby) = self.begin(id).await?;
        if removal == Removal::Ban || caller != player {
            lobby.ensure_host(caller)?;
        }
        let members = queries::members(&mut tx, id).await?;
        if members.get(player).is_none() {
            return Err(Problem::not_found("player in this lobby"));
        }
        match removal {
            // Someone who is banned stays so.
            Removal::Remove => queries::delete_member(&mut tx, id, player, false).await?,
            Removal::Ban if *player == lobby.host || members.banned().count() >= MOST_BANNED => {
                refuse!(
                    Conflict,
                    "The host cannot be banned, and no more than {MOST_BANNED} others can."
                )
            }
            Removal::Ban => queries::ban_member(&mut tx, id, player).await?,
        }
        lobby.waiting_at = None;
        queries::save_lobby(&mut tx, &lobby).await?;
        withdraw(&mut tx, id, caller, player).await?;
        self.commit_and_advance(tx, id).await
    }

    pub(crate) async fn lift_ban(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
        player: &PlayerId,
    ) -> Result<()> {
        let (mut tx, _) = self.begin_as_host(id, caller).await?;
        queries::delete_member(&mut tx, id, player, true).await?;
        self.commit(tx, id).await
    }
}

fn name_taken(name: &str) -> Problem {
    let message =
        format!("Someone in this lobby is already called \"{name}\". Choose another name.");
    Problem::new(ErrorCode::NameTaken, message)
}

/// Whoever has just taken a seat is not present yet, and must not be taken for away.
fn is_vacant(member: &MemberRow, attendance: &Attendance, now: Timestamp) -> bool {
    let player = &member.player.id;
    let taken_at = member.reclaimed_at.unwrap_or(member.joined_at);
    let has_had_time = now.since(taken_at) > TIME_TO_SIT_DOWN;
    attendance.is_away(player) && (has_had_time || attendance.has_dropped_since(player, taken_at))
}

fn ensure_has_code(found: &FoundLobby) -> Result<()> {
    if !found.by_code {
        refuse!(
            Forbidden,
            "A watch link lets you watch. To join, ask the host for the three words."
        );
    }
    Ok(())
}

/// Takes a player out of the lobby's contest, if they are in one that is under way.
async fn withdraw(
    db: &mut Db,
    lobby: &LobbyId,
    caller: &PlayerId,
    player: &PlayerId,
) -> Result<()> {
    let Some(mut contest) = queries::latest_contest(db, lobby).await? else {
        return Ok(());
    };
    let Some(index) = contest.index_of(player) else {
        return Ok(());
    };
    if !contest.is_live() || contest.withdrawn.contains(&index) {
        return Ok(());
    }
    if caller != player {
        contest.ensure_impartial(caller)?;
    }
    contest.withdrawn.push(index);
    Ok(queries::save_contest(db, &contest).await?)
}
