//! Spending, at most once.
//!
//! A payment has the account's first unconfirmed nonce, and only bytes with that nonce are ever sent.
//! So no retry, here or by the user, can put a second payment beside one that still waits.

use std::time::Duration;

use alloy_primitives::{Address, U256};
use serde_json::json;

use crate::delivery::{Delivery, Pauses, is_underpriced};
use crate::error::{Error, Result};
use crate::node::parse;
use crate::transaction::{Signed, Transaction};
use crate::{Ether, Finality, Key, Node, Receipt, Request};

/// One player's five moves. A stake paid without it would be lost on time.
const GAS_TO_PLAY: u64 = 200_000;
/// Hosted nodes do not say what the waiting transaction offered, so a replacement doubles its offer
/// until it is accepted, this many times at most.
const MOST_DOUBLINGS: usize = 5;

/// An account on a chain.
pub struct Wallet {
    node: Node,
    key: Key,
    address: Address,
}

/// A transaction that the contract would accept and the account can afford, not yet sent.
pub struct Payment<'a> {
    wallet: &'a Wallet,
    /// Never empty. Each is sent only if the node refuses the one before as too cheap.
    offers: Vec<Transaction>,
}

impl Wallet {
    /// A wallet that signs with `key` and sends through `node`.
    pub fn new(node: Node, key: Key) -> Wallet {
        Wallet { node, address: key.address(), key }
    }

    /// The account that pays.
    pub fn address(&self) -> Address {
        self.address
    }

    /// Spends nothing. It fails while an earlier transaction of the account is unconfirmed.
    pub async fn prepare(&self, request: Request) -> Result<Payment<'_>> {
        let nonce = self.node.nonce(self.address, "latest").await?;
        if self.node.nonce(self.address, "pending").await? > nonce {
            return Err(Error::EarlierUnconfirmed(self.address));
        }
        let balance = self.balance_above(request.value).await?;
        let transaction = self.price(request, nonce, None).await?;
        self.afford(balance, vec![transaction])
    }

    /// Offers twice the going price for the place of an unconfirmed transaction, and up to 32 times
    /// if the node wants more. At most one of them counts.
    pub async fn prepare_replacement(&self, request: Request) -> Result<Payment<'_>> {
        let nonce = self.node.nonce(self.address, "latest").await?;
        let balance = self.balance_above(request.value).await?;
        // Some nodes would try it after the very transaction that it replaces.
        let going = self.price(request, nonce, Some("latest")).await?;
        let offers = std::iter::successors(Some(going.outbid()), |offer| Some(offer.outbid()));
        self.afford(balance, offers.take(MOST_DOUBLINGS).collect())
    }

    async fn balance_above(&self, value: Ether) -> Result<Ether> {
        let account = self.address;
        let balance = self.node.balance(account).await?;
        if balance <= value {
            return Err(Error::TooLittleEther { account, balance, value, gas: None });
        }
        Ok(balance)
    }

    /// Tries the request after `block`, and gives it the going price.
    async fn price(
        &self,
        request: Request,
        nonce: u64,
        block: Option<&str>,
    ) -> Result<Transaction> {
        let node = &self.node;
        let mut params = vec![request.to_json(self.address)];
        params.extend(block.map(Into::into));
        let estimate = node.number("eth_estimateGas", params.into()).await?;
        // Someone else's transaction can make ours dearer: emptying the fees does, by 17,100.
        let gas = estimate.saturating_add(estimate / 10).saturating_add(20_000);

        let going: U256 = node.get("eth_gasPrice", json!([])).await?;
        let (price, tip) = match parse::<U256>("", &node.block("latest").await?["baseFeePerGas"]) {
            // Twice the base fee outlasts five full blocks; only what is needed is charged.
            Ok(base) => {
                let tip = node.get("eth_maxPriorityFeePerGas", json!([])).await;
                let tip = tip.unwrap_or(going.saturating_sub(base));
                (base.saturating_add(base).saturating_add(tip).max(going), Some(tip))
            }
            Err(_) => (going, None),
        };
        Ok(Transaction { request, chain: node.chain(), nonce, gas, price, tip })
    }

    /// Keeps the offers, which rise in price, as far as the balance allows.
    fn afford(&self, balance: Ether, offers: Vec<Transaction>) -> Result<Payment<'_>> {
        let mut affordable = Vec::new();
        for offer in offers {
            let value = offer.request.value;
            let reserve = if value > Ether::ZERO { GAS_TO_PLAY } else { 0 };
            let gas = offer.price.saturating_mul(U256::from(offer.gas.saturating_add(reserve)));
            if balance.0 >= value.0.saturating_add(gas) {
                affordable.push(offer);
            } else if affordable.is_empty() {
                let gas = Some(Box::new(Ether(gas)));
                return Err(Error::TooLittleEther { account: self.address, balance, value, gas });
            }
        }
        Ok(Payment { wallet: self, offers: affordable })
    }
}

impl Payment<'_> {
    /// The ether that it sends.
    pub fn value(&self) -> Ether {
        self.offers[0].request.value
    }

    /// The most that its gas can cost.
    pub fn most_gas_cost(&self) -> Ether {
        Ether(self.offers.iter().map(Transaction::most_gas_cost).max().unwrap_or_default())
    }

    /// Sends it and waits for its block, through any outage of the node, for up to `patience`.
    pub async fn send(self, patience: Duration) -> Result<Receipt> {
        self.send_final(patience, Finality::after(0)).await
    }

    /// The same, but a game's end or a failed stake is told only once its block is final. Either
    /// would make a player leave, though another block may yet undo it.
    pub async fn send_final(self, patience: Duration, finality: Finality) -> Result<Receipt> {
        let node = &self.wallet.node;
        let mut pauses = Pauses::new(node, patience);
        let signed = self.offer(&mut pauses).await?;
        let delivery = Delivery::new(node, &signed);
        let mut mined = delivery.mined(&mut pauses).await?;
        let is_failed_stake = !mined.succeeded && self.value() > Ether::ZERO;
        if finality.confirmations() > 0 && (is_failed_stake || mined.ended().is_some()) {
            mined = delivery.finalised(finality, &mut pauses).await?;
        }
        mined.into_receipt(signed)
    }

    /// The cheapest offer that the node does not refuse.
    async fn offer(&self, pauses: &mut Pauses<'_>) -> Result<Signed> {
        let mut index = 0;
        loop {
            let signed = self.offers[index].sign(&self.wallet.key);
            index += 1;
            match Delivery::new(&self.wallet.node, &signed).begin(pauses).await {
                Err(error) if is_underpriced(&error) && index < self.offers.len() => {}
                outcome => return outcome.map(|()| signed),
            }
        }
    }
}
