//! The table `invites`.

use parlor_api::Invite;

use crate::store::{Db, FromRow, Result, Row, sql};
use crate::time::Timestamp;

impl FromRow for Invite {
    fn from_row(row: &mut Row) -> Result<Invite> {
        let (id, note, uses, most_uses) = row.read()?;
        let (cancelled, expires_at) = row.read()?;
        Ok(Invite { id, note, uses, most_uses, cancelled, expires_at, url: None })
    }
}

pub(crate) async fn insert_invite(db: &mut Db, invite: &Invite, hash: &str) -> Result<()> {
    let statement = "INSERT INTO invites (id, hash, note, uses, most_uses, cancelled, expires_at)
        VALUES ($1, $2, $3, 0, $4, 0, $5)";
    sql!(statement, invite.id, hash, invite.note, invite.most_uses, invite.expires_at).run(db).await
}

/// By its id, or by the hash of its key.
pub(crate) async fn invite(db: &mut Db, id_or_hash: &str) -> Result<Option<Invite>> {
    let statement = "SELECT id, note, uses, most_uses, cancelled, expires_at FROM invites
        WHERE id = $1 OR hash = $1";
    sql!(statement, id_or_hash).first(db).await
}

/// Those that still work come first, and then the newest.
pub(crate) async fn invites(db: &mut Db, most: u32) -> Result<Vec<Invite>> {
    let statement = "SELECT id, note, uses, most_uses, cancelled, expires_at FROM invites
        ORDER BY CASE WHEN cancelled = 0 AND uses < most_uses AND expires_at > $1 THEN 0 ELSE 1 END,
            id DESC
        LIMIT $2";
    sql!(statement, Timestamp::now(), most).all(db).await
}

/// False if it has no use left.
pub(in crate::accounts) async fn use_invite(db: &mut Db, id: &str) -> Result<bool> {
    let statement = "UPDATE invites SET uses = uses + 1 WHERE id = $1 AND uses < most_uses";
    Ok(sql!(statement, id).count(db).await? > 0)
}

pub(crate) async fn cancel_invite(db: &mut Db, id: &str) -> Result<()> {
    sql!("UPDATE invites SET cancelled = 1 WHERE id = $1", id).run(db).await
}
