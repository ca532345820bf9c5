//! Making a lobby, changing it and closing it.

use std::sync::Arc;

use parlor_api::{HostKey, LobbyChange, LobbyId, PlayerId, Settings};
use parlor_rules::Ruleset;

use super::{LIFE, begin, begin_as_host, commit, commit_and_advance, contest, settings, steering};
use crate::app::App;
use crate::problem::{Result, refuse};
use crate::store::{Db, Json, sql};
use crate::{ids, text, time};

const LONGEST_TITLE: usize = 80;

pub(crate) async fn insert(
    db: &mut Db,
    host: &PlayerId,
    ruleset: Ruleset,
    change: LobbyChange,
) -> Result<LobbyId> {
    let (id, now): (LobbyId, _) = (ids::id(), time::now());
    let title = text::line("title", &change.title.unwrap_or_default(), LONGEST_TITLE)?;
    let settings = Settings::default().with(change.settings);
    settings::check(ruleset, &settings)?;
    let (locked, listed) = (change.locked.unwrap_or(false), change.listed.unwrap_or(false));
    let statement = "INSERT INTO lobbies (id, code, ruleset, host, title, settings, locked, listed, finished, starts, created_at, expires_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 0, 0, $9, $10) ON CONFLICT DO NOTHING";
    while sql!(
        statement,
        id,
        ids::code(),
        ruleset,
        host,
        title,
        Json(&settings),
        locked,
        listed,
        now,
        now + LIFE
    )
    .run(db)
    .await?
        == 0
    {}
    Ok(id)
}

pub(crate) async fn change(
    app: &App,
    id: &LobbyId,
    caller: &PlayerId,
    change: LobbyChange,
) -> Result<()> {
    let (mut tx, lobby) = begin_as_host(app, id, caller).await?;
    let title = text::line("title", &change.title.unwrap_or(lobby.title), LONGEST_TITLE)?;
    let settings = lobby.settings.with(change.settings);
    settings::check(lobby.ruleset, &settings)?;
    let (locked, listed) =
        (change.locked.unwrap_or(lobby.locked), change.listed.unwrap_or(lobby.listed));
    // A stranger agreed only to a quick match's own terms.
    let statement = "UPDATE lobbies SET title = $2, settings = $3, locked = $4, listed = $5, waiting_at = NULL WHERE id = $1";
    sql!(statement, id, title, Json(settings), locked, listed).run(&mut tx).await?;
    commit(app, tx, id).await
}

pub(crate) async fn new_key(app: &App, id: &LobbyId, caller: &PlayerId) -> Result<HostKey> {
    let (mut tx, _) = begin_as_host(app, id, caller).await?;
    let key = ids::secret::<16>();
    sql!("UPDATE lobbies SET host_key = $2 WHERE id = $1", id, ids::hash(&key))
        .run(&mut tx)
        .await?;
    tx.commit().await?;
    Ok(HostKey { key })
}

pub(crate) async fn claim(app: &App, id: &LobbyId, caller: &PlayerId, key: &str) -> Result<()> {
    let (mut tx, lobby) = begin(app, id).await?;
    if lobby.host_key != Some(ids::hash(key)) {
        refuse!(Forbidden, "This host link is wrong, or a newer one has replaced it.");
    }
    sql!("UPDATE lobbies SET host = $2 WHERE id = $1", id, caller).run(&mut tx).await?;
    commit(app, tx, id).await
}

pub(super) async fn close(db: &mut Db, id: &LobbyId) -> sqlx::Result<()> {
    sql!("UPDATE lobbies SET finished = 1, listed = 0, waiting_at = NULL, expires_at = NULL WHERE id = $1", id).run(db).await?;
    // One in which nothing was played is forgotten later.
    sql!(
        "UPDATE lobbies SET expires_at = $2 WHERE id = $1 AND starts = 0",
        id,
        time::now() + time::DAY
    )
    .run(db)
    .await
    .map(drop)
}

pub(crate) async fn finish(app: &Arc<App>, id: &LobbyId, caller: &PlayerId) -> Result<()> {
    let (mut tx, lobby) = begin(app, id).await?;
    lobby.ensure_host(caller)?;
    steering::stop_in(&mut tx, &lobby).await?;
    close(&mut tx, id).await?;
    commit_and_advance(app, tx, id).await
}

/// Forgets a lobby in which nothing was played, and closes any other unless a game waits there.
pub(crate) async fn expire(app: &App, id: &LobbyId, now: i64) -> Result<()> {
    let mut tx = app.store.begin().await?;
    if sql!(
        "UPDATE lobbies SET expires_at = $3, listed = 0 WHERE id = $1 AND expires_at < $2",
        id,
        now,
        now + LIFE
    )
    .run(&mut tx)
    .await?
        == 0
    {
        return Ok(());
    }
    match contest::latest(&mut tx, id).await? {
        Some(contest) if contest.is_live() => {}
        Some(_) => close(&mut tx, id).await?,
        None => {
            sql!("DELETE FROM members WHERE lobby = $1", id).run(&mut tx).await?;
            sql!("DELETE FROM lobbies WHERE id = $1", id).run(&mut tx).await?;
        }
    }
    commit(app, tx, id).await
}
