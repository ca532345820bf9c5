//! The tables `lobbies` and `former_hosts`.

use parlor_api::{ContestState, GameId, LobbyId, Player, PlayerId, QuickMatch};
use parlor_rules::Rules;
use serde::Serialize;

use crate::lobby::contest::ContestConfig;
use crate::lobby::rows::{LIFE, LobbyRow};
use crate::store::{Db, FromRow, Json, Result, Row, StoredSettings, columns, sql, with_guest_mark};
use crate::time::{DAY, Timestamp};

impl FromRow for LobbyRow {
    fn from_row(row: &mut Row) -> Result<LobbyRow> {
        Ok(LobbyRow {
            id: row.read()?,
            code: row.read()?,
            ruleset: row.read()?,
            host: row.read()?,
            host_key_hashes: words(row.read()?),
            title: row.read()?,
            settings: row.read::<Json<StoredSettings>>()?.0.0,
            is_locked: row.read()?,
            is_listed: row.read()?,
            is_finished: row.read()?,
            waiting_at: row.read()?,
            starts: row.read()?,
            has_strangers: row.read()?,
            is_orphaned: row.read()?,
            departures: row.read::<Json<_>>()?.0,
            sanction: row.read()?,
        })
    }
}

fn words(text: Option<String>) -> Vec<String> {
    text.unwrap_or_default().split_whitespace().map(str::to_owned).collect()
}

pub(in crate::lobby) async fn lobby(db: &mut Db, id_or_code: &str) -> Result<Option<LobbyRow>> {
    let statement =
        "SELECT id, code, ruleset, host, host_key, title, settings, locked, listed, finished,
            waiting_at, starts, strangers, orphaned, departures, sanction
        FROM lobbies WHERE id = $1 OR code = $1";
    sql!(statement, id_or_code).first(db).await
}

/// Writes the lobby's row, which is a lock on both databases, and returns it.
pub(in crate::lobby) async fn lock_lobby(db: &mut Db, id: &LobbyId) -> Result<Option<LobbyRow>> {
    let statement = "UPDATE lobbies SET expires_at = $2 WHERE id = $1 AND finished = 0";
    sql!(statement, id, Timestamp::now() + LIFE).run(db).await?;
    lobby(db, id.as_str()).await
}

/// False if its code is taken.
pub(in crate::lobby) async fn insert_lobby(db: &mut Db, lobby: &LobbyRow) -> Result<bool> {
    let statement = "INSERT INTO lobbies
            (id, code, ruleset, host, title, settings, locked, listed, finished, starts, created_at, expires_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 0, 0, $9, $10) ON CONFLICT DO NOTHING";
    let LobbyRow { id, code, ruleset, host, title, is_locked, is_listed, .. } = lobby;
    let settings = Json(&StoredSettings(lobby.settings.clone()));
    let now = Timestamp::now();
    let expires_at = now + LIFE;
    let insertion = sql!(
        statement, id, code, ruleset, host, title, settings, is_locked, is_listed, now, expires_at
    );
    Ok(insertion.count(db).await? > 0)
}

/// Writes back what can change in an open lobby.
pub(in crate::lobby) async fn save_lobby(db: &mut Db, lobby: &LobbyRow) -> Result<()> {
    let statement = "UPDATE lobbies SET host = $2, host_key = $3, title = $4, settings = $5,
        locked = $6, listed = $7, waiting_at = $8, starts = $9, strangers = $10, orphaned = $11,
            departures = $12, ruleset = $13, sanction = $14 WHERE id = $1";
    let LobbyRow { id, host, title, is_locked, is_listed, waiting_at, starts, .. } = lobby;
    let settings = Json(&StoredSettings(lobby.settings.clone()));
    sql!(
        statement,
        id,
        host,
        lobby.host_key_hashes.join(" "),
        title,
        settings,
        is_locked,
        is_listed,
        waiting_at,
        starts,
        lobby.has_strangers,
        lobby.is_orphaned,
        Json(&lobby.departures),
        lobby.ruleset,
        lobby.sanction
    )
    .run(db)
    .await
}

pub(in crate::lobby) async fn pin_version(db: &mut Db, id: &LobbyId) -> Result<()> {
    sql!("UPDATE lobbies SET pinned = 1 WHERE id = $1", id).run(db).await
}

pub(in crate::lobby) async fn is_pinned(db: &mut Db, id: &LobbyId) -> Result<bool> {
    sql!("SELECT pinned FROM lobbies WHERE id = $1", id).one(db).await
}

/// One in which nothing was played is forgotten a day later.
pub(in crate::lobby) async fn close_lobby(db: &mut Db, id: &LobbyId) -> Result<()> {
    let statement = "UPDATE lobbies SET finished = 1, listed = 0, waiting_at = NULL,
        expires_at = CASE WHEN starts = 0 THEN $2 END WHERE id = $1";
    sql!(statement, id, Timestamp::now() + DAY).run(db).await
}

pub(in crate::lobby) async fn expired_lobbies(db: &mut Db, now: Timestamp) -> Result<Vec<LobbyId>> {
    sql!("SELECT id FROM lobbies WHERE expires_at < $1 LIMIT 500", now).all(db).await
}

/// Locks and unlists a lobby, and gives it another life. False unless its time was still up.
pub(in crate::lobby) async fn lock_if_expired(
    db: &mut Db,
    id: &LobbyId,
    now: Timestamp,
) -> Result<bool> {
    let statement =
        "UPDATE lobbies SET expires_at = $3, listed = 0 WHERE id = $1 AND expires_at < $2";
    Ok(sql!(statement, id, now, now + LIFE).count(db).await? > 0)
}

pub(in crate::lobby) async fn delete_lobby(db: &mut Db, id: &LobbyId) -> Result<()> {
    sql!("DELETE FROM members WHERE lobby = $1", id).run(db).await?;
    sql!("DELETE FROM former_hosts WHERE lobby = $1", id).run(db).await?;
    sql!("DELETE FROM lobbies WHERE id = $1", id).run(db).await
}

pub(in crate::lobby) struct ListedLobby {
    pub(in crate::lobby) id: LobbyId,
    pub(in crate::lobby) ruleset: Rules,
    pub(in crate::lobby) title: String,
    pub(in crate::lobby) host: Player,
    pub(in crate::lobby) settings: StoredSettings,
    pub(in crate::lobby) players: u32,
    /// These two are of its latest contest.
    pub(in crate::lobby) config: Option<Json<ContestConfig>>,
    pub(in crate::lobby) state: Option<ContestState>,
    pub(in crate::lobby) latest_game: Option<GameId>,
}
columns!(ListedLobby { id, ruleset, title, host, settings as json, players, config, state, latest_game });

/// Newest first.
pub(in crate::lobby) async fn listed_lobbies(
    db: &mut Db,
    before: Option<&LobbyId>,
    scripts: bool,
) -> Result<Vec<ListedLobby>> {
    let statement = with_guest_mark!(
        "SELECT l.id, l.ruleset, l.title, p.id, p.name, p.kind, p.house",
        ", l.settings,
            (SELECT COUNT(*) FROM members WHERE lobby = l.id AND banned = 0), c.plan, c.state,
            (SELECT MAX(id) FROM games WHERE lobby = l.id)
        FROM lobbies l JOIN players p ON p.id = l.host
            LEFT JOIN contests c ON c.lobby = l.id AND c.number = l.starts
        WHERE l.listed = 1 AND l.id < $1 AND ($2 = 1 OR l.ruleset NOT LIKE '%@%')
        ORDER BY l.id DESC LIMIT 50"
    );
    // A tilde sorts after every id.
    sql!(statement, before.map_or("~", LobbyId::as_str), scripts).all(db).await
}

pub(in crate::lobby) struct OwnLobbyRow {
    pub(in crate::lobby) id: LobbyId,
    pub(in crate::lobby) ruleset: Rules,
    pub(in crate::lobby) title: String,
    pub(in crate::lobby) host: Player,
    pub(in crate::lobby) settings: StoredSettings,
    pub(in crate::lobby) players: u32,
    pub(in crate::lobby) is_seated: bool,
    /// These three are of its latest contest.
    pub(in crate::lobby) config: Option<Json<ContestConfig>>,
    pub(in crate::lobby) state: Option<ContestState>,
    pub(in crate::lobby) rematch: Option<Json<Vec<usize>>>,
}
columns!(OwnLobbyRow {
    id,
    ruleset,
    title,
    host,
    settings as json,
    players,
    is_seated,
    config,
    state,
    rematch
});

/// It leaves out a quick match that still waits, and a lobby in which they have only played the house.
pub(in crate::lobby) async fn own_lobbies(
    db: &mut Db,
    player: &PlayerId,
    most: u32,
) -> Result<Vec<OwnLobbyRow>> {
    let statement = with_guest_mark!(
        "SELECT l.id, l.ruleset, l.title, p.id, p.name, p.kind, p.house",
        ", l.settings,
            (SELECT COUNT(*) FROM members WHERE lobby = l.id AND banned = 0),
            (SELECT COUNT(*) FROM members WHERE lobby = l.id AND player = $1 AND banned = 0),
            c.plan, c.state, c.rematch
        FROM lobbies l JOIN players p ON p.id = l.host
            LEFT JOIN contests c ON c.lobby = l.id AND c.number = l.starts
        WHERE l.id IN (SELECT id FROM lobbies WHERE host = $1
                UNION SELECT lobby FROM members WHERE player = $1 AND banned = 0)
            AND l.finished = 0 AND l.waiting_at IS NULL
            AND (l.starts = 0 OR c.sponsor IS NOT NULL
                OR EXISTS (SELECT 1 FROM members m JOIN players o ON o.id = m.player
                    WHERE m.lobby = l.id AND m.player <> $1 AND m.banned = 0 AND o.house IS NULL))
        ORDER BY l.id DESC LIMIT $2"
    );
    sql!(statement, player, most).all(db).await
}

// Quick matches

pub(in crate::lobby) struct WaitingHost {
    pub(in crate::lobby) ruleset: Rules,
    pub(in crate::lobby) player: Player,
    pub(in crate::lobby) began_at: Timestamp,
    pub(in crate::lobby) settings: StoredSettings,
}
columns!(WaitingHost { ruleset, player, began_at, settings as json });

/// Those who have said since `since` that they wait, longest first.
pub(in crate::lobby) async fn waiting_hosts(
    db: &mut Db,
    since: Timestamp,
) -> Result<Vec<WaitingHost>> {
    let statement = with_guest_mark!(
        "SELECT l.ruleset, p.id, p.name, p.kind, p.house",
        ", l.created_at, l.settings
        FROM lobbies l JOIN players p ON p.id = l.host
        WHERE l.waiting_at > $1 ORDER BY l.created_at LIMIT 100"
    );
    sql!(statement, since).all(db).await
}

/// Matches a stored ruleset with `@` after it, whichever version of a script it is.
fn ruleset_pattern(wish: &QuickMatch) -> String {
    format!("{}@%", wish.script.as_ref().map_or(wish.ruleset.name(), |script| &script.name))
}

/// Matches the stored settings of a lobby that is rated, or of one that is not.
fn rated_pattern(wish: &QuickMatch) -> String {
    format!(r#"%"rated":{}%"#, wish.rated)
}

pub(in crate::lobby) async fn own_waiting_lobby(
    db: &mut Db,
    since: Timestamp,
    wish: &QuickMatch,
    host: &PlayerId,
) -> Result<Option<LobbyId>> {
    let statement = "SELECT id FROM lobbies
        WHERE waiting_at > $1 AND ruleset || '@' LIKE $2 AND host = $3 AND settings LIKE $4";
    sql!(statement, since, ruleset_pattern(wish), host, rated_pattern(wish)).first(db).await
}

/// For a rated game, none of the player's own account.
pub(in crate::lobby) async fn others_waiting_lobbies(
    db: &mut Db,
    since: Timestamp,
    wish: &QuickMatch,
    player: &PlayerId,
) -> Result<Vec<LobbyId>> {
    let statement =
        "SELECT l.id FROM lobbies l JOIN players h ON h.id = l.host JOIN players p ON p.id = $3
        WHERE l.waiting_at > $1 AND l.ruleset || '@' LIKE $2 AND l.host <> $3 AND l.settings LIKE $4
            AND ($5 = 0 OR COALESCE(h.owner, h.id) <> COALESCE(p.owner, p.id))
        ORDER BY l.created_at LIMIT 8";
    sql!(statement, since, ruleset_pattern(wish), player, rated_pattern(wish), wish.rated)
        .all(db)
        .await
}

// Hosts

/// Those that the player hosts or is a member of, latest first.
pub(in crate::lobby) async fn open_lobbies_of(
    db: &mut Db,
    player: &PlayerId,
) -> Result<Vec<LobbyId>> {
    let statement = "SELECT id FROM lobbies WHERE host = $1 AND finished = 0
        UNION SELECT l.id FROM members m JOIN lobbies l ON l.id = m.lobby
        WHERE m.player = $1 AND l.finished = 0
        ORDER BY 1 DESC";
    sql!(statement, player).all(db).await
}

/// Every one that the player is a member of or has played in, open or not.
pub(in crate::lobby) async fn all_lobbies_of(
    db: &mut Db,
    player: &PlayerId,
) -> Result<Vec<LobbyId>> {
    let statement = "SELECT lobby FROM members WHERE player = $1
        UNION SELECT m.lobby FROM entries e JOIN matches m ON m.id = e.match_id WHERE e.player = $1";
    sql!(statement, player).all(db).await
}

#[derive(Serialize)]
pub(crate) struct HostedLobby {
    pub(crate) id: LobbyId,
    title: String,
    created_at: Timestamp,
}
columns!(HostedLobby { id, title, created_at });

/// Open or not, oldest first.
pub(crate) async fn hosted_after(
    db: &mut Db,
    host: &PlayerId,
    after: Option<&LobbyId>,
    most: u32,
) -> Result<Vec<HostedLobby>> {
    let statement = "SELECT id, title, created_at FROM lobbies WHERE host = $1 AND id > $2 ORDER BY id LIMIT $3";
    sql!(statement, host, after.map_or("", LobbyId::as_str), most).all(db).await
}

pub(in crate::lobby) async fn close_if_orphaned(db: &mut Db, id: &LobbyId) -> Result<()> {
    let statement = "SELECT 1 FROM lobbies WHERE id = $1 AND orphaned = 1 AND finished = 0";
    match sql!(statement, id).first::<()>(db).await? {
        Some(()) => close_lobby(db, id).await,
        None => Ok(()),
    }
}

pub(in crate::lobby) async fn insert_former_host(
    db: &mut Db,
    lobby: &LobbyId,
    host: &PlayerId,
) -> Result<()> {
    let statement =
        "INSERT INTO former_hosts (lobby, player) VALUES ($1, $2) ON CONFLICT DO NOTHING";
    sql!(statement, lobby, host).run(db).await
}

/// Only accounts and their bots, since no guest has a stake in a rated game.
pub(in crate::lobby) async fn former_hosts(db: &mut Db, lobby: &LobbyId) -> Result<Vec<PlayerId>> {
    let statement = "SELECT p.id FROM former_hosts h JOIN players p ON p.id = h.player
        WHERE h.lobby = $1 AND (p.email IS NOT NULL OR p.owner IS NOT NULL)";
    sql!(statement, lobby).all(db).await
}
