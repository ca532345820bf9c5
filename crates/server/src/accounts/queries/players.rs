//! The table `players`.

use std::collections::BTreeMap;

use parlor_api::{OwnBot, Player, PlayerId};
use serde::{Deserialize, Serialize};

use super::delete_tokens;
use crate::store::{Db, Result, Sql, columns, row, sql, with_guest_mark};
use crate::text;
use crate::time::Timestamp;

columns!(OwnBot { player, has_token, banned });

/// The account that a player is, or belongs to.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Account {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
}
columns!(Account { id, name });

/// A player who has not been deleted.
pub(crate) struct PlayerRow {
    pub(crate) player: Player,
    pub(crate) email: Option<String>,
    pub(crate) owner: Option<PlayerId>,
    pub(crate) created_at: Timestamp,
    pub(crate) updated_at: Timestamp,
}
columns!(PlayerRow { player, email, owner, created_at, updated_at });

/// No search can hold the line end, so none matches across it.
pub(in crate::accounts) fn search_key(name: &str, email: Option<&str>) -> String {
    format!("{}\n{}", text::key(name), text::key(email.unwrap_or_default()))
}

pub(in crate::accounts) async fn insert_player(
    db: &mut Db,
    player: &Player,
    expires_at: Timestamp,
) -> Result<()> {
    let statement =
        "INSERT INTO players (id, name, kind, house, created_at, updated_at, expires_at, search_key)
        VALUES ($1, $2, $3, $4, $5, $5, $6, $7)";
    let Player { id, name, kind, house, .. } = player;
    let key = search_key(name, None);
    sql!(statement, id, name, kind, house, Timestamp::now(), expires_at, key).run(db).await
}

/// A player, deleted or not.
pub(crate) async fn player(db: &mut Db, id: &PlayerId) -> Result<Player> {
    sql!(with_guest_mark!("SELECT id, name, kind, p.house", " FROM players p WHERE id = $1"), id)
        .one(db)
        .await
}

pub(crate) async fn living_player(db: &mut Db, id: &PlayerId) -> Result<Option<PlayerRow>> {
    let statement = with_guest_mark!(
        "SELECT id, name, kind, p.house",
        ", email, owner, created_at, updated_at
        FROM players p WHERE id = $1 AND deleted = 0"
    );
    sql!(statement, id).first(db).await
}

/// Those of the players who are neither an account nor an account's bot.
pub(crate) async fn without_account(db: &mut Db, players: &[Player]) -> Result<Vec<PlayerId>> {
    let statement = "SELECT id FROM players
        WHERE id IN ({rows}) AND (deleted = 1 OR email IS NULL AND owner IS NULL)";
    Sql::for_rows(statement, players.iter().map(|player| row![player.id])).all(db).await
}

/// By player. Guests and the house have none.
pub(crate) async fn accounts_of(
    db: &mut Db,
    players: &[&PlayerId],
) -> Result<BTreeMap<PlayerId, Account>> {
    let statement = "SELECT p.id, a.id, a.name FROM players p
        JOIN players a ON a.id = COALESCE(p.owner, p.id)
        WHERE p.id IN ({rows}) AND (p.owner IS NOT NULL OR p.email IS NOT NULL)";
    let keys = players.iter().map(|player| row![player]);
    Ok(Sql::for_rows(statement, keys).all(db).await?.into_iter().collect())
}

/// The account that has this email address, and the hash of its password.
pub(in crate::accounts) async fn account_by_email(
    db: &mut Db,
    email: &str,
) -> Result<Option<(PlayerId, String)>> {
    sql!("SELECT id, password FROM players WHERE email_key = $1", text::email_key(email))
        .first(db)
        .await
}

/// False unless the player was a guest person. With no password, the address signs nobody in, and
/// others may have it too.
pub(in crate::accounts) async fn make_account(
    db: &mut Db,
    player: &Player,
    email: &str,
    password_hash: Option<&str>,
) -> Result<bool> {
    let statement = "UPDATE players
        SET name = $2, email = $3, email_key = $4, password = $5, updated_at = $6, search_key = $7,
            expires_at = NULL
        WHERE id = $1 AND email IS NULL AND kind = 'human'";
    let Player { id, name, .. } = player;
    let email_key = password_hash.map(|_| text::email_key(email));
    let key = search_key(name, Some(email));
    let update = sql!(statement, id, name, email, email_key, password_hash, Timestamp::now(), key);
    Ok(update.count(db).await? > 0)
}

/// A deleted player stays nameless.
pub(crate) async fn set_name(db: &mut Db, player: &PlayerId, name: &str) -> Result<()> {
    let statement = "UPDATE players SET name = $2, updated_at = $3 WHERE id = $1 AND deleted = 0
        RETURNING email";
    let email: Option<Option<String>> =
        sql!(statement, player, name, Timestamp::now()).first(db).await?;
    let Some(email) = email else { return Ok(()) };
    let key = search_key(name, email.as_deref());
    sql!("UPDATE players SET search_key = $2 WHERE id = $1", player, key).run(db).await
}

/// Lets an account that was made by single sign-on be found by its address.
pub(in crate::accounts) async fn set_email_key(
    db: &mut Db,
    player: &PlayerId,
    email: &str,
) -> Result<()> {
    let statement = "UPDATE players SET email_key = $2 WHERE id = $1 AND email_key IS NULL";
    sql!(statement, player, text::email_key(email)).run(db).await
}

pub(in crate::accounts) async fn set_password(
    db: &mut Db,
    player: &PlayerId,
    hash: &str,
) -> Result<()> {
    let statement = "UPDATE players SET password = $2, updated_at = $3 WHERE id = $1";
    sql!(statement, player, hash, Timestamp::now()).run(db).await
}

pub(in crate::accounts) async fn set_owner(
    db: &mut Db,
    bot: &PlayerId,
    owner: &PlayerId,
) -> Result<()> {
    sql!("UPDATE players SET owner = $2, expires_at = NULL WHERE id = $1", bot, owner).run(db).await
}

pub(in crate::accounts) async fn keep_for_good(db: &mut Db, player: &PlayerId) -> Result<()> {
    sql!("UPDATE players SET expires_at = NULL WHERE id = $1", player).run(db).await
}

pub(crate) async fn bots(db: &mut Db, owner: &PlayerId) -> Result<Vec<OwnBot>> {
    let statement = with_guest_mark!(
        "SELECT id, name, kind, p.house",
        ",
            (SELECT COUNT(*) FROM tokens WHERE player = p.id AND p.banned_at IS NULL),
            COALESCE(banned_at, 0)
        FROM players p WHERE owner = $1 AND deleted = 0 ORDER BY id"
    );
    sql!(statement, owner).all(db).await
}

/// The row stays, nameless, for the lobbies that refer to it. From `erase_at` on, any node is to see
/// that nothing else is left of them.
pub(crate) async fn erase_player(
    db: &mut Db,
    player: &PlayerId,
    erase_at: Timestamp,
) -> Result<()> {
    let statement = "UPDATE players
        SET name = 'Deleted player', email = NULL, email_key = NULL, password = NULL, deleted = 1,
            role = NULL, banned_at = NULL, ban_reason = NULL, search_key = '', erase_at = $2
        WHERE id = $1";
    sql!(statement, player, erase_at).run(db).await?;
    super::delete_identities(db, player).await?;
    super::delete_reset(db, player).await?;
    delete_tokens(db, player, None).await
}

pub(crate) async fn due_for_erasure(db: &mut Db, now: Timestamp) -> Result<Vec<PlayerId>> {
    sql!("SELECT id FROM players WHERE erase_at <= $1 ORDER BY erase_at LIMIT 200", now)
        .all(db)
        .await
}

pub(crate) async fn finish_erasure(db: &mut Db, player: &PlayerId) -> Result<()> {
    sql!("UPDATE players SET erase_at = NULL WHERE id = $1", player).run(db).await
}

pub(crate) async fn expired_players(db: &mut Db, now: Timestamp) -> Result<Vec<PlayerId>> {
    sql!("SELECT id FROM players WHERE expires_at < $1 LIMIT 500", now).all(db).await
}

/// Deletes a guest whose time is up, unless they have games or a lobby.
pub(crate) async fn delete_unused_guest(
    db: &mut Db,
    guest: &PlayerId,
    now: Timestamp,
) -> Result<()> {
    let statement = "DELETE FROM players WHERE id = $1 AND expires_at < $2
        AND NOT EXISTS (SELECT 1 FROM tallies WHERE player = $1)
        AND NOT EXISTS (SELECT 1 FROM playing WHERE player = $1)
        AND NOT EXISTS (SELECT 1 FROM members WHERE player = $1)
        AND NOT EXISTS (SELECT 1 FROM lobbies WHERE host = $1)";
    if sql!(statement, guest, now).count(db).await? > 0 {
        delete_tokens(db, guest, None).await?;
    }
    Ok(())
}

pub(crate) async fn keep_guest_until(db: &mut Db, guest: &PlayerId, at: Timestamp) -> Result<()> {
    let statement = "UPDATE players SET expires_at = $2 WHERE id = $1 AND expires_at IS NOT NULL";
    sql!(statement, guest, at).run(db).await
}
