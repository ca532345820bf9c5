//! The table `players` as administrators use it: finding, roles and bans.

use parlor_api::{Ban, Kind, ManagedPlayer, Player, PlayerId, Role};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{note_revocation, search_key};
use crate::store::{Db, FromRow, Result, Row, Sql, row, sql, with_guest_mark};
use crate::text;
use crate::time::Timestamp;

/// Which players a search is among.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PlayerGroup {
    /// And their bots.
    #[default]
    Accounts,
    /// Guests too.
    Everyone,
    Banned,
    /// Those who have a role.
    Staff,
}

impl FromRow for ManagedPlayer {
    fn from_row(row: &mut Row) -> Result<ManagedPlayer> {
        let (player, email, role) = row.read()?;
        let (owner_id, owner_name): (Option<PlayerId>, Option<String>) = row.read()?;
        let person = |(id, name)| Player { id, name, kind: Kind::Human, house: None, guest: false };
        let mut ban = |through_owner| -> Result<Option<Ban>> {
            let (at, reason): (Option<i64>, Option<String>) = row.read()?;
            Ok(at.zip(reason).map(|(at, reason)| Ban { reason, at, through_owner }))
        };
        let own_ban = ban(false)?;
        let owners_ban = ban(true)?;
        Ok(ManagedPlayer {
            player,
            email,
            role,
            owner: owner_id.zip(owner_name).map(person),
            ban: own_ban.or(owners_ban),
            has_password: row.read()?,
            has_sign_on: row.read()?,
            created_at: row.read()?,
        })
    }
}

/// Never the house, nor anyone deleted.
macro_rules! managed_players_where {
    ($($condition:literal),+) => {
        with_guest_mark!(
            "SELECT p.id, p.name, p.kind, p.house",
            ", p.email, p.role, o.id, o.name,
                p.banned_at, p.ban_reason, o.banned_at, o.ban_reason,
                CASE WHEN p.password IS NULL THEN 0 ELSE 1 END,
                (SELECT COUNT(*) FROM identities WHERE player = p.id), p.created_at
            FROM players p LEFT JOIN players o ON o.id = p.owner
            WHERE p.deleted = 0 AND p.house IS NULL AND ",
            $($condition),+
        )
    };
}

pub(crate) async fn managed_player(db: &mut Db, id: &PlayerId) -> Result<Option<ManagedPlayer>> {
    sql!(managed_players_where!("p.id = $1"), id).first(db).await
}

pub(crate) async fn managed_players(db: &mut Db, ids: &[PlayerId]) -> Result<Vec<ManagedPlayer>> {
    let rows = ids.iter().map(|id| row![id]);
    Sql::for_rows(managed_players_where!("p.id IN ({rows})"), rows).all(db).await
}

pub(crate) async fn managed_bots(db: &mut Db, owner: &PlayerId) -> Result<Vec<ManagedPlayer>> {
    sql!(managed_players_where!("p.owner = $1 ORDER BY p.id"), owner).all(db).await
}

macro_rules! search_among {
    ($group:literal) => {
        managed_players_where!(
            "p.id < $2 AND p.search_key LIKE $1 ESCAPE '!' AND ",
            $group,
            " ORDER BY p.id DESC LIMIT $3"
        )
    };
}

/// Those whose name or address holds the text, newest first.
pub(crate) async fn search(
    db: &mut Db,
    wanted: &str,
    group: PlayerGroup,
    before: Option<&PlayerId>,
    most: u32,
) -> Result<Vec<ManagedPlayer>> {
    let statement = match group {
        PlayerGroup::Accounts => search_among!("p.expires_at IS NULL"),
        PlayerGroup::Everyone => search_among!("1 = 1"),
        PlayerGroup::Banned => search_among!("p.banned_at IS NOT NULL"),
        PlayerGroup::Staff => search_among!("p.role IS NOT NULL"),
    };
    let literal = text::key(wanted).replace('!', "!!").replace('%', "!%").replace('_', "!_");
    // A tilde sorts after every id.
    let before = before.map_or("~", PlayerId::as_str);
    sql!(statement, format!("%{literal}%"), before, most).all(db).await
}

/// Gives some older rows their search keys. False once none is left without.
pub(crate) async fn fill_search_keys(db: &mut Db) -> Result<bool> {
    let statement = "SELECT id, name, email FROM players WHERE search_key IS NULL LIMIT 500";
    let players: Vec<(PlayerId, String, Option<String>)> = sql!(statement).all(db).await?;
    for (id, name, email) in &players {
        let statement = "UPDATE players SET search_key = $2 WHERE id = $1 AND search_key IS NULL";
        sql!(statement, id, search_key(name, email.as_deref())).run(db).await?;
    }
    Ok(!players.is_empty())
}

pub(crate) async fn count_accounts(db: &mut Db) -> Result<u32> {
    sql!("SELECT COUNT(*) FROM players WHERE email IS NOT NULL").one(db).await
}

// Roles

pub(crate) async fn has_an_admin(db: &mut Db) -> Result<bool> {
    let statement = "SELECT 1 FROM players WHERE role = 'admin' LIMIT 1";
    Ok(sql!(statement).first::<()>(db).await?.is_some())
}

/// Those who have a role, with their names.
pub(in crate::accounts) async fn staff(db: &mut Db) -> Result<Vec<(PlayerId, String)>> {
    sql!("SELECT id, name FROM players WHERE role IS NOT NULL").all(db).await
}

pub(crate) async fn set_role(db: &mut Db, account: &PlayerId, role: Option<Role>) -> Result<()> {
    sql!("UPDATE players SET role = $2 WHERE id = $1 AND deleted = 0", account, role).run(db).await
}

// Bans

/// None unless the player, or their owner, is banned.
pub(in crate::accounts) async fn ban_reason(
    db: &mut Db,
    player: &PlayerId,
) -> Result<Option<String>> {
    let statement = "SELECT COALESCE(p.ban_reason, o.ban_reason)
        FROM players p LEFT JOIN players o ON o.id = p.owner WHERE p.id = $1";
    Ok(sql!(statement, player).first::<Option<String>>(db).await?.flatten())
}

/// The player's bots, and then the player.
pub(crate) async fn with_bots(db: &mut Db, player: &PlayerId) -> Result<Vec<PlayerId>> {
    let bots = super::bots(db, player).await?;
    Ok(bots.into_iter().map(|bot| bot.player.id).chain([player.clone()]).collect())
}

/// Their tokens stay, useless, so that whoever holds one can be told why. From `expel_at` on, any
/// node is to see that they have no seat left.
pub(crate) async fn ban(
    db: &mut Db,
    player: &PlayerId,
    reason: &str,
    expel_at: Timestamp,
) -> Result<()> {
    for id in with_bots(db, player).await? {
        note_revocation(db, &id).await?;
    }
    let statement = "UPDATE players SET banned_at = $2, ban_reason = $3, expel_at = $4, role = NULL
        WHERE id = $1 AND deleted = 0";
    sql!(statement, player, Timestamp::now(), reason, expel_at).run(db).await?;
    super::delete_reset(db, player).await
}

/// No token from before it works again.
pub(crate) async fn pardon(db: &mut Db, player: &PlayerId) -> Result<()> {
    for id in with_bots(db, player).await? {
        super::delete_tokens(db, &id, None).await?;
    }
    let statement =
        "UPDATE players SET banned_at = NULL, ban_reason = NULL, expel_at = NULL WHERE id = $1";
    sql!(statement, player).run(db).await
}

pub(crate) async fn due_for_expulsion(db: &mut Db, now: Timestamp) -> Result<Vec<PlayerId>> {
    sql!("SELECT id FROM players WHERE expel_at <= $1 ORDER BY expel_at LIMIT 200", now)
        .all(db)
        .await
}

pub(crate) async fn finish_expulsion(db: &mut Db, player: &PlayerId, now: Timestamp) -> Result<()> {
    let statement = "UPDATE players SET expel_at = NULL WHERE id = $1 AND expel_at <= $2";
    sql!(statement, player, now).run(db).await
}
