//! When a block can be relied on. A chain may replace its latest blocks with others.

use std::time::{Duration, Instant};

/// Chains for development may make blocks only on demand, and would never confirm the last one.
const STANDSTILL: Duration = Duration::from_secs(60);
const LOCAL_STANDSTILL: Duration = Duration::from_millis(1500);

/// How many blocks must follow an event before it is believed.
#[derive(Clone, Copy, Debug)]
pub struct Finality {
    confirmations: u64,
    /// A chain that makes no block for this long is not waited for.
    standstill: Duration,
}

impl Finality {
    /// What is usual on the chain with this id: about a minute of its blocks, or more.
    pub fn of_chain(id: u64) -> Finality {
        let confirmations = match id {
            // Anvil, Hardhat, and geth's and Ganache's development chains.
            31_337 | 1337 => return Finality { confirmations: 2, standstill: LOCAL_STANDSTILL },
            // Ethereum, Sepolia and Hoodi.
            1 | 11_155_111 | 560_048 => 3,
            // OP and Base.
            10 | 8453 => 30,
            // Polygon.
            137 => 128,
            // Arbitrum One.
            42_161 => 240,
            _ => 12,
        };
        Finality::after(confirmations)
    }

    /// This many blocks, whatever the chain.
    pub fn after(confirmations: u64) -> Finality {
        Finality { confirmations, standstill: STANDSTILL }
    }

    /// The number of blocks.
    pub fn confirmations(self) -> u64 {
        self.confirmations
    }
}

/// Follows the chain's height while an event waits for its confirmations.
pub(crate) struct Confirmations {
    finality: Finality,
    /// The latest height, and when it was first seen.
    head: Option<(u64, Instant)>,
}

impl Confirmations {
    pub(crate) fn new(finality: Finality) -> Confirmations {
        Confirmations { finality, head: None }
    }

    /// Whether `block` is final, now that the chain is at `height`.
    pub(crate) fn suffice(&mut self, block: u64, height: u64) -> bool {
        let since = match self.head {
            Some((known, since)) if known == height => since,
            _ => Instant::now(),
        };
        self.head = Some((height, since));
        let Some(depth) = height.checked_sub(block) else { return false };
        depth >= self.finality.confirmations || since.elapsed() >= self.finality.standstill
    }
}
