//! Getting signed bytes into a block.
//!
//! A node's answer to a transaction proves nothing: an error may come for one that arrived, and a
//! hash for one that is then dropped. Only a transaction that a look-up finds has been delivered.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::finality::Confirmations;
use crate::receipt::Mined;
use crate::transaction::Signed;
use crate::{Finality, Node};

const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);
/// One of a provider's nodes may know of a block that the next does not, so a doubt must last.
const DOUBTS_TO_GIVE_UP: u32 = 4;
/// A transaction that was found is looked up again at every so many looks, since it can be dropped.
const LOOKS_BETWEEN_CHECKS: u32 = 3;

/// Growing waits between looks at the chain.
pub(crate) struct Pauses<'a> {
    node: &'a Node,
    began: Instant,
    patience: Duration,
    next: Duration,
}

impl Pauses<'_> {
    pub(crate) fn new(node: &Node, patience: Duration) -> Pauses<'_> {
        Pauses { node, began: Instant::now(), patience, next: FIRST_PAUSE }
    }

    /// False once the patience is spent.
    pub(crate) async fn wait(&mut self) -> bool {
        let left = self.patience.saturating_sub(self.began.elapsed());
        let pause = self.next.min(self.node.pace.longest_pause()).max(self.node.pace.back_off());
        tokio::time::sleep(pause.min(left)).await;
        self.next = LONGEST_PAUSE.min(self.next * 2);
        !left.is_zero()
    }
}

/// Where a transaction stands that no block holds.
#[derive(PartialEq)]
pub(crate) enum Standing {
    /// It may yet be mined.
    Waiting,
    /// Its nonce is spent.
    Displaced,
    /// An earlier transaction of the account has left the chain, and it cannot be mined before that.
    Stranded,
}

pub(crate) struct Delivery<'a> {
    node: &'a Node,
    signed: &'a Signed,
}

impl<'a> Delivery<'a> {
    pub(crate) fn new(node: &'a Node, signed: &'a Signed) -> Delivery<'a> {
        Delivery { node, signed }
    }

    /// Offers it for the first time. An error means that the node has refused it, and does not have it.
    pub(crate) async fn begin(&self, pauses: &mut Pauses<'_>) -> Result<()> {
        let mut may_have_arrived = false;
        loop {
            match self.offer().await {
                Ok(_) => return Ok(()),
                Err(error @ (Error::Refused { .. } | Error::Reverted(_))) => {
                    // A gateway that resends can report an error for a transaction that did arrive.
                    let is_own_doing = may_have_arrived && !is_underpriced(&error);
                    let is_refused = !is_own_doing && matches!(self.is_found().await, Ok(false));
                    return if is_refused && !says_known(&error) { Err(error) } else { Ok(()) };
                }
                Err(Error::Throttled { .. }) => {}
                Err(_) => may_have_arrived = true,
            }
            if !pauses.wait().await {
                return Ok(());
            }
        }
    }

    /// Waits for its block, and offers it again whenever the node does not have it.
    pub(crate) async fn mined(&self, pauses: &mut Pauses<'_>) -> Result<Mined> {
        let hash = self.signed.hash;
        let mut doubts = 0;
        let mut is_settled = false;
        for look in 0_u32.. {
            if let Ok(Some(mined)) = Mined::find(self.node, hash).await {
                return Ok(mined);
            }
            if !pauses.wait().await {
                break;
            }
            if is_settled && !look.is_multiple_of(LOOKS_BETWEEN_CHECKS) {
                continue;
            }
            let standing = self.keep_alive().await;
            is_settled = matches!(standing, Ok(Standing::Waiting));
            match standing {
                Ok(Standing::Waiting) => doubts = 0,
                Ok(_) if doubts < DOUBTS_TO_GIVE_UP => doubts += 1,
                Ok(Standing::Displaced) => return Err(Error::Replaced(hash)),
                Ok(Standing::Stranded) => break,
                Err(_) => {}
            }
        }
        Err(Error::Unconfirmed(hash))
    }

    /// Waits until the block that holds it is final, which may not be the first to hold it.
    pub(crate) async fn finalised(
        &self,
        finality: Finality,
        pauses: &mut Pauses<'_>,
    ) -> Result<Mined> {
        let mut confirmations = Confirmations::new(finality);
        loop {
            // The height comes first, so that the receipt is of a chain at least that long.
            let height = self.node.height().await;
            let mined = self.mined(pauses).await?;
            if height.is_ok_and(|height| confirmations.suffice(mined.block, height)) {
                return Ok(mined);
            }
            if !pauses.wait().await {
                return Err(Error::Unconfirmed(self.signed.hash));
            }
        }
    }

    /// Offers it again if the node does not have it. An error leaves open whether the node has it.
    pub(crate) async fn keep_alive(&self) -> Result<Standing> {
        let Signed { sender, nonce, .. } = *self.signed;
        // Read before the look-up, so that a nonce which it has spent itself cannot count against it.
        let is_spent = self.node.nonce(sender, "latest").await? > nonce;
        match self.is_found().await {
            Ok(true) => {}
            Ok(false) if is_spent => return Ok(Standing::Displaced),
            // A look-up can fail while the node takes transactions, and the bytes are harmless twice.
            _ => drop(self.offer().await?),
        }
        let is_stranded = self.node.nonce(sender, "pending").await? < nonce;
        Ok(if is_stranded { Standing::Stranded } else { Standing::Waiting })
    }

    async fn offer(&self) -> Result<Value> {
        let params = json!([self.signed.bytes.to_string()]);
        self.node.ask_once("eth_sendRawTransaction", &params).await
    }

    async fn is_found(&self) -> Result<bool> {
        let params = json!([self.signed.hash.to_string()]);
        Ok(!self.node.ask_once("eth_getTransactionByHash", &params).await?.is_null())
    }
}

/// Whether the node wants more for the place of the transaction that waits.
pub(crate) fn is_underpriced(error: &Error) -> bool {
    says(error, &["underpriced", "replace"])
}

fn says_known(error: &Error) -> bool {
    says(error, &["already known", "alreadyknown", "known transaction", "already imported"])
}

fn says(error: &Error, words: &[&str]) -> bool {
    let Error::Refused { message, .. } = error else { return false };
    let message = message.to_lowercase();
    words.iter().any(|word| message.contains(word))
}
