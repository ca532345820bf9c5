//! Doing what falls due in a game when nobody moves.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parlor_api::{ErrorCode, GameId};

use super::event::Event;
use super::locked::{Commit, LockedGame};
use super::verdict::{self, Verdict};
use super::{Games, queries, turnout};
use crate::problem::Result;
use crate::time::{DAY, Timestamp};

const RETRY_AFTER: Duration = Duration::from_secs(1);
const RETRY_AFTER_A_FAULT: Duration = Duration::from_secs(30);
/// A game's check is put off by at least this, and at most a day. It is how long a dead node's
/// games may wait for another.
const SHORTEST_POSTPONEMENT: Duration = Duration::from_secs(10);

impl Games {
    /// Answers each alarm as it rings, for ever.
    pub(crate) async fn run_timers(self: Arc<Self>) {
        loop {
            let id = self.alarms.next().await;
            self.services.tasks.spawn(self.clone().answer_alarm(id));
        }
    }

    #[tracing::instrument(level = "error", skip_all, fields(game = %id))]
    async fn answer_alarm(self: Arc<Self>, id: GameId) {
        // Whatever goes wrong, which has been logged, the game must not be left without an alarm.
        let pause = match AssertUnwindSafe(self.look_at(&id)).catch_unwind().await {
            Ok(Ok(())) => return,
            Ok(Err(problem)) if problem.code() == ErrorCode::NotFound => return,
            Ok(Err(problem)) if problem.is_transient() => RETRY_AFTER,
            Ok(Err(_)) | Err(_) => RETRY_AFTER_A_FAULT,
        };
        self.alarms.add(&id, Timestamp::now() + pause);
    }

    async fn look_at(&self, id: &GameId) -> Result<()> {
        let mut game = self.lock(id).await?;
        if let Some(entry) = game.last_chance.clone().filter(|_| !game.is_over()) {
            game.set_alarm(None);
            return game.commit(Event::Chance(entry)).await.map(drop);
        }
        let due = game.next_look();
        let now = Timestamp::now();
        let is_due = due.is_some_and(|due| due <= now);
        let Some(seat) = game.referee.mover().filter(|_| is_due) else {
            game.set_alarm(due);
            return Ok(());
        };
        game.set_alarm(None);
        if game.is_played_by_house(seat) {
            return self.move_for(game, seat).await;
        }
        // Read first: a node tells of its players before it vouches for the time.
        let outages = self.services.health.outages();
        let mover = &game.player(seat).id;
        let whereabouts = self.services.presence.of_player(&game.config.lobby, mover).await?;
        match verdict::verdict(&game, whereabouts, &outages, now) {
            Verdict::LookAgainAt(later) => game.set_alarm(Some(later)),
            Verdict::Commit(Event::Forfeit { seat, reason, detail }) => {
                let heir = self.heirs_whereabouts(&game, seat).await?;
                let event = turnout::forfeit(&game, seat, reason, detail, heir);
                if matches!(game.commit(event).await?, Commit::Done(_)) {
                    self.services.metrics.flags.inc();
                }
            }
            Verdict::Commit(event) => drop(game.commit(event).await?),
        }
        Ok(())
    }

    /// Loads the games whose turn for a check has come, which sets their alarms. This is how a
    /// restarted or surviving node picks up games that nobody asks about.
    pub(crate) async fn sweep(&self) -> Result<()> {
        let store = &self.services.store;
        let now = Timestamp::now();
        let due = queries::due_for_a_check(&mut store.read_for_play().await?, now).await?;
        let mut checks = Vec::new();
        for id in due {
            let postponement = match self.lock(&id).await {
                Ok(game) if game.is_over() => continue,
                Ok(game) => time_to_next_check(&game, now),
                Err(problem) if problem.is_transient() => return Err(problem),
                // It is damaged, which has been logged.
                Err(_) => DAY,
            };
            checks.push((id, now + postponement.clamp(SHORTEST_POSTPONEMENT, DAY)));
        }
        // Row by row on PostgreSQL, where locking many in no fixed order could deadlock a commit.
        let rows_at_once = if store.is_shared() { 1 } else { usize::MAX };
        for group in checks.chunks(rows_at_once) {
            let mut tx = store.begin().await?;
            queries::postpone_checks(&mut tx, group).await?;
            tx.commit().await?;
        }
        Ok(())
    }
}

/// The longer a game has been still, the less often it is checked.
fn time_to_next_check(game: &LockedGame, now: Timestamp) -> Duration {
    let still_for = now.since(game.turn_began_at);
    match game.next_look() {
        Some(due) => still_for.min(due.since(now)),
        None => still_for,
    }
}
