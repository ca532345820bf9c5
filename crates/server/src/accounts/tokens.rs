//! Bearer tokens. Only their hashes are stored.

use parlor_api::{Player, PlayerId};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::ids;
use crate::problem::{Result, refuse};
use crate::store::{Db, columns, sql, variants};
use crate::time::{self, DAY};

/// Use renews it.
const LIFE: i64 = 90 * DAY;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scope {
    Full,
    /// Only the routes of the tic-tac-toe REST API.
    Boards,
}
variants!(Scope);

/// The holder of a token.
pub(crate) struct Caller {
    pub(crate) player: Player,
    pub(crate) email: Option<String>,
    pub(crate) token_hash: String,
    expires_at: Option<i64>,
}
columns!(Caller { player, email, token_hash, expires_at });

impl Caller {
    pub(crate) fn id(&self) -> &PlayerId {
        &self.player.id
    }

    pub(crate) fn ensure_account(&self) -> Result<()> {
        if self.email.is_none() {
            refuse!(Forbidden, "Only an account can do this. Sign up or sign in first.");
        }
        Ok(())
    }
}

pub(crate) async fn issue(db: &mut Db, player: &PlayerId, scope: Scope) -> sqlx::Result<String> {
    insert(db, player, scope, Some(time::now() + LIFE)).await
}

/// For an account's bot, which cannot sign in again. It replaces any earlier one.
pub(crate) async fn issue_lasting(db: &mut Db, bot: &PlayerId) -> sqlx::Result<String> {
    revoke_all(db, bot, None).await?;
    insert(db, bot, Scope::Full, None).await
}

async fn insert(
    db: &mut Db,
    player: &PlayerId,
    scope: Scope,
    expires_at: Option<i64>,
) -> sqlx::Result<String> {
    let token = ids::secret::<16>();
    sql!(
        "INSERT INTO tokens (hash, player, scope, expires_at) VALUES ($1, $2, $3, $4)",
        ids::hash(&token),
        player,
        scope,
        expires_at
    )
    .run(db)
    .await?;
    Ok(token)
}

pub(crate) async fn revoke(app: &App, caller: &Caller) -> sqlx::Result<()> {
    sql!("DELETE FROM tokens WHERE hash = $1", caller.token_hash).commit(&app.store).await.map(drop)
}

pub(crate) async fn revoke_all(
    db: &mut Db,
    player: &PlayerId,
    spared_hash: Option<&str>,
) -> sqlx::Result<()> {
    sql!(
        "DELETE FROM tokens WHERE player = $1 AND hash <> $2",
        player,
        spared_hash.unwrap_or_default()
    )
    .run(db)
    .await
    .map(drop)
}

pub(super) fn needs_renewal(expires_at: Option<i64>, now: i64) -> bool {
    expires_at.is_some_and(|at| at < now + LIFE - DAY)
}

pub(crate) async fn holder(app: &App, token: &str, scope: Scope) -> Result<Caller> {
    let (hash, now) = (ids::hash(token), time::now());
    let caller = sql!(
        "SELECT p.id, p.name, p.kind, p.house, p.email, t.hash, t.expires_at FROM tokens t JOIN players p ON p.id = t.player
        WHERE t.hash = $1 AND t.scope = $2 AND COALESCE(t.expires_at, $3) >= $3",
        hash,
        scope,
        now
    );
    let Some(caller) = caller.find::<Caller>(&app.store).await? else {
        refuse!(
            Unauthorized,
            "This token is unknown, expired or revoked. Sign in again, or make a new guest."
        );
    };
    if needs_renewal(caller.expires_at, now) {
        // Reading must still work when the disk is full.
        let _ = sql!("UPDATE tokens SET expires_at = $2 WHERE hash = $1", hash, now + LIFE)
            .commit(&app.store)
            .await;
    }
    Ok(caller)
}
