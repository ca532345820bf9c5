//! Lobbies, and the matches and tournaments that are started in them.

pub(crate) mod advance;
pub(crate) mod contest;
pub(crate) mod export;
pub(crate) mod hosting;
pub(crate) mod members;
pub(crate) mod quick;
mod settings;
pub(crate) mod start;
pub(crate) mod steering;
pub(crate) mod view;

use std::sync::Arc;

use parlor_api::{Code, Lobby, LobbyId, PlayerId, Settings};
use parlor_rules::Ruleset;

use crate::app::App;
use crate::cluster::Hint;
use crate::ids;
use crate::limits::{Address, Guess};
use crate::live::Topic;
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, Tx, columns, sql};
use crate::time::{self, DAY};

/// How long after its last change a lobby is closed, or forgotten if nothing was played in it.
const LIFE: i64 = 14 * DAY;

pub(crate) struct LobbyRow {
    pub(crate) id: LobbyId,
    code: String,
    pub(crate) ruleset: Ruleset,
    pub(crate) host: PlayerId,
    host_key: Option<String>,
    title: String,
    settings: Settings,
    locked: bool,
    listed: bool,
    finished: bool,
    waiting_at: Option<i64>,
    starts: u32,
}
columns!(LobbyRow { id, code, ruleset, host, host_key, title, settings as json, locked, listed, finished, waiting_at, starts });

impl LobbyRow {
    pub(crate) fn ensure_open(&self) -> Result<()> {
        if self.finished {
            refuse!(LobbyFinished, "This lobby is finished. Create a new match.");
        }
        Ok(())
    }

    fn ensure_host(&self, player: &PlayerId) -> Result<()> {
        if self.host != *player {
            refuse!(NotHost, "Only the lobby's host can do this.");
        }
        Ok(())
    }
}

/// A lobby, and whether the caller knew its code or only its id.
pub(crate) struct Found {
    pub(crate) lobby: LobbyRow,
    pub(crate) by_code: bool,
}

/// Whoever is looking at a lobby.
#[derive(Clone, Default)]
pub(crate) struct Viewer {
    pub(crate) has_code: bool,
    pub(crate) player: Option<PlayerId>,
}

impl Viewer {
    pub(crate) fn is_inside(&self, lobby: &Lobby) -> bool {
        let mut insiders = lobby.players.iter().map(|member| &member.player).chain([&lobby.host]);
        self.has_code
            || self
                .player
                .as_ref()
                .is_some_and(|viewer| insiders.any(|insider| insider.id == *viewer))
    }

    pub(crate) fn sees(&self, lobby: Lobby) -> Lobby {
        if self.is_inside(&lobby) { lobby } else { view::without_code(lobby) }
    }
}

async fn read(db: &mut Db, id_or_code: &str) -> sqlx::Result<Option<LobbyRow>> {
    let statement = "SELECT id, code, ruleset, host, host_key, title, settings, locked, listed, finished, waiting_at, starts
        FROM lobbies WHERE id = $1 OR code = $1";
    sql!(statement, id_or_code).first(db).await
}

async fn get(db: &mut Db, id: &LobbyId) -> Result<LobbyRow> {
    read(db, id.as_str()).await?.ok_or_else(|| Problem::not_found("lobby"))
}

pub(crate) async fn find(app: &App, code_or_id: &str, address: Address) -> Result<Found> {
    if ids::is_id(code_or_id) {
        return Ok(Found {
            lobby: get(&mut *app.store.read().await?, &code_or_id.into()).await?,
            by_code: false,
        });
    }
    let Some(code) = Code::parse(code_or_id) else {
        refuse!(NotFound, "A lobby's code is three words, such as kitten sky lamp.");
    };
    let guess = Guess::code(address);
    app.limits.allow(&guess)?;
    let lobby = read(&mut *app.store.read().await?, code.slug()).await?;
    let Some(lobby) = lobby else {
        app.limits.note_wrong(&app.store, &guess).await?;
        refuse!(NotFound, "No lobby has the code \"{code}\". Check the three words.");
    };
    Ok(Found { lobby, by_code: true })
}

/// Has the lobby's watchers on every node look again.
pub(crate) fn changed(app: &App, lobby: &LobbyId) {
    app.feeds.changed(&Topic::Lobby(lobby.clone()));
    app.hints.send(|| Hint::Lobby(lobby.clone()));
}

/// Every change to a lobby begins by writing its row, so that changes come one at a time.
async fn lock(db: &mut Db, id: &LobbyId) -> Result<LobbyRow> {
    sql!(
        "UPDATE lobbies SET expires_at = $2 WHERE id = $1 AND finished = 0",
        id,
        time::now() + LIFE
    )
    .run(db)
    .await?;
    get(db, id).await
}

async fn begin(app: &App, id: &LobbyId) -> Result<(Tx, LobbyRow)> {
    let mut tx = app.store.begin().await?;
    let lobby = lock(&mut tx, id).await?;
    Ok((tx, lobby))
}

async fn begin_as_host(app: &App, id: &LobbyId, caller: &PlayerId) -> Result<(Tx, LobbyRow)> {
    let (tx, lobby) = begin(app, id).await?;
    lobby.ensure_host(caller)?;
    lobby.ensure_open()?;
    Ok((tx, lobby))
}

async fn commit(app: &App, tx: Tx, id: &LobbyId) -> Result<()> {
    tx.commit().await?;
    changed(app, id);
    Ok(())
}

/// Commits a change that bears on the lobby's contest, together with the steps that follow from it.
async fn commit_and_advance(app: &Arc<App>, mut tx: Tx, id: &LobbyId) -> Result<()> {
    let steps = advance::steps(&mut tx, id).await?;
    commit(app, tx, id).await?;
    steps.take(app, id).await
}
