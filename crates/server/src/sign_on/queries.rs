//! The table `sign_ons`.

use parlor_api::PlayerId;

use super::provider::Challenge;
use crate::store::{Db, Result, columns, sql};
use crate::time::Timestamp;

/// A sign-on whose browser is at the provider.
pub(super) struct Attempt {
    pub(super) challenge: Challenge,
    pub(super) invite_hash: Option<String>,
    pub(super) account_to_link: Option<PlayerId>,
    pub(super) expires_at: Timestamp,
}
columns!(Challenge { state, nonce, verifier });
columns!(Attempt { challenge, invite_hash, account_to_link, expires_at });

pub(super) async fn insert(db: &mut Db, hash: &str, attempt: &Attempt) -> Result<()> {
    let statement =
        "INSERT INTO sign_ons (hash, state, nonce, verifier, invite_hash, player, expires_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7)";
    let Attempt { challenge, invite_hash, account_to_link, expires_at } = attempt;
    let Challenge { state, nonce, verifier } = challenge;
    sql!(statement, hash, state, nonce, verifier, invite_hash, account_to_link, expires_at)
        .run(db)
        .await
}

/// Each is given out once.
pub(super) async fn take(db: &mut Db, hash: &str) -> Result<Option<Attempt>> {
    let statement = "DELETE FROM sign_ons WHERE hash = $1
        RETURNING state, nonce, verifier, invite_hash, player, expires_at";
    sql!(statement, hash).first(db).await
}

pub(super) async fn delete_expired(db: &mut Db, now: Timestamp) -> Result<()> {
    sql!("DELETE FROM sign_ons WHERE expires_at < $1", now).run(db).await
}
