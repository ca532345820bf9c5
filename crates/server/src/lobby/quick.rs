//! Quick match: a lobby whose host waits for a stranger.

use std::sync::Arc;

use parlor_api::{
    Kind, LobbyChange, LobbyId, Player, PlayerId, QuickMatch, SettingsChange, Start, Waiting,
};
use parlor_rules::Ruleset;

use super::{commit, commit_and_advance, hosting, lock, members, start};
use crate::app::App;
use crate::limits::Limit;
use crate::live::presence;
use crate::problem::Result;
use crate::store::{Db, Errand, sql};
use crate::text;
use crate::time::{self, SECOND};

/// Someone who has not asked again for this long has gone.
const PATIENCE: i64 = 8 * SECOND;
const MOVE_TIME_MS: u64 = 120_000;
const BOT_MOVE_TIME_MS: u64 = 5_000;

pub(crate) async fn waiting(db: &mut Db, caller: Option<&PlayerId>) -> sqlx::Result<Vec<Waiting>> {
    let statement = "SELECT l.ruleset, p.id, p.name, p.kind, l.created_at FROM lobbies l JOIN players p ON p.id = l.host
        WHERE l.waiting_at > $1 ORDER BY l.created_at LIMIT 100";
    let rows: Vec<(Ruleset, PlayerId, String, Kind, i64)> =
        sql!(statement, time::now() - PATIENCE).all(db).await?;
    let waiting = |(ruleset, id, name, kind, began_at)| Waiting {
        ruleset,
        name,
        kind,
        you: caller == Some(&id),
        began_at,
    };
    Ok(rows.into_iter().map(waiting).collect())
}

/// The lobby in which the caller now plays or waits.
pub(crate) async fn ask(app: &Arc<App>, caller: &Player, wish: QuickMatch) -> Result<LobbyId> {
    // Nothing else locks two lobbies, so with one of these at a time none can deadlock.
    let (mut tx, now) = (app.store.begin_alone(Errand::QuickMatch).await?, time::now());
    let own = match wish.lobby {
        Some(id) => Some(id),
        None => {
            let statement =
                "SELECT id FROM lobbies WHERE waiting_at > $1 AND ruleset = $2 AND host = $3";
            sql!(statement, now - PATIENCE, wish.ruleset, caller.id).first(&mut tx).await?
        }
    };
    if let Some(id) = &own {
        let lobby = lock(&mut tx, id).await?;
        if lobby.waiting_at.is_none() || lobby.host != caller.id {
            return Ok(lobby.id);
        }
    }
    let statement = "SELECT id FROM lobbies WHERE waiting_at > $1 AND ruleset = $2 AND host <> $3 ORDER BY created_at LIMIT 8";
    for id in sql!(statement, now - PATIENCE, wish.ruleset, caller.id).all(&mut tx).await? {
        let lobby = lock(&mut tx, &id).await?;
        if lobby.waiting_at.is_none() {
            continue;
        }
        let members = members::all(&mut tx, &id).await?;
        if members.len() > 1 {
            continue;
        }
        let name = text::unused(&caller.name, |name| members::named(&members, name).is_some());
        members::insert(&mut tx, &id, &members, &caller.id, &name).await?;
        start::insert(app, &mut tx, &lobby, Start::default()).await?;
        if let Some(own) = &own {
            hosting::close(&mut tx, own).await?;
        }
        presence::note_request(app, &id, &caller.id);
        commit_and_advance(app, tx, &id).await?;
        return Ok(id);
    }
    let id = match own {
        Some(id) => id,
        None => {
            app.limits.spend(Limit::Creations, &caller.id)?;
            let settings = SettingsChange {
                move_time_ms: Some(Some(MOVE_TIME_MS)),
                bot_move_time_ms: Some(BOT_MOVE_TIME_MS),
                opening: Some(wish.opening),
                ..SettingsChange::default()
            };
            let change = LobbyChange { locked: Some(true), settings, ..LobbyChange::default() };
            let id = hosting::insert(&mut tx, &caller.id, wish.ruleset, change).await?;
            members::insert(&mut tx, &id, &[], &caller.id, &caller.name).await?;
            id
        }
    };
    sql!("UPDATE lobbies SET waiting_at = $2 WHERE id = $1", id, now).run(&mut tx).await?;
    presence::note_request(app, &id, &caller.id);
    commit(app, tx, &id).await?;
    Ok(id)
}
