//! The table `password_resets`.

use parlor_api::PlayerId;

use crate::store::{Db, Result, sql};
use crate::time::Timestamp;

/// In place of any earlier one.
pub(in crate::accounts) async fn save_reset(
    db: &mut Db,
    account: &PlayerId,
    hash: &str,
    expires_at: Timestamp,
) -> Result<()> {
    let statement = "INSERT INTO password_resets (player, hash, expires_at) VALUES ($1, $2, $3)
        ON CONFLICT (player) DO UPDATE SET hash = $2, expires_at = $3";
    sql!(statement, account, hash, expires_at).run(db).await
}

pub(in crate::accounts) async fn account_to_reset(
    db: &mut Db,
    hash: &str,
) -> Result<Option<PlayerId>> {
    let statement = "SELECT player FROM password_resets WHERE hash = $1 AND expires_at > $2";
    sql!(statement, hash, Timestamp::now()).first(db).await
}

/// False if it has been used or replaced meanwhile.
pub(in crate::accounts) async fn use_reset(db: &mut Db, hash: &str) -> Result<bool> {
    Ok(sql!("DELETE FROM password_resets WHERE hash = $1", hash).count(db).await? > 0)
}

pub(in crate::accounts) async fn delete_reset(db: &mut Db, account: &PlayerId) -> Result<()> {
    sql!("DELETE FROM password_resets WHERE player = $1", account).run(db).await
}
