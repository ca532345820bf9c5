//! The search for live games, newest first.
//!
//! The contract holds nothing but fees, credits and the stakes of live games. So the search stops as
//! soon as what it has found accounts for the balance, and with no live game it reads no event at all.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolEvent;
use serde::{Deserialize, Serialize};

use crate::abi::Staked;
use crate::error::Result;
use crate::logs::{Filter, Log, Order};
use crate::{Contract, Game};

const NEW_HOLDERS: Filter = Filter {
    signatures: &[Staked::GameCreated::SIGNATURE_HASH, Staked::Credited::SIGNATURE_HASH],
    account: None,
};
/// The latest blocks are not remembered as searched, since they may yet be replaced.
const UNSETTLED_BLOCKS: u64 = 256;
/// Ether that was forced on the contract is never accounted for, so a long search checks whether it
/// has passed the deployment. `firstBlock` cannot say: on some chains it is another chain's number.
const PAGES_BETWEEN_CHECKS: u32 = 50;
/// A node with no archive keeps the state of few blocks, so a long search begins again from the latest.
const PAGES_IN_A_PASS: u32 = 100;

/// What searches of one contract have found. Keep it, and the next reads only what is new.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    /// Accounts that have created a game or been given a credit.
    accounts: BTreeSet<Address>,
    /// Ranges of blocks, both ends included, in order and apart.
    searched: Vec<(u64, u64)>,
}

impl Findings {
    /// The newest run of blocks, up to `last`, that has not been searched.
    fn newest_gap(&self, mut last: u64) -> Option<RangeInclusive<u64>> {
        for &(from, to) in self.searched.iter().rev() {
            if to < last {
                return Some(to + 1..=last);
            }
            last = last.min(from.checked_sub(1)?);
        }
        Some(0..=last)
    }

    fn note_searched(&mut self, from: u64, to: u64) {
        self.searched.push((from, to));
        self.searched.sort_unstable();
        self.searched.dedup_by(|later, earlier| {
            let touches = later.0 <= earlier.1.saturating_add(1);
            if touches {
                earlier.1 = earlier.1.max(later.1);
            }
            touches
        });
    }
}

/// A search in progress. Call [`Listing::advance`] until it says that it is done.
pub struct Listing<'a> {
    contract: &'a Contract,
    findings: Findings,
    /// The newest block that the search covers.
    head: u64,
    /// The next block to search, going back; `None` when there is none.
    next: Option<u64>,
    pages: u32,
    /// Accounts that have been read, and found to hold nothing.
    idle: BTreeSet<Address>,
    holdings: Holdings,
}

/// Whose the contract's ether is, as of one block.
#[derive(Default)]
struct Holdings {
    block: u64,
    games: Vec<Game>,
    counted: BTreeSet<Address>,
    unexplained: U256,
}

impl<'a> Listing<'a> {
    /// Reads the games of the accounts that are known already.
    pub async fn begin(contract: &'a Contract, findings: Findings) -> Result<Listing<'a>> {
        let head = contract.node().height().await?;
        let (idle, holdings) = Default::default();
        let mut listing =
            Listing { contract, findings, head, next: Some(head), pages: 0, idle, holdings };
        listing.count_afresh(head).await?;
        Ok(listing)
    }

    /// Searches some more blocks, and says whether any more need to be.
    pub async fn advance(&mut self) -> Result<bool> {
        let gap = self.next.and_then(|next| self.findings.newest_gap(next));
        let Some(gap) = gap.filter(|_| !self.is_explained()) else { return Ok(false) };
        let page = self.contract.logs.page(&NEW_HOLDERS, gap, Order::NewestFirst).await?;

        let found: Vec<_> = page.logs.iter().rev().filter_map(Log::account).collect();
        self.findings.accounts.extend(&found);
        let (from, to) = page.blocks.into_inner();
        let settled = to.min(self.head.saturating_sub(UNSETTLED_BLOCKS));
        if from <= settled && settled > 0 {
            self.findings.note_searched(from, settled);
        }
        self.next = from.checked_sub(1);
        self.pages += 1;

        if self.pages.is_multiple_of(PAGES_BETWEEN_CHECKS) && self.contract.is_absent_in(from).await
        {
            self.findings.note_searched(0, from);
        }
        if self.pages.is_multiple_of(PAGES_IN_A_PASS) {
            self.count_afresh(self.contract.node().height().await?).await?;
        } else {
            self.count(found).await?;
        }
        Ok(true)
    }

    /// What to keep for the next search.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// How many blocks back it has reached.
    pub fn depth(&self) -> u64 {
        self.head - self.next.unwrap_or(0)
    }

    /// The live games found so far, in the order of their creators' addresses.
    pub fn games(&self) -> Vec<Game> {
        let mut games = self.holdings.games.clone();
        games.sort_by_key(|game| game.creator);
        games
    }

    fn is_explained(&self) -> bool {
        self.holdings.unexplained < self.contract.terms().stake.0
    }

    async fn count_afresh(&mut self, block: u64) -> Result<()> {
        let unexplained = self.contract.held_for_players(block).await?;
        self.holdings = Holdings { block, unexplained, ..Holdings::default() };
        self.catch_up(block).await?;
        self.count(self.findings.accounts.iter().copied().collect()).await
    }

    /// Reads the blocks that have come since the search began.
    async fn catch_up(&mut self, block: u64) -> Result<()> {
        while self.head < block {
            let blocks = self.head + 1..=block;
            let page = self.contract.logs.page(&NEW_HOLDERS, blocks, Order::OldestFirst).await?;
            for account in page.logs.iter().filter_map(Log::account) {
                self.findings.accounts.insert(account);
                self.idle.remove(&account);
            }
            self.head = *page.blocks.end();
        }
        Ok(())
    }

    async fn count(&mut self, accounts: Vec<Address>) -> Result<()> {
        let block = self.holdings.block;
        for account in accounts {
            if self.is_explained() {
                break;
            }
            if self.idle.contains(&account) || self.holdings.counted.contains(&account) {
                continue;
            }
            let game = self.contract.game(account, Some(block)).await?.filter(Game::is_live);
            let credit = self.contract.credit_in(account, Some(block)).await?;
            let players = game.as_ref().map_or(0, |game| 1 + u8::from(game.opponent.is_some()));
            let stakes = self.contract.terms().stake.0.saturating_mul(U256::from(players));
            let held = stakes.saturating_add(credit.0);
            if held.is_zero() {
                self.idle.insert(account);
                continue;
            }
            self.holdings.counted.insert(account);
            self.holdings.games.extend(game);
            self.holdings.unexplained = self.holdings.unexplained.saturating_sub(held);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_given_newest_first_until_none_is_left() {
        let mut findings = Findings::default();
        for (from, to) in [(50, 60), (10, 20), (21, 30), (55, 58)] {
            findings.note_searched(from, to);
        }
        assert_eq!(findings.searched, [(10, 30), (50, 60)]);
        assert_eq!(findings.newest_gap(100), Some(61..=100));
        assert_eq!(findings.newest_gap(60), Some(31..=49));
        assert_eq!(findings.newest_gap(30), Some(0..=9));
        findings.note_searched(0, 9);
        assert_eq!(findings.newest_gap(30), None);
    }
}
