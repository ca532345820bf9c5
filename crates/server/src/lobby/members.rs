//! Joining a lobby.

use std::time::Duration;

use parlor_api::{ErrorCode, Join, Kind, LobbyId, Player, PlayerId};
use parlor_contest::Tournament;
use parlor_engine::Level;

use super::access::FoundLobby;
use super::rows::{MemberRow, Members};
use super::{Lobbies, queries};
use crate::accounts::{insert_player, new_name};
use crate::presence::Attendance;
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::text;
use crate::time::Timestamp;

const MOST_PLAYERS: usize = *Tournament::PLAYERS.end();
/// Each costs the server a search at every move.
const MOST_HOUSE_PLAYERS: usize = 16;
/// From taking a seat by name to showing as present there, on every node.
const TIME_TO_SIT_DOWN: Duration = Duration::from_secs(10);

pub(crate) enum JoinByName {
    Seated(PlayerId),
    /// The same kind of client holds the seat, or seems to. This is the refusal if it stays.
    Occupied(Problem),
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
    pub(crate) async fn join(&self, found: &FoundLobby, player: &Player, join: Join) -> Result<()> {
        let name = text::name(join.name.as_deref().unwrap_or(&player.name))?;
        let (mut tx, mut lobby) = self.begin(found.id()).await?;
        lobby.ensure_open()?;
        let members = queries::members(&mut tx, &lobby.id).await?;
        match members.get(&player.id) {
            Some(member) if member.is_banned => {
                refuse!(Banned, "The host has banned you from this lobby.")
            }
            Some(_) => {}
            None => {
                if lobby.host != player.id || lobby.has_strangers {
                    ensure_has_code(found)?;
                    lobby.ensure_unlocked()?;
                }
                if name != player.name {
                    new_name(&mut tx, &name, Some(&player.id)).await?;
                }
                insert_member(&mut tx, &lobby.id, &members, &player.id, &name).await?;
                if lobby.note_arrival(&player.id) {
                    queries::save_lobby(&mut tx, &lobby).await?;
                }
            }
        }
        let took_openings = members.get(&player.id).is_some_and(|member| member.takes_openings);
        if join.takes_openings != took_openings {
            queries::set_takes_openings(&mut tx, &lobby.id, &player.id, join.takes_openings)
                .await?;
        }
        self.services.presence.note_request(&lobby.id, &player.id);
        self.commit(tx, &lobby.id).await?;
        // A host who has sent a link may have gone to another page to wait.
        if lobby.starts == 0 && lobby.host != player.id && members.get(&player.id).is_none() {
            self.services.listener.news_for(&lobby.id, &lobby.host);
        }
        Ok(())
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
        let (_, attendance) = self.members_and_attendance(id).await?;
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
                let name = new_name(&mut tx, &name, None).await?;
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
        let (mut tx, lobby) = self.begin_as_host(id, caller).await?;
        lobby.ensure_no_strangers()?;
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
