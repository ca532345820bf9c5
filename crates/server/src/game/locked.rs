//! Sole access, on this node, to one game: reading it, adding an event, and saying so.

use std::collections::HashMap;
use std::ops::Deref;
use std::time::Duration;

use parlor_api::{ErrorCode, Game, GameId, Remark};
use parlor_contest::Refusal;
use parlor_rules::Audience;
use tokio::sync::{OwnedMappedMutexGuard, OwnedMutexGuard};

use super::cache::CachedGame;
use super::ending::Ending;
use super::event::Event;
use super::queries::{self, EventRow, NewGame};
use super::state::GameState;
use super::writer::{Append, Appended};
use super::{Games, Origin, verdict};
use crate::ids;
use crate::problem::{Problem, Result};
use crate::time::Timestamp;

/// After a write that was not confirmed, only the database can say what happened.
const RELOAD_AFTER_DOUBT: Duration = Duration::from_secs(1);

type Slot = OwnedMutexGuard<Option<CachedGame>>;

pub(crate) struct LockedGame<'a> {
    games: &'a Games,
    pub(super) cached: OwnedMappedMutexGuard<Option<CachedGame>, CachedGame>,
    /// Whether it is known, since it was locked, to have every event that the database has.
    is_fresh: bool,
}

/// How a commit came out.
pub(super) enum Commit<'a> {
    Done(LockedGame<'a>),
    /// Another node's event took the place.
    Overtaken,
}

impl Games {
    /// The game as it now stands.
    pub(crate) async fn lock(&self, id: &GameId) -> Result<LockedGame<'_>> {
        let mut game = self.lock_cached(id).await?;
        game.refresh().await?;
        Ok(game)
    }

    /// The game as this node last knew it, which is enough to try a write.
    pub(crate) async fn lock_cached(&self, id: &GameId) -> Result<LockedGame<'_>> {
        let slot = self.cache.lock(id).await;
        match OwnedMutexGuard::try_map(slot, |slot| slot.as_mut().filter(|it| !it.is_doubtful)) {
            Ok(mut cached) => {
                cached.used_at = Timestamp::now();
                Ok(LockedGame { games: self, cached, is_fresh: !self.services.store.is_shared() })
            }
            // Boxed, so that every socket's task need not have room for it.
            Err(slot) => Box::pin(self.load_into(slot, id)).await,
        }
    }

    #[tracing::instrument(level = "error", skip_all, fields(game = %id))]
    async fn load_into(&self, mut slot: Slot, id: &GameId) -> Result<LockedGame<'_>> {
        let state = self.load(id).await.inspect_err(|_| {
            if slot.is_none() {
                self.cache.release(id);
            }
        })?;
        let origin = match self.services.store.is_shared() {
            true => Origin::Elsewhere,
            false => Origin::ThisNode,
        };
        let mut cached = CachedGame::new(state, origin);
        if let Some(doubtful) = slot.take() {
            cached.announced = doubtful.announced;
            cached.alarm_at = doubtful.alarm_at;
            // Either the mover was not heard, or the next one has not been shown the position.
            cached.state.turn_began_at = Timestamp::now();
        }
        let mut game = self.fill(slot, cached);
        game.start_turn_if_shown_only_now();
        // Merely reading an old game is news to nobody.
        if !game.is_over() || game.cached.announced.is_some() {
            game.announce_what_was_read();
        }
        Ok(game)
    }

    async fn load(&self, id: &GameId) -> Result<GameState> {
        if !ids::is_id(id.as_str()) {
            return Err(Problem::not_found("game"));
        }
        let mut db = self.services.store.read_for_play().await?;
        let mut found = queries::load(&mut db, std::slice::from_ref(id)).await?;
        found.pop().ok_or_else(|| Problem::not_found("game"))
    }

    fn fill(&self, slot: Slot, cached: CachedGame) -> LockedGame<'_> {
        let cached = OwnedMutexGuard::map(slot, |slot| slot.insert(cached));
        LockedGame { games: self, cached, is_fresh: true }
    }

    /// Takes in a game that this node has just made and committed.
    pub(crate) async fn admit(&self, mut state: GameState) {
        let mut slot = self.cache.lock(&state.id).await;
        let cached = slot.take().unwrap_or_else(|| {
            // Nobody was quick enough to read it from the database, so its clock starts now.
            state.turn_began_at = Timestamp::now();
            CachedGame::new(state, Origin::ThisNode)
        });
        let mut game = self.fill(slot, cached);
        if !game.cached.is_doubtful {
            game.announce(Origin::ThisNode);
        }
    }

    /// Reads what another node has added to a game, and tells the listener unless it knows.
    pub(crate) async fn read_news(&self, id: &GameId) -> Result<()> {
        self.lock(id).await?.announce(Origin::Elsewhere);
        Ok(())
    }

    /// Reads an event that this node has written by other means than a [`LockedGame`].
    pub(crate) async fn read_own_news(&self, id: &GameId) -> Result<()> {
        let mut game = self.lock_cached(id).await?;
        game.catch_up().await?;
        game.cached.origin = Origin::ThisNode;
        game.announce(Origin::ThisNode);
        Ok(())
    }

    /// The version of each cached game that is not in use at this moment.
    pub(crate) fn cached_versions(&self) -> HashMap<GameId, u32> {
        self.cache.versions()
    }

    pub(crate) fn cached_count(&self) -> usize {
        self.cache.len()
    }

    pub(crate) fn evict_idle(&self) {
        self.cache.evict_idle(Timestamp::now());
        self.services.search.forget_old_searches();
    }
}

impl<'a> LockedGame<'a> {
    pub(crate) fn view(&self, audience: Audience) -> Game {
        self.cached.state.view(audience, &self.games.services.health.outages(), Timestamp::now())
    }

    /// Adds the view, as JSON, to the end of `json`.
    pub(crate) fn write_view(&self, json: &mut Vec<u8>, audience: Audience) {
        self.cached.state.write_view(
            json,
            audience,
            &self.games.services.health.outages(),
            Timestamp::now(),
        );
    }

    pub(super) fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    /// Reads what other nodes have added.
    pub(super) async fn refresh(&mut self) -> Result<()> {
        if !self.is_fresh {
            Box::pin(self.catch_up()).await?;
        }
        Ok(())
    }

    #[tracing::instrument(level = "error", skip_all, fields(game = %self.id))]
    async fn catch_up(&mut self) -> Result<()> {
        let version = self.version;
        let ply = self.position().ply();
        let mut db = self.games.services.store.read_for_play().await?;
        queries::catch_up(&mut db, &mut self.cached.state).await?;
        self.is_fresh = true;
        if self.position().ply() > ply {
            self.start_turn_if_shown_only_now();
        }
        if self.version > version {
            self.cached.origin = Origin::Elsewhere;
            self.announce_what_was_read();
        }
        Ok(())
    }

    /// For a position that has just been read. If the mover has been waiting for it on a socket
    /// here, their time runs from now, however late the news was.
    fn start_turn_if_shown_only_now(&mut self) {
        let Some(seat) = self.referee.mover() else { return };
        let presence = &self.games.services.presence;
        let mover = presence.on_this_node(&self.config.lobby, &self.player(seat).id);
        if mover.connected_at.is_some_and(|connected_at| connected_at <= self.turn_began_at) {
            self.cached.state.turn_began_at = Timestamp::now();
        }
    }

    /// Makes the event durable, and only then known.
    pub(super) async fn commit(mut self, event: Event) -> Result<Commit<'a>> {
        let services = &self.games.services;
        let is_move =
            matches!(event, Event::Move(_) | Event::TimedMove { .. } | Event::Automatic(_));
        let (append, next_game) = self.apply(event)?;
        match services.writer.append(append).await? {
            Appended::Overtaken => return Ok(Commit::Overtaken),
            Appended::Repeat => self.cached.state.remark = Some(Remark::Repeat),
            Appended::OnDisk => {}
        }
        self.cached.is_doubtful = false;
        self.cached.origin = Origin::ThisNode;
        self.is_fresh = true;
        if is_move {
            services.metrics.moves.inc();
            // The next mover could not be shown the position until now.
            self.cached.state.turn_began_at = Timestamp::now();
        }
        self.announce(Origin::ThisNode);
        if self.is_over() {
            if let Some(failure) = self.failure() {
                tracing::warn!(game = %self.id, %failure, "a script has failed");
            }
            services.metrics.games_finished.inc();
            services.listener.game_ended(&self);
        }
        if let Some(next_game) = next_game {
            Box::pin(self.games.admit(*next_game)).await;
        }
        Ok(Commit::Done(self))
    }

    /// Changes the cached state, which is doubtful from then until the append is confirmed.
    /// Returns that append, and the game that follows if this was the last event.
    fn apply(&mut self, event: Event) -> Result<(Append, Option<Box<GameState>>)> {
        let seq = self.version;
        let at = Timestamp::now();
        self.cached.state.apply(&event, at).map_err(|refusal| match refusal {
            Refusal::Illegal(cause) => Problem::from(cause),
            other => Problem::new(ErrorCode::StaleMove, format!("It is too late: {other}.")),
        })?;
        self.cached.is_doubtful = true;
        let mut ending = Ending::of(self, at).map(Box::new);
        let mut next_game = None;
        if let Some(ending) = &mut ending {
            next_game = self.games.services.sequel.next_game(ending)?.map(Box::new);
            ending.next = next_game.as_deref().map(NewGame::of);
            self.cached.state.next = ending.next.as_ref().map(|next| next.id.clone());
        }
        let row = EventRow { game: self.id.clone(), seq, at, event, next: self.next.clone() };
        Ok((Append { row, ending }, next_game))
    }

    /// Tells the listener of what this node wrote or has newly read, and sets the game's alarm.
    fn announce(&mut self, origin: Origin) {
        let version = Some(self.version);
        if origin == Origin::ThisNode || self.cached.announced != version {
            self.cached.announced = version;
            self.games.services.listener.game_changed(self, origin);
        }
        self.ensure_alarm();
    }

    fn announce_what_was_read(&mut self) {
        self.announce(Origin::Elsewhere);
        if let Some(next) = &self.next {
            // The alarm has that game read too, once this one's lock is free.
            self.games.alarms.add(next, Timestamp::EPOCH);
        }
    }

    /// When something may next fall due, if anything can.
    pub(super) fn next_look(&self) -> Option<Timestamp> {
        verdict::first_look(self, self.cached.origin, &self.games.services.health.outages())
    }

    /// Makes sure that the alarm rings no later than that. An early one does no harm, and leaving
    /// it saves moving it at every move.
    pub(super) fn ensure_alarm(&mut self) {
        match (self.next_look(), self.cached.alarm_at) {
            (Some(due), Some(alarm_at)) if alarm_at <= due => {}
            (due, _) => self.set_alarm(due),
        }
    }

    pub(super) fn set_alarm(&mut self, at: Option<Timestamp>) {
        if let Some(old) = std::mem::replace(&mut self.cached.alarm_at, at) {
            self.games.alarms.remove(&self.id, old);
        }
        if let Some(at) = at {
            self.games.alarms.add(&self.id, at);
        }
    }
}

impl Deref for LockedGame<'_> {
    type Target = GameState;

    fn deref(&self) -> &GameState {
        &self.cached.state
    }
}

impl Drop for LockedGame<'_> {
    fn drop(&mut self) {
        if self.cached.is_doubtful {
            self.set_alarm(Some(Timestamp::now() + RELOAD_AFTER_DOUBT));
        } else if self.is_over() {
            self.games.cache.release(&self.id);
        }
    }
}
