//! The tables `lobbies`, `members`, `contests` and `matches`.

use parlor_api::{ContestState, GameId, Kind, LobbyId, MatchId, PlayerId};
use parlor_contest::Series;
use parlor_rules::Ruleset;

use super::contest::{ContestConfig, ContestRow, MatchRow, MatchStage};
use super::rows::{LIFE, LobbyRow, MemberRow, Members};
use crate::game::MatchConfig;
use crate::store::{
    Db, FromRow, Json, Result, Row, Sql, StoredSettings, columns, row, sql, stored_by_name,
};
use crate::time::{DAY, Timestamp};
use crate::{ids, text};

stored_by_name!(MatchStage);
columns!(MemberRow { player, is_banned, via, joined_at, reclaimed_at });
columns!(ContestRow { lobby, number, config as json, state, round, released_round, withdrawn as json, revision, started_at, ended_at });
columns!(MatchRow { id, round, bracket as json, sides as json, stage, is_struck, series as json, game });

impl FromRow for LobbyRow {
    fn from_row(row: &mut Row) -> Result<LobbyRow> {
        Ok(LobbyRow {
            id: row.read()?,
            code: row.read()?,
            ruleset: row.read()?,
            host: row.read()?,
            host_key_hash: row.read()?,
            title: row.read()?,
            settings: row.read::<Json<StoredSettings>>()?.0.0,
            is_locked: row.read()?,
            is_listed: row.read()?,
            is_finished: row.read()?,
            waiting_at: row.read()?,
            starts: row.read()?,
        })
    }
}

// Lobbies

pub(super) async fn lobby(db: &mut Db, id_or_code: &str) -> Result<Option<LobbyRow>> {
    let statement =
        "SELECT id, code, ruleset, host, host_key, title, settings, locked, listed, finished,
            waiting_at, starts
        FROM lobbies WHERE id = $1 OR code = $1";
    sql!(statement, id_or_code).first(db).await
}

/// Writes the lobby's row, which is a lock on both databases, and returns it.
pub(super) async fn lock_lobby(db: &mut Db, id: &LobbyId) -> Result<Option<LobbyRow>> {
    let statement = "UPDATE lobbies SET expires_at = $2 WHERE id = $1 AND finished = 0";
    sql!(statement, id, Timestamp::now() + LIFE).run(db).await?;
    lobby(db, id.as_str()).await
}

/// False if its code is taken.
pub(super) async fn insert_lobby(db: &mut Db, lobby: &LobbyRow) -> Result<bool> {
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
pub(super) async fn save_lobby(db: &mut Db, lobby: &LobbyRow) -> Result<()> {
    let statement = "UPDATE lobbies SET host = $2, host_key = $3, title = $4, settings = $5,
        locked = $6, listed = $7, waiting_at = $8, starts = $9 WHERE id = $1";
    let LobbyRow {
        id, host, host_key_hash, title, is_locked, is_listed, waiting_at, starts, ..
    } = lobby;
    let settings = Json(&StoredSettings(lobby.settings.clone()));
    sql!(
        statement,
        id,
        host,
        host_key_hash,
        title,
        settings,
        is_locked,
        is_listed,
        waiting_at,
        starts
    )
    .run(db)
    .await
}

/// One in which nothing was played is forgotten a day later.
pub(super) async fn close_lobby(db: &mut Db, id: &LobbyId) -> Result<()> {
    let statement = "UPDATE lobbies SET finished = 1, listed = 0, waiting_at = NULL,
        expires_at = CASE WHEN starts = 0 THEN $2 END WHERE id = $1";
    sql!(statement, id, Timestamp::now() + DAY).run(db).await
}

pub(super) async fn expired_lobbies(db: &mut Db, now: Timestamp) -> Result<Vec<LobbyId>> {
    sql!("SELECT id FROM lobbies WHERE expires_at < $1 LIMIT 500", now).all(db).await
}

/// Locks and unlists a lobby, and gives it another life. False unless its time was still up.
pub(super) async fn lock_if_expired(db: &mut Db, id: &LobbyId, now: Timestamp) -> Result<bool> {
    let statement =
        "UPDATE lobbies SET expires_at = $3, listed = 0 WHERE id = $1 AND expires_at < $2";
    Ok(sql!(statement, id, now, now + LIFE).count(db).await? > 0)
}

pub(super) async fn delete_lobby(db: &mut Db, id: &LobbyId) -> Result<()> {
    sql!("DELETE FROM members WHERE lobby = $1", id).run(db).await?;
    sql!("DELETE FROM lobbies WHERE id = $1", id).run(db).await
}

pub(super) struct ListedLobby {
    pub(super) id: LobbyId,
    pub(super) ruleset: Ruleset,
    pub(super) title: String,
    pub(super) host_name: String,
    pub(super) settings: StoredSettings,
    pub(super) players: u32,
    /// These two are of its latest contest.
    pub(super) config: Option<Json<ContestConfig>>,
    pub(super) state: Option<ContestState>,
    pub(super) latest_game: Option<GameId>,
}
columns!(ListedLobby { id, ruleset, title, host_name, settings as json, players, config, state, latest_game });

/// Newest first.
pub(super) async fn listed_lobbies(
    db: &mut Db,
    before: Option<&LobbyId>,
) -> Result<Vec<ListedLobby>> {
    let statement = "SELECT l.id, l.ruleset, l.title, p.name, l.settings,
            (SELECT COUNT(*) FROM members WHERE lobby = l.id AND banned = 0), c.plan, c.state,
            (SELECT MAX(id) FROM games WHERE lobby = l.id)
        FROM lobbies l JOIN players p ON p.id = l.host
            LEFT JOIN contests c ON c.lobby = l.id AND c.number = l.starts
        WHERE l.listed = 1 AND l.id < $1 ORDER BY l.id DESC LIMIT 50";
    // A tilde sorts after every id.
    sql!(statement, before.map_or("~", LobbyId::as_str)).all(db).await
}

// Quick matches

pub(super) struct WaitingHost {
    pub(super) ruleset: Ruleset,
    pub(super) id: PlayerId,
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) began_at: Timestamp,
}
columns!(WaitingHost { ruleset, id, name, kind, began_at });

/// Those who have said since `since` that they wait, longest first.
pub(super) async fn waiting_hosts(db: &mut Db, since: Timestamp) -> Result<Vec<WaitingHost>> {
    let statement = "SELECT l.ruleset, p.id, p.name, p.kind, l.created_at
        FROM lobbies l JOIN players p ON p.id = l.host
        WHERE l.waiting_at > $1 ORDER BY l.created_at LIMIT 100";
    sql!(statement, since).all(db).await
}

pub(super) async fn own_waiting_lobby(
    db: &mut Db,
    since: Timestamp,
    ruleset: Ruleset,
    host: &PlayerId,
) -> Result<Option<LobbyId>> {
    let statement = "SELECT id FROM lobbies WHERE waiting_at > $1 AND ruleset = $2 AND host = $3";
    sql!(statement, since, ruleset, host).first(db).await
}

pub(super) async fn others_waiting_lobbies(
    db: &mut Db,
    since: Timestamp,
    ruleset: Ruleset,
    player: &PlayerId,
) -> Result<Vec<LobbyId>> {
    let statement = "SELECT id FROM lobbies WHERE waiting_at > $1 AND ruleset = $2 AND host <> $3
        ORDER BY created_at LIMIT 8";
    sql!(statement, since, ruleset, player).all(db).await
}

// Members

pub(super) async fn members(db: &mut Db, lobby: &LobbyId) -> Result<Members> {
    let statement =
        "SELECT p.id, m.name, p.kind, p.house, m.banned, m.via, m.ordinal / 1000, m.reclaimed_at
        FROM members m JOIN players p ON p.id = m.player WHERE m.lobby = $1 ORDER BY m.ordinal";
    sql!(statement, lobby).all(db).await.map(Members)
}

/// None unless the player is a member.
pub(super) async fn is_banned(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
) -> Result<Option<bool>> {
    sql!("SELECT banned FROM members WHERE lobby = $1 AND player = $2", lobby, player)
        .first(db)
        .await
}

pub(super) async fn insert_member(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
    name: &str,
) -> Result<()> {
    let statement =
        "INSERT INTO members (lobby, player, name, name_key, ordinal) VALUES ($1, $2, $3, $4, $5)";
    sql!(statement, lobby, player, name, text::key(name), ids::ordinal()).run(db).await
}

pub(super) async fn set_foreign_client(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
    via: &str,
    reclaimed_at: Option<Timestamp>,
) -> Result<()> {
    let statement =
        "UPDATE members SET via = $3, reclaimed_at = $4 WHERE lobby = $1 AND player = $2";
    sql!(statement, lobby, player, via, reclaimed_at).run(db).await
}

pub(super) async fn ban_member(db: &mut Db, lobby: &LobbyId, player: &PlayerId) -> Result<()> {
    sql!("UPDATE members SET banned = 1 WHERE lobby = $1 AND player = $2", lobby, player)
        .run(db)
        .await
}

/// Deletes a member who is banned, or one who is not.
pub(super) async fn delete_member(
    db: &mut Db,
    lobby: &LobbyId,
    player: &PlayerId,
    is_banned: bool,
) -> Result<()> {
    let statement = "DELETE FROM members WHERE lobby = $1 AND player = $2 AND banned = $3";
    sql!(statement, lobby, player, is_banned).run(db).await
}

pub(super) struct Leaver {
    pub(super) lobby: LobbyId,
    pub(super) player: PlayerId,
    /// None unless they are a member.
    pub(super) is_banned: Option<bool>,
}
columns!(Leaver { lobby, player, is_banned });

/// Those of these players who have lost their place, or whose lobby is finished, and who have no
/// game left there.
pub(super) async fn leavers(db: &mut Db, seated: &[(LobbyId, PlayerId)]) -> Result<Vec<Leaver>> {
    let statement = "SELECT l.id, v.column2, m.banned FROM (VALUES {rows}) AS v
            JOIN lobbies l ON l.id = v.column1
            LEFT JOIN members m ON m.lobby = l.id AND m.player = v.column2
        WHERE (l.finished = 1 OR COALESCE(m.banned, 1) = 1) AND NOT EXISTS (
            SELECT 1 FROM playing p JOIN matches x ON x.id = p.match_id
            WHERE p.player = v.column2 AND x.lobby = l.id)";
    Sql::for_rows(statement, seated.iter().map(|(lobby, player)| row![lobby, player])).all(db).await
}

// Contests

pub(super) async fn latest_contest(db: &mut Db, lobby: &LobbyId) -> Result<Option<ContestRow>> {
    let statement =
        "SELECT lobby, number, plan, state, round, released_round, withdrawn, revision, started_at, ended_at
        FROM contests WHERE lobby = $1 ORDER BY number DESC LIMIT 1";
    sql!(statement, lobby).first(db).await
}

/// `sponsor` is the host, if house players play each other on their behalf.
pub(super) async fn insert_contest(
    db: &mut Db,
    contest: &ContestRow,
    sponsor: Option<&PlayerId>,
) -> Result<()> {
    let statement = "INSERT INTO contests
            (lobby, number, plan, state, round, released_round, withdrawn, sponsor, started_at)
        VALUES ($1, $2, $3, $4, $5, $6, '[]', $7, $8)";
    let ContestRow { lobby, number, config, state, round, released_round, started_at, .. } =
        contest;
    sql!(statement, lobby, number, Json(config), state, round, released_round, sponsor, started_at)
        .run(db)
        .await
}

/// Writes back what changes as it goes on.
pub(super) async fn save_contest(db: &mut Db, contest: &ContestRow) -> Result<()> {
    let statement = "UPDATE contests
        SET state = $3, round = $4, released_round = $5, withdrawn = $6, ended_at = $7, revision = $8,
            sponsor = CASE WHEN $7 IS NULL THEN sponsor END
        WHERE lobby = $1 AND number = $2";
    let ContestRow {
        lobby,
        number,
        state,
        round,
        released_round,
        withdrawn,
        ended_at,
        revision,
        ..
    } = contest;
    sql!(
        statement,
        lobby,
        number,
        state,
        round,
        released_round,
        Json(withdrawn),
        ended_at,
        revision
    )
    .run(db)
    .await
}

pub(super) async fn count_sponsored(db: &mut Db, sponsor: &PlayerId) -> Result<u32> {
    sql!("SELECT COUNT(*) FROM contests WHERE sponsor = $1", sponsor).one(db).await
}

/// Marks a contest as having a step to take, for any node to pick up.
pub(super) async fn check_contest_at(
    db: &mut Db,
    lobby: &LobbyId,
    number: u32,
    at: Timestamp,
) -> Result<()> {
    let statement = "UPDATE contests SET check_at = $3 WHERE lobby = $1 AND number = $2";
    sql!(statement, lobby, number, at).run(db).await
}

/// Clears the mark of a contest, and of the one before, whose last match may have ended late.
pub(super) async fn clear_checks(db: &mut Db, contest: &ContestRow) -> Result<()> {
    let statement =
        "UPDATE contests SET check_at = NULL WHERE lobby = $1 AND number IN ($2, $2 - 1)";
    sql!(statement, contest.lobby, contest.number).run(db).await
}

pub(super) async fn due_for_a_check(db: &mut Db, now: Timestamp) -> Result<Vec<LobbyId>> {
    let statement = "SELECT lobby FROM contests WHERE check_at <= $1 ORDER BY check_at LIMIT 200";
    sql!(statement, now).all(db).await
}

// Matches

/// The matches that count, in order of round.
pub(super) async fn matches(db: &mut Db, contest: &ContestRow) -> Result<Vec<MatchRow>> {
    matches_from_round(db, contest, 0).await
}

pub(super) async fn matches_from_round(
    db: &mut Db,
    contest: &ContestRow,
    round: u32,
) -> Result<Vec<MatchRow>> {
    let statement = "SELECT id, round, bracket, sides, state, struck, series, game FROM matches_now
        WHERE lobby = $1 AND contest = $2 AND round >= $3 AND struck = 0 ORDER BY round, id";
    sql!(statement, contest.lobby, contest.number, round).all(db).await
}

/// The matches that have not ended, struck or not, in order of round.
pub(super) async fn open_matches(db: &mut Db, contest: &ContestRow) -> Result<Vec<MatchRow>> {
    let statement = "SELECT id, round, bracket, sides, state, struck, series, game FROM matches_now
        WHERE lobby = $1 AND contest = $2 AND state IN ('upcoming', 'playing')";
    let mut open: Vec<MatchRow> = sql!(statement, contest.lobby, contest.number).all(db).await?;
    // Sorted here, lest the database go through every round by the index that has them in order.
    open.sort_by(|a, b| (a.round, &a.id).cmp(&(b.round, &b.id)));
    Ok(open)
}

pub(super) async fn match_config(db: &mut Db, id: &MatchId) -> Result<Option<MatchConfig>> {
    let config = sql!("SELECT terms FROM matches WHERE id = $1", id).first(db).await?;
    Ok(config.map(|Json(config)| config))
}

pub(crate) async fn games_in_play(db: &mut Db, lobbies: &[LobbyId]) -> Result<Vec<GameId>> {
    let statement = "SELECT game FROM matches_now WHERE lobby IN ({rows}) AND state = 'playing'";
    Sql::for_rows(statement, lobbies.iter().map(|lobby| row![lobby])).all(db).await
}

pub(super) async fn insert_matches(
    db: &mut Db,
    contest: &ContestRow,
    matches: &[MatchRow],
) -> Result<()> {
    let statement =
        "INSERT INTO matches (id, lobby, contest, round, bracket, sides, terms, state, series)
        VALUES {rows}";
    let rows = matches.iter().map(|it| {
        row![
            it.id,
            contest.lobby,
            contest.number,
            it.round,
            Json(&it.bracket),
            Json(&it.sides),
            Json(&contest.match_config(it)),
            it.stage,
            Json(&it.series)
        ]
    });
    Sql::for_rows(statement, rows).run(db).await
}

pub(super) async fn begin_matches(db: &mut Db, matches: &[&MatchConfig]) -> Result<()> {
    let statement = "UPDATE matches SET state = 'playing' WHERE id IN ({rows})";
    Sql::for_rows(statement, matches.iter().map(|config| row![config.id])).run(db).await
}

/// `last_game` is none for a walkover.
pub(super) async fn end_match(
    db: &mut Db,
    id: &MatchId,
    stage: MatchStage,
    series: &Series,
    last_game: Option<&GameId>,
) -> Result<()> {
    let statement = "UPDATE matches SET state = $2, series = $3, game = $4 WHERE id = $1";
    sql!(statement, id, stage, Json(series), last_game).run(db).await
}

pub(super) async fn strike_match(db: &mut Db, id: &MatchId) -> Result<()> {
    sql!("UPDATE matches SET struck = 1 WHERE id = $1", id).run(db).await
}

pub(super) async fn delete_match(db: &mut Db, id: &MatchId) -> Result<()> {
    sql!("DELETE FROM matches WHERE id = $1", id).run(db).await
}

pub(super) async fn delete_upcoming_matches(db: &mut Db, contest: &ContestRow) -> Result<()> {
    let statement = "DELETE FROM matches WHERE lobby = $1 AND contest = $2 AND state = 'upcoming'";
    sql!(statement, contest.lobby, contest.number).run(db).await
}
