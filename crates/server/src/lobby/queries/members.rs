//! The table `members`.

use parlor_api::{LobbyId, PlayerId};

use crate::lobby::rows::{MemberRow, Members};
use crate::store::{Db, Result, Sql, columns, row, sql, with_guest_mark};
use crate::time::Timestamp;
use crate::{ids, text};

columns!(MemberRow { player, is_banned, via, joined_at, reclaimed_at, takes_openings });

pub(in crate::lobby) async fn members(db: &mut Db, lobby: &LobbyId) -> Result<Members> {
    let statement = with_guest_mark!(
        "SELECT p.id, m.name, p.kind, p.house",
        ", m.banned, m.via, m.ordinal / 1000, m.reclaimed_at,
            m.takes_openings
        FROM members m JOIN players p ON p.id = m.player WHERE m.lobby = $1 ORDER BY m.ordinal"
    );
    sql!(statement, lobby).all(db).await.map(Members)
}

/// None unless the player is a member.
pub(in crate::lobby) async fn is_banned(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
) -> Result<Option<bool>> {
    sql!("SELECT banned FROM members WHERE lobby = $1 AND player = $2", lobby, player)
        .first(db)
        .await
}

pub(in crate::lobby) async fn insert_member(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
    name: &str,
) -> Result<()> {
    let statement =
        "INSERT INTO members (lobby, player, name, name_key, ordinal) VALUES ($1, $2, $3, $4, $5)";
    sql!(statement, lobby, player, name, text::key(name), ids::ordinal()).run(db).await
}

pub(in crate::lobby) async fn rename_member(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
    name: &str,
) -> Result<()> {
    let statement = "UPDATE members SET name = $3, name_key = $4 WHERE lobby = $1 AND player = $2";
    sql!(statement, lobby, player, name, text::key(name)).run(db).await
}

pub(in crate::lobby) async fn set_foreign_client(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
    via: &str,
    reclaimed_at: Option<Timestamp>,
) -> Result<()> {
    let statement =
        "UPDATE members SET via = $3, reclaimed_at = $4 WHERE lobby = $1 AND player = $2";
    sql!(statement, lobby, player, via, reclaimed_at).run(db).await
}

pub(in crate::lobby) async fn ban_member(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
) -> Result<()> {
    sql!("UPDATE members SET banned = 1 WHERE lobby = $1 AND player = $2", lobby, player)
        .run(db)
        .await
}

pub(in crate::lobby) async fn delete_member(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
) -> Result<()> {
    sql!("DELETE FROM members WHERE lobby = $1 AND player = $2", lobby, player).run(db).await
}

pub(in crate::lobby) async fn delete_from_finished_lobbies(
    db: &mut Db,
    player: &PlayerId,
) -> Result<()> {
    let statement = "DELETE FROM members
        WHERE player = $1 AND (SELECT finished FROM lobbies WHERE id = members.lobby) = 1";
    sql!(statement, player).run(db).await
}

pub(in crate::lobby) async fn hand_over_member(
    db: &mut Db,
    lobby: &LobbyId,
    from: &PlayerId,
    to: &PlayerId,
) -> Result<()> {
    let statement = "UPDATE members SET player = $3 WHERE lobby = $1 AND player = $2";
    sql!(statement, lobby, from, to).run(db).await
}

pub(in crate::lobby) async fn set_takes_openings(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
    takes_openings: bool,
) -> Result<()> {
    let statement = "UPDATE members SET takes_openings = $3 WHERE lobby = $1 AND player = $2";
    sql!(statement, lobby, player, takes_openings).run(db).await
}

/// The copy that last asked for the seat, and when. None unless the player has a seat.
pub(in crate::lobby) async fn seat_holder(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
) -> Result<Option<(Option<String>, Option<Timestamp>)>> {
    let statement =
        "SELECT holder, held_at FROM members WHERE lobby = $1 AND player = $2 AND banned = 0";
    sql!(statement, lobby, player).first(db).await
}

/// False if another copy has been given the seat since `held_at`.
pub(in crate::lobby) async fn set_seat_holder(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
    copy: &str,
    held_at: Option<Timestamp>,
) -> Result<bool> {
    let statement = "UPDATE members SET holder = $3, held_at = $5
        WHERE lobby = $1 AND player = $2 AND (holder = $3 OR COALESCE(held_at, 0) = $4)";
    let update =
        sql!(statement, lobby, player, copy, held_at.unwrap_or_default(), Timestamp::now());
    Ok(update.count(db).await? > 0)
}

pub(in crate::lobby) struct Leaver {
    pub(in crate::lobby) lobby: LobbyId,
    pub(in crate::lobby) player: PlayerId,
    /// None unless they are a member.
    pub(in crate::lobby) is_banned: Option<bool>,
}
columns!(Leaver { lobby, player, is_banned });

/// Those of these players who have lost their place, or whose lobby is finished, and who have no
/// game left there.
pub(in crate::lobby) async fn leavers(
    db: &mut Db,
    seated: &[(LobbyId, PlayerId)],
) -> Result<Vec<Leaver>> {
    let statement = "SELECT l.id, v.column2, m.banned FROM (VALUES {rows}) AS v
            JOIN lobbies l ON l.id = v.column1
            LEFT JOIN members m ON m.lobby = l.id AND m.player = v.column2
        WHERE (l.finished = 1 OR COALESCE(m.banned, 1) = 1) AND NOT EXISTS (
            SELECT 1 FROM playing p JOIN matches x ON x.id = p.match_id
            WHERE p.player = v.column2 AND x.lobby = l.id)";
    Sql::for_rows(statement, seated.iter().map(|(lobby, player)| row![lobby, player])).all(db).await
}
