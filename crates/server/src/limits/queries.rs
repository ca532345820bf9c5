//! The table `guesses`.

use crate::store::{Db, Result, columns, sql};
use crate::time::Timestamp;

pub(super) struct Window {
    pub(super) guesses: u32,
    pub(super) ends_at: Timestamp,
}
columns!(Window { guesses, ends_at });

/// Adds one to the subject's window, or opens one that lasts until `ends_at`.
pub(super) async fn count_guess(
    db: &mut Db,
    subject: &str,
    now: Timestamp,
    ends_at: Timestamp,
) -> Result<Window> {
    let statement = "INSERT INTO guesses (subject, count, ends_at) VALUES ($1, 1, $3)
        ON CONFLICT (subject) DO UPDATE
        SET count = CASE WHEN guesses.ends_at < $2 THEN 1 ELSE guesses.count + 1 END,
            ends_at = CASE WHEN guesses.ends_at < $2 THEN $3 ELSE guesses.ends_at END
        RETURNING count, ends_at";
    sql!(statement, subject, now, ends_at).one(db).await
}

pub(super) async fn delete_ended(db: &mut Db, now: Timestamp) -> Result<()> {
    sql!("DELETE FROM guesses WHERE ends_at < $1", now).run(db).await
}
