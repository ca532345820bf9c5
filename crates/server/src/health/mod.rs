//! When players could not be served, so that nobody loses on time for it.
//!
//! A *gap* is a span in which a position could not be shown or a move not be heard, and every clock
//! gets it back. There are two ways to see one, whatever its cause: the network threads miss a
//! tick, or a player's request takes too long. An *outage* is worse: requests failed or clients may
//! have given up, so players are also given time to come back.

mod gaps;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use gaps::{Gap, Gaps};
use parking_lot::Mutex;

use crate::problem::Result;
use crate::time::Timestamp;

/// Each costs an idle server a wake-up, and a flag waits for two.
const TICK: Duration = Duration::from_millis(25);
/// Timers are never exact, so only a longer time between ticks is a gap.
const LONGEST_TICK: Duration = Duration::from_millis(40);
/// A healthy server answers well within this, the disk's sync included. Were all waiting counted,
/// no flag would ever fall on a busy one.
const LONGEST_REQUEST: Duration = Duration::from_millis(100);
/// After a longer gap, clients may have given up on their connections.
const LONGEST_GAP: Duration = Duration::from_secs(3);

/// What is known of the server's interruptions, on all its nodes.
#[derive(Clone, Debug)]
pub(crate) struct Outages {
    /// The end of the latest outage.
    pub(crate) last_ended_at: Timestamp,
    pub(crate) gaps: Arc<Gaps>,
    /// Every gap that began before this is listed, and every move that came before it is settled.
    pub(crate) known_until: Timestamp,
}

pub(crate) struct Health(Mutex<State>);

struct State {
    outage_ended_at: Timestamp,
    gaps: Arc<Gaps>,
    latest_tick: Timestamp,
    /// Sockets that were readable by this tick have been read by the latest.
    tick_before: Timestamp,
    /// How many of the requests under way arrived at each instant.
    arrivals: BTreeMap<Timestamp, u32>,
    others_known_until: Timestamp,
}

impl State {
    fn add_gap(&mut self, gap: Gap) {
        Arc::make_mut(&mut self.gaps).add(gap);
        if gap.to.since(gap.from) > LONGEST_GAP {
            self.outage_ended_at = self.outage_ended_at.max(gap.to);
        }
    }

    fn known_here_until(&self) -> Timestamp {
        let oldest_arrival = self.arrivals.keys().next().copied();
        // A move that came in the same millisecond as the deadline is in time.
        let settled_until =
            oldest_arrival.map_or(Timestamp::NEVER, |at| at - Duration::from_millis(1));
        self.tick_before.min(settled_until)
    }

    fn outages(&self, known_until: Timestamp) -> Outages {
        Outages { last_ended_at: self.outage_ended_at, gaps: self.gaps.clone(), known_until }
    }
}

impl Health {
    /// A node that is alone on its database knows that nobody was served until now.
    pub(crate) fn of_only_node() -> Health {
        Health::new(Timestamp::now(), Timestamp::NEVER)
    }

    /// It knows nothing until its first heartbeat.
    pub(crate) fn of_one_node_among_others() -> Health {
        Health::new(Timestamp::EPOCH, Timestamp::EPOCH)
    }

    fn new(outage_ended_at: Timestamp, others_known_until: Timestamp) -> Health {
        let now = Timestamp::now();
        Health(Mutex::new(State {
            outage_ended_at,
            gaps: Arc::default(),
            latest_tick: now,
            tick_before: now,
            arrivals: BTreeMap::new(),
            others_known_until,
        }))
    }

    pub(crate) fn outages(&self) -> Outages {
        let state = self.0.lock();
        state.outages(state.known_here_until().min(state.others_known_until))
    }

    /// As [`Health::outages`], for telling other nodes how far this one can vouch.
    pub(crate) fn own_report(&self) -> Outages {
        let state = self.0.lock();
        state.outages(state.known_here_until())
    }

    /// Takes in the other nodes' reports, as one.
    pub(crate) fn note_others(
        &self,
        outage_ended_at: Timestamp,
        gaps: &[Gap],
        known_until: Timestamp,
    ) {
        let mut state = self.0.lock();
        state.outage_ended_at = state.outage_ended_at.max(outage_ended_at);
        for &gap in gaps {
            state.add_gap(gap);
        }
        state.others_known_until = known_until;
    }

    /// Says that a player has been turned away just now, through no fault of theirs.
    pub(crate) fn note_outage(&self) {
        let mut state = self.0.lock();
        state.outage_ended_at = state.outage_ended_at.max(Timestamp::now());
    }

    /// Ticks for ever, on the threads that serve the network.
    pub(crate) async fn run_ticks(self: Arc<Self>) {
        loop {
            self.tick();
            tokio::time::sleep(TICK).await;
        }
    }

    fn tick(&self) {
        let mut state = self.0.lock();
        let now = Timestamp::now();
        let gap = Gap { from: state.latest_tick, to: now };
        if now.since(gap.from) > LONGEST_TICK {
            state.add_gap(gap);
        }
        state.tick_before = gap.from;
        state.latest_tick = now;
    }

    /// Does something that a player's clock may be waiting on. No flag whose time comes meanwhile
    /// falls before it is done, and if it is slow or fails, the time is given back.
    pub(crate) async fn attend<T>(&self, request: impl Future<Output = Result<T>>) -> Result<T> {
        self.attend_if(request, |_| true).await
    }

    /// As [`Health::attend`], where only the answer shows whether a player was waiting for it.
    /// Outsiders, and requests that are refused, must not be able to stop everyone's clocks.
    pub(crate) async fn attend_if<T>(
        &self,
        request: impl Future<Output = Result<T>>,
        is_for_a_player: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        let mut arrival = Arrival::now(self);
        let outcome = request.await;
        match &outcome {
            Ok(answer) => arrival.is_owed = is_for_a_player(answer),
            Err(problem) if problem.is_transient() => self.note_outage(),
            Err(_) => arrival.is_owed = false,
        }
        outcome
    }
}

/// A request under way, until it is dropped.
struct Arrival<'a> {
    health: &'a Health,
    at: Timestamp,
    /// Whether a long wait is given back. It is, to a client that gave up before its answer.
    is_owed: bool,
}

impl Arrival<'_> {
    fn now(health: &Health) -> Arrival<'_> {
        let mut state = health.0.lock();
        let at = Timestamp::now();
        *state.arrivals.entry(at).or_default() += 1;
        Arrival { health, at, is_owed: true }
    }
}

impl Drop for Arrival<'_> {
    fn drop(&mut self) {
        let mut state = self.health.0.lock();
        let now = Timestamp::now();
        if self.is_owed && now.since(self.at) > LONGEST_REQUEST {
            state.add_gap(Gap { from: self.at, to: now });
        }
        match state.arrivals.get_mut(&self.at) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(state.arrivals.remove(&self.at)),
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_api::ErrorCode;

    use super::*;
    use crate::problem::Problem;

    /// Whether a slow request with this outcome earns any time back.
    async fn is_given_back(outcome: Result<bool>) -> bool {
        let health = Health::of_only_node();
        let began_at = Timestamp::now();
        let request = async {
            tokio::time::sleep(LONGEST_REQUEST * 2).await;
            outcome
        };
        let _ = health.attend_if(request, |&is_a_player| is_a_player).await;
        !health.outages().gaps.owed(began_at, Timestamp::now()).is_zero()
    }

    #[tokio::test]
    async fn only_a_players_wait_stops_the_clocks() {
        assert!(is_given_back(Ok(true)).await);
        assert!(is_given_back(Err(Problem::new(ErrorCode::Unavailable, "Later."))).await);
        assert!(!is_given_back(Ok(false)).await);
        assert!(!is_given_back(Err(Problem::new(ErrorCode::NotFound, "No such lobby."))).await);
    }
}
