//! How many sockets may be open.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::address::Address;
use crate::health::Health;
use crate::problem::{Problem, Result};

const MOST_SOCKETS: usize = 100_000;
/// A school behind one address.
const MOST_SOCKETS_AN_ADDRESS: usize = 2_000;
const RETRY_AFTER: Duration = Duration::from_secs(10);

pub(crate) struct SocketLimiter {
    counts: Arc<Mutex<Counts>>,
    limits_addresses: bool,
    health: Arc<Health>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<Address, usize>,
}

/// Counts one socket for as long as it is kept.
pub(crate) struct SocketPermit {
    counts: Arc<Mutex<Counts>>,
    address: Address,
}

impl SocketLimiter {
    pub(super) fn new(limits_addresses: bool, health: Arc<Health>) -> SocketLimiter {
        SocketLimiter { counts: Arc::default(), limits_addresses, health }
    }

    pub(crate) fn admit(&self, address: Address) -> Result<SocketPermit> {
        let mut counts = self.counts.lock();
        let theirs = counts.by_address.get(&address).copied().unwrap_or(0);
        let has_too_many = self.limits_addresses && theirs >= MOST_SOCKETS_AN_ADDRESS;
        let is_full = counts.total >= MOST_SOCKETS;
        if is_full {
            self.health.note_outage();
        }
        if has_too_many || is_full {
            return Err(Problem::too_many("open sockets", RETRY_AFTER));
        }
        counts.total += 1;
        counts.by_address.insert(address, theirs + 1);
        Ok(SocketPermit { counts: self.counts.clone(), address })
    }

    pub(crate) fn open(&self) -> usize {
        self.counts.lock().total
    }
}

impl Drop for SocketPermit {
    fn drop(&mut self) {
        let mut counts = self.counts.lock();
        counts.total -= 1;
        let theirs = counts.by_address.remove(&self.address).unwrap_or(0);
        if theirs > 1 {
            counts.by_address.insert(self.address, theirs - 1);
        }
    }
}
