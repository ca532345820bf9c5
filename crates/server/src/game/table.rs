//! This node's copies of the games in play. The database has the last word on each.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_api::{ErrorCode, Game, GameId};
use parlor_contest::Refusal;
use tokio::sync::{Mutex as AsyncMutex, OwnedMappedMutexGuard, OwnedMutexGuard};

use super::ending::Ending;
use super::writer::Append;
use super::{Event, Play, duty, rows};
use crate::app::App;
use crate::cluster::Hint;
use crate::live::Topic;
use crate::problem::{Problem, Result};
use crate::time::{self, MINUTE, SECOND};
use crate::{ids, lobby};

/// A game that nobody has touched for this long is loaded again when it is next wanted.
const KEPT_IDLE: i64 = 2 * MINUTE;

type Slot = Arc<AsyncMutex<Option<Live>>>;

#[derive(Default)]
pub(crate) struct Table(Mutex<HashMap<GameId, Slot>>);

pub(super) struct Live {
    play: Play,
    /// A write has been tried and not confirmed, so the play may be ahead of the database.
    is_doubtful: bool,
    /// The version that this node's players and watchers were last sent.
    announced: Option<u32>,
    used_at: i64,
    pub(super) alarm_at: Option<i64>,
    /// This node wrote the latest event, so its house moves next unless it is gone.
    pub(super) is_ours: bool,
    pub(super) is_thinking: bool,
}

/// Sole access, on this node, to one game.
pub(crate) struct Open<'a> {
    pub(super) app: &'a Arc<App>,
    pub(super) live: OwnedMappedMutexGuard<Option<Live>, Live>,
    is_fresh: bool,
}

impl Live {
    fn new(play: Play, is_ours: bool) -> Live {
        Live {
            play,
            is_doubtful: false,
            announced: None,
            used_at: time::now(),
            alarm_at: None,
            is_ours,
            is_thinking: false,
        }
    }
}

impl Table {
    async fn lock(&self, id: &GameId) -> OwnedMutexGuard<Option<Live>> {
        let slot = self.0.lock().entry(id.clone()).or_default().clone();
        slot.lock_owned().await
    }

    /// Forgets a game whose lock the caller holds, unless another task waits for it.
    fn release(&self, id: &GameId) {
        let mut slots = self.0.lock();
        if slots.get(id).is_some_and(|slot| Arc::strong_count(slot) <= 2) {
            slots.remove(id);
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.0.lock().len()
    }

    pub(crate) fn evict_idle(&self, now: i64) {
        let is_wanted = |live: &Live| live.alarm_at.is_some() || now - live.used_at < KEPT_IDLE;
        self.0.lock().retain(|_, slot| {
            Arc::strong_count(slot) > 1
                || slot.try_lock().is_ok_and(|live| live.as_ref().is_some_and(is_wanted))
        });
    }

    /// The version of each game that is not in use at this moment.
    pub(crate) fn versions(&self) -> HashMap<GameId, u32> {
        let version = |slot: &Slot| Some(slot.try_lock().ok()?.as_ref()?.play.version);
        self.0.lock().iter().filter_map(|(id, slot)| Some((id.clone(), version(slot)?))).collect()
    }
}

/// The game as this node last knew it, which is enough to try a write.
pub(crate) async fn open_cached<'a>(app: &'a Arc<App>, id: &GameId) -> Result<Open<'a>> {
    let slot = app.table.lock(id).await;
    let is_alone = !app.store.is_shared();
    match OwnedMutexGuard::try_map(slot, |slot| slot.as_mut().filter(|live| !live.is_doubtful)) {
        Ok(mut live) => {
            live.used_at = time::now();
            Ok(Open { app, live, is_fresh: is_alone })
        }
        Err(mut slot) => {
            let play = match Box::pin(load(app, id)).await {
                Err(problem) if slot.is_none() => {
                    app.table.release(id);
                    return Err(problem);
                }
                loaded => loaded?,
            };
            let (announced, alarm_at) =
                slot.take().map_or((None, None), |old| (old.announced, old.alarm_at));
            let live = Live { announced, alarm_at, ..Live::new(play, is_alone) };
            let mut open = Open {
                app,
                live: OwnedMutexGuard::map(slot, |slot| slot.insert(live)),
                is_fresh: true,
            };
            // Merely reading an old game is news to nobody.
            if !open.is_over() || announced.is_some() {
                open.announce_news();
            }
            Ok(open)
        }
    }
}

/// The game as it now stands.
pub(crate) async fn open<'a>(app: &'a Arc<App>, id: &GameId) -> Result<Open<'a>> {
    let mut open = open_cached(app, id).await?;
    open.refresh().await?;
    Ok(open)
}

async fn load(app: &App, id: &GameId) -> Result<Play> {
    if !ids::is_id(id.as_str()) {
        return Err(Problem::not_found("game"));
    }
    let plays = rows::load(&mut *app.store.read().await?, std::slice::from_ref(id)).await?;
    plays.into_iter().next().ok_or_else(|| Problem::not_found("game"))
}

/// Takes in a game that this node has just made and committed.
pub(crate) async fn admit(app: &Arc<App>, mut play: Play) {
    let slot = app.table.lock(&play.id).await;
    app.hints.send(|| Hint::Game(play.terms.lobby.clone(), play.id.clone()));
    // Someone may have been quick enough to read it from the database, and even to move.
    if slot.is_none() {
        play.turn_began_at = time::now();
        let live = OwnedMutexGuard::map(slot, |slot| slot.insert(Live::new(play, true)));
        Open { app, live, is_fresh: true }.announce();
    }
}

impl Open<'_> {
    /// Reads what other nodes have added. Says whether that had still to be done.
    pub(crate) async fn refresh(&mut self) -> Result<bool> {
        if self.is_fresh {
            return Ok(false);
        }
        let (app, version) = (self.app, self.version);
        Box::pin(async {
            rows::catch_up(&mut *app.store.read().await?, &mut self.live.play).await
        })
        .await?;
        self.is_fresh = true;
        if self.version > version {
            self.live.is_ours = false;
            self.announce_news();
        }
        Ok(true)
    }

    pub(crate) fn current_view(&self) -> Game {
        self.view(self.app.health.outage(), time::now())
    }

    /// Makes the event durable and then known. Gives the game back unless another event came first.
    pub(crate) async fn commit(mut self, event: Event) -> Result<Option<Self>> {
        let (app, seq, at) = (self.app, self.version, time::now());
        match self.live.play.apply(&event, at) {
            Ok(()) => self.live.is_doubtful = true,
            Err(Refusal::Illegal(cause)) => return Err(cause.into()),
            Err(refusal) => {
                return Err(Problem::new(
                    ErrorCode::StaleMove,
                    format!("It is too late: {refusal}."),
                ));
            }
        }
        let is_move = matches!(event, Event::Move(_) | Event::Automatic(_));
        let tally = (self.is_over() && !self.is_called_off)
            .then(|| self.tally())
            .filter(|tally| !tally.is_over());
        let next = tally
            .map(|tally| Play::begin(self.terms.clone(), tally, at).map(Box::new))
            .transpose()?;
        self.live.play.next = next.as_ref().map(|next| next.id.clone());
        let ending = Ending::of(&self, next.as_deref(), at).map(Box::new);
        if !app.writer.append(Append { game: self.id.clone(), seq, at, event, ending }).await? {
            return Ok(None);
        }
        (self.live.is_doubtful, self.live.is_ours, self.is_fresh) = (false, true, true);
        if is_move {
            app.metrics.moves.add(1);
            self.live.play.turn_began_at = time::now();
        }
        app.hints.send(|| Hint::Game(self.terms.lobby.clone(), self.id.clone()));
        self.announce();
        if self.is_over() {
            app.metrics.games.add(1);
            lobby::changed(app, &self.terms.lobby);
            match next {
                Some(next) => Box::pin(admit(app, *next)).await,
                None => lobby::advance::soon(app, &self.terms.lobby),
            }
        }
        Ok(Some(self))
    }

    /// Tells this node's players and watchers, unless they know, and sets the game's alarm.
    pub(crate) fn announce(&mut self) {
        let version = Some(self.version);
        if std::mem::replace(&mut self.live.announced, version) != version {
            self.app.presence.deliver(self, || self.current_view());
            self.app.feeds.changed(&Topic::Game(self.id.clone()));
        }
        duty::plan(self);
    }

    /// Announces what was read from the database, and has any game that follows read too.
    fn announce_news(&mut self) {
        self.announce();
        if let Some(next) = &self.next {
            self.app.alarms.set(next, None, Some(0));
        }
    }

    pub(super) fn set_alarm(&mut self, at: Option<i64>) {
        let old = std::mem::replace(&mut self.live.alarm_at, at);
        self.app.alarms.set(&self.live.play.id, old, at);
    }
}

impl Deref for Open<'_> {
    type Target = Play;

    fn deref(&self) -> &Play {
        &self.live.play
    }
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        if self.live.is_doubtful {
            // Only the database can say what happened, so have it read again soon.
            self.set_alarm(Some(time::now() + SECOND));
        } else if self.is_over() {
            self.app.table.release(&self.id);
        }
    }
}
