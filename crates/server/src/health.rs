//! When players could last not be served, so that nobody loses on time for it.

use std::time::Duration;

use parking_lot::Mutex;

use crate::time::Timestamp;

/// A longer gap between heartbeats means that the machine slept, or the database was away.
const LONGEST_GAP: Duration = Duration::from_secs(3);

/// What is known of the server's interruptions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outages {
    /// The end of the latest.
    pub(crate) last_ended_at: Timestamp,
    /// Up to this instant, every node is known to have served, outages aside.
    pub(crate) known_until: Timestamp,
}

pub(crate) struct Health(Mutex<State>);

struct State {
    outage_ended_at: Timestamp,
    heartbeat_at: Timestamp,
    others_seen_at: Timestamp,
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

    fn new(outage_ended_at: Timestamp, others_seen_at: Timestamp) -> Health {
        Health(Mutex::new(State {
            outage_ended_at,
            heartbeat_at: Timestamp::now(),
            others_seen_at,
        }))
    }

    pub(crate) fn outages(&self) -> Outages {
        let state = self.0.lock();
        let is_beating = Timestamp::now().since(state.heartbeat_at) <= LONGEST_GAP;
        let own = if is_beating { Timestamp::NEVER } else { state.heartbeat_at };
        Outages { last_ended_at: state.outage_ended_at, known_until: own.min(state.others_seen_at) }
    }

    pub(crate) fn note_outage(&self) {
        let mut state = self.0.lock();
        state.outage_ended_at = state.outage_ended_at.max(Timestamp::now());
    }

    pub(crate) fn note_heartbeat(&self) {
        let now = Timestamp::now();
        let mut state = self.0.lock();
        if now.since(state.heartbeat_at) > LONGEST_GAP {
            state.outage_ended_at = state.outage_ended_at.max(now);
        }
        state.heartbeat_at = now;
    }

    pub(crate) fn note_others(&self, outage_ended_at: Timestamp, seen_at: Option<Timestamp>) {
        let mut state = self.0.lock();
        state.outage_ended_at = state.outage_ended_at.max(outage_ended_at);
        state.others_seen_at = seen_at.unwrap_or(Timestamp::NEVER);
    }
}
