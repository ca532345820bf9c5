//! The table `tokens`.

use parlor_api::PlayerId;

use crate::accounts::caller::{Caller, Scope};
use crate::store::{Db, Result, Sql, columns, row, sql, stored_by_name, with_guest_mark};
use crate::time::Timestamp;

stored_by_name!(Scope);
columns!(Caller {
    player,
    is_a_guest,
    email,
    role,
    token_hash,
    token_created_at,
    token_expires_at
});

pub(in crate::accounts) async fn insert_token(
    db: &mut Db,
    hash: &str,
    player: &PlayerId,
    scope: Scope,
    user_agent: &str,
    expires_at: Option<Timestamp>,
) -> Result<()> {
    let statement = "INSERT INTO tokens (hash, player, scope, user_agent, created_at, expires_at)
        VALUES ($1, $2, $3, $4, $5, $6)";
    sql!(statement, hash, player, scope, user_agent, Timestamp::now(), expires_at).run(db).await
}

/// With the reason for their ban, if they are banned.
pub(in crate::accounts) async fn token_holder(
    db: &mut Db,
    hash: &str,
    scope: Scope,
    now: Timestamp,
) -> Result<Option<(Caller, Option<String>)>> {
    let statement = with_guest_mark!(
        "SELECT p.id, p.name, p.kind, p.house",
        ", COALESCE(p.expires_at, 0), p.email, p.role,
            t.hash, t.created_at, t.expires_at, COALESCE(p.ban_reason, o.ban_reason)
        FROM tokens t JOIN players p ON p.id = t.player LEFT JOIN players o ON o.id = p.owner
        WHERE t.hash = $1 AND t.scope = $2 AND COALESCE(t.expires_at, $3) >= $3"
    );
    sql!(statement, hash, scope, now).first(db).await
}

/// Those of the tokens that still exist and are no banned player's, each with its expiry.
pub(in crate::accounts) async fn token_expiries(
    db: &mut Db,
    hashes: &[String],
) -> Result<Vec<(String, Option<Timestamp>)>> {
    let statement = "SELECT t.hash, t.expires_at
        FROM tokens t JOIN players p ON p.id = t.player LEFT JOIN players o ON o.id = p.owner
        WHERE t.hash IN ({rows}) AND p.banned_at IS NULL AND o.banned_at IS NULL";
    Sql::for_rows(statement, hashes.iter().map(|hash| row![hash])).all(db).await
}

pub(in crate::accounts) async fn renew_token(
    db: &mut Db,
    hash: &str,
    expires_at: Timestamp,
) -> Result<()> {
    sql!("UPDATE tokens SET expires_at = $2 WHERE hash = $1", hash, expires_at).run(db).await
}

pub(in crate::accounts) async fn delete_token(
    db: &mut Db,
    player: &PlayerId,
    hash: &str,
) -> Result<()> {
    note_revocation(db, player).await?;
    sql!("DELETE FROM tokens WHERE hash = $1", hash).run(db).await
}

pub(crate) async fn delete_tokens(
    db: &mut Db,
    player: &PlayerId,
    spared_hash: Option<&str>,
) -> Result<()> {
    note_revocation(db, player).await?;
    delete_tokens_quietly(db, player, spared_hash).await
}

/// Open sockets learn of it only when they next move. It needs nothing that any schema lacks.
pub(in crate::accounts) async fn delete_tokens_quietly(
    db: &mut Db,
    player: &PlayerId,
    spared_hash: Option<&str>,
) -> Result<()> {
    let statement = "DELETE FROM tokens WHERE player = $1 AND hash <> $2";
    sql!(statement, player, spared_hash.unwrap_or_default()).run(db).await
}

/// In the transaction that deletes the token, and before that, so that rows are locked in one order.
pub(in crate::accounts) async fn note_revocation(db: &mut Db, player: &PlayerId) -> Result<()> {
    sql!("UPDATE players SET revoked_at = $2 WHERE id = $1", player, Timestamp::now()).run(db).await
}

pub(in crate::accounts) async fn revoked_since(
    db: &mut Db,
    since: Timestamp,
) -> Result<Vec<PlayerId>> {
    sql!("SELECT id FROM players WHERE revoked_at >= $1", since).all(db).await
}

pub(crate) async fn delete_expired_tokens(db: &mut Db, now: Timestamp) -> Result<()> {
    let statement = "DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens WHERE expires_at < $1 LIMIT 1000)";
    sql!(statement, now).run(db).await
}

pub(in crate::accounts) struct TokenRow {
    pub(in crate::accounts) hash: String,
    pub(in crate::accounts) scope: Scope,
    pub(in crate::accounts) user_agent: String,
    pub(in crate::accounts) created_at: Option<Timestamp>,
    pub(in crate::accounts) expires_at: Timestamp,
}
columns!(TokenRow { hash, scope, user_agent, created_at, expires_at });

/// Those that are good and can expire, the last used first.
pub(in crate::accounts) async fn tokens_of(
    db: &mut Db,
    player: &PlayerId,
    most: u32,
) -> Result<Vec<TokenRow>> {
    let statement = "SELECT hash, scope, user_agent, created_at, expires_at FROM tokens
        WHERE player = $1 AND expires_at >= $2 ORDER BY expires_at DESC, hash LIMIT $3";
    sql!(statement, player, Timestamp::now(), most).all(db).await
}
