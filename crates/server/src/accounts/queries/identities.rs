//! The table `identities`.

use parlor_api::PlayerId;
use serde::Serialize;

use crate::store::{Db, Result, columns, sql};
use crate::time::Timestamp;

/// One user of one provider, for good. Their address or name may change, or pass to another.
#[derive(Serialize)]
pub(crate) struct Identity {
    pub(crate) issuer: String,
    pub(crate) subject: String,
}
columns!(Identity { issuer, subject });

pub(in crate::accounts) async fn account_of(
    db: &mut Db,
    identity: &Identity,
) -> Result<Option<PlayerId>> {
    let statement = "SELECT player FROM identities WHERE issuer = $1 AND subject = $2";
    sql!(statement, identity.issuer, identity.subject).first(db).await
}

pub(crate) async fn identities_of(db: &mut Db, account: &PlayerId) -> Result<Vec<Identity>> {
    sql!("SELECT issuer, subject FROM identities WHERE player = $1", account).all(db).await
}

/// False if the identity has an account, or the account has an identity at that provider.
pub(in crate::accounts) async fn insert_identity(
    db: &mut Db,
    identity: &Identity,
    account: &PlayerId,
) -> Result<bool> {
    let statement = "INSERT INTO identities (issuer, subject, player, linked_at)
        VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
    let insertion = sql!(statement, identity.issuer, identity.subject, account, Timestamp::now());
    Ok(insertion.count(db).await? > 0)
}

pub(in crate::accounts) async fn delete_identities(db: &mut Db, account: &PlayerId) -> Result<()> {
    sql!("DELETE FROM identities WHERE player = $1", account).run(db).await
}
