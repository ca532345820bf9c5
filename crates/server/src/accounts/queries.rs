//! The tables `players` and `tokens`.

use std::collections::BTreeMap;

use parlor_api::{OwnBot, Player, PlayerId};
use serde::{Deserialize, Serialize};

use super::caller::{Caller, Scope};
use crate::store::{Db, Result, Sql, columns, row, sql, stored_by_name};
use crate::text;
use crate::time::Timestamp;

stored_by_name!(Scope);
columns!(Caller { player, email, token_hash, token_expires_at });
columns!(OwnBot { player, has_token });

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

pub(super) async fn insert_player(
    db: &mut Db,
    player: &Player,
    expires_at: Timestamp,
) -> Result<()> {
    let statement =
        "INSERT INTO players (id, name, kind, house, created_at, updated_at, expires_at)
        VALUES ($1, $2, $3, $4, $5, $5, $6)";
    let Player { id, name, kind, house } = player;
    sql!(statement, id, name, kind, house, Timestamp::now(), expires_at).run(db).await
}

/// A player, deleted or not.
pub(crate) async fn player(db: &mut Db, id: &PlayerId) -> Result<Player> {
    sql!("SELECT id, name, kind, house FROM players WHERE id = $1", id).one(db).await
}

pub(crate) async fn living_player(db: &mut Db, id: &PlayerId) -> Result<Option<PlayerRow>> {
    let statement = "SELECT id, name, kind, house, email, owner, created_at, updated_at
        FROM players WHERE id = $1 AND deleted = 0";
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
pub(super) async fn account_by_email(
    db: &mut Db,
    email: &str,
) -> Result<Option<(PlayerId, String)>> {
    sql!("SELECT id, password FROM players WHERE email_key = $1", text::email_key(email))
        .first(db)
        .await
}

/// False unless the player was a guest person.
pub(super) async fn make_account(
    db: &mut Db,
    player: &Player,
    email: &str,
    password_hash: &str,
) -> Result<bool> {
    let statement = "UPDATE players
        SET name = $2, email = $3, email_key = $4, password = $5, updated_at = $6, expires_at = NULL
        WHERE id = $1 AND email IS NULL AND kind = 'human'";
    let email_key = text::email_key(email);
    let update =
        sql!(statement, player.id, player.name, email, email_key, password_hash, Timestamp::now());
    Ok(update.count(db).await? > 0)
}

pub(super) async fn set_name(db: &mut Db, player: &PlayerId, name: &str) -> Result<()> {
    let statement = "UPDATE players SET name = $2, updated_at = $3 WHERE id = $1";
    sql!(statement, player, name, Timestamp::now()).run(db).await
}

pub(super) async fn set_password(db: &mut Db, player: &PlayerId, hash: &str) -> Result<()> {
    let statement = "UPDATE players SET password = $2, updated_at = $3 WHERE id = $1";
    sql!(statement, player, hash, Timestamp::now()).run(db).await
}

pub(super) async fn set_owner(db: &mut Db, bot: &PlayerId, owner: &PlayerId) -> Result<()> {
    sql!("UPDATE players SET owner = $2, expires_at = NULL WHERE id = $1", bot, owner).run(db).await
}

pub(crate) async fn bots(db: &mut Db, owner: &PlayerId) -> Result<Vec<OwnBot>> {
    let statement =
        "SELECT id, name, kind, house, (SELECT COUNT(*) FROM tokens WHERE player = players.id)
        FROM players WHERE owner = $1 AND deleted = 0 ORDER BY id";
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
            erase_at = $2
        WHERE id = $1";
    sql!(statement, player, erase_at).run(db).await?;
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

pub(super) async fn insert_token(
    db: &mut Db,
    hash: &str,
    player: &PlayerId,
    scope: Scope,
    expires_at: Option<Timestamp>,
) -> Result<()> {
    let statement = "INSERT INTO tokens (hash, player, scope, expires_at) VALUES ($1, $2, $3, $4)";
    sql!(statement, hash, player, scope, expires_at).run(db).await
}

pub(super) async fn token_holder(
    db: &mut Db,
    hash: &str,
    scope: Scope,
    now: Timestamp,
) -> Result<Option<Caller>> {
    let statement = "SELECT p.id, p.name, p.kind, p.house, p.email, t.hash, t.expires_at
        FROM tokens t JOIN players p ON p.id = t.player
        WHERE t.hash = $1 AND t.scope = $2 AND COALESCE(t.expires_at, $3) >= $3";
    sql!(statement, hash, scope, now).first(db).await
}

/// Those of the tokens that still exist, each with its expiry.
pub(super) async fn token_expiries(
    db: &mut Db,
    hashes: &[String],
) -> Result<Vec<(String, Option<Timestamp>)>> {
    let statement = "SELECT hash, expires_at FROM tokens WHERE hash IN ({rows})";
    Sql::for_rows(statement, hashes.iter().map(|hash| row![hash])).all(db).await
}

pub(super) async fn renew_token(db: &mut Db, hash: &str, expires_at: Timestamp) -> Result<()> {
    sql!("UPDATE tokens SET expires_at = $2 WHERE hash = $1", hash, expires_at).run(db).await
}

pub(super) async fn delete_token(db: &mut Db, player: &PlayerId, hash: &str) -> Result<()> {
    note_revocation(db, player).await?;
    sql!("DELETE FROM tokens WHERE hash = $1", hash).run(db).await
}

pub(super) async fn delete_tokens(
    db: &mut Db,
    player: &PlayerId,
    spared_hash: Option<&str>,
) -> Result<()> {
    note_revocation(db, player).await?;
    delete_tokens_quietly(db, player, spared_hash).await
}

/// Open sockets learn of it only when they next move. It needs nothing that any schema lacks.
pub(super) async fn delete_tokens_quietly(
    db: &mut Db,
    player: &PlayerId,
    spared_hash: Option<&str>,
) -> Result<()> {
    let statement = "DELETE FROM tokens WHERE player = $1 AND hash <> $2";
    sql!(statement, player, spared_hash.unwrap_or_default()).run(db).await
}

/// In the transaction that deletes the token, and before that, so that rows are locked in one order.
async fn note_revocation(db: &mut Db, player: &PlayerId) -> Result<()> {
    sql!("UPDATE players SET revoked_at = $2 WHERE id = $1", player, Timestamp::now()).run(db).await
}

pub(super) async fn revoked_since(db: &mut Db, since: Timestamp) -> Result<Vec<PlayerId>> {
    sql!("SELECT id FROM players WHERE revoked_at >= $1", since).all(db).await
}

pub(crate) async fn delete_expired_tokens(db: &mut Db, now: Timestamp) -> Result<()> {
    let statement = "DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens WHERE expires_at < $1 LIMIT 1000)";
    sql!(statement, now).run(db).await
}
