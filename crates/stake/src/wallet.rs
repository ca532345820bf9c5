//! Spending, at most once.
//!
//! A payment is signed once, with the account's first unconfirmed nonce, and only those bytes are ever
//! sent. So no retry, here or by the user, can put a second payment beside one that still waits.

use std::time::{Duration, Instant};

use alloy_primitives::{Address, TxHash, U64, U256, hex, keccak256};
use serde_json::{Value, json};

use crate::abi::Staked;
use crate::contract::decode_logs;
use crate::error::{Error, Result};
use crate::node::parse;
use crate::transaction::Transaction;
use crate::{Ether, Key, Node, Request};

/// One player's five moves. A stake paid without it would be lost on time.
const GAS_TO_PLAY: u64 = 200_000;
const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// An account on a chain.
pub struct Wallet {
    node: Node,
    key: Key,
    address: Address,
}

/// A transaction that the contract would accept and the account can afford, not yet sent.
pub struct Payment<'a> {
    wallet: &'a Wallet,
    transaction: Transaction,
}

/// A transaction that succeeded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Receipt {
    /// The transaction's hash.
    pub hash: TxHash,
    /// The number of the block that holds it.
    pub block: u64,
    /// The gas that it burnt, in units of gas.
    pub gas_used: u64,
    /// The contract that it deployed.
    pub contract: Option<Address>,
    /// Payments that their recipients rejected, and can withdraw.
    pub credits: Vec<(Address, Ether)>,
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
        let nonce = self.nonce("latest").await?;
        if self.nonce("pending").await? > nonce {
            return Err(Error::EarlierUnconfirmed(self.address));
        }
        self.price(request, nonce, 1).await
    }

    /// Offers twice the going price for the place of an unconfirmed transaction. At most one of them counts.
    pub async fn prepare_replacement(&self, request: Request) -> Result<Payment<'_>> {
        self.price(request, self.nonce("latest").await?, 2).await
    }

    async fn nonce(&self, block: &str) -> Result<u64> {
        self.node.number("eth_getTransactionCount", json!([self.address.to_string(), block])).await
    }

    async fn price(&self, request: Request, nonce: u64, times: u8) -> Result<Payment<'_>> {
        let (node, account, value) = (&self.node, self.address, request.value);
        let balance = node.balance(account).await?;
        if balance <= value {
            return Err(Error::TooLittleEther { account, balance, value, gas: None });
        }
        let mut params = vec![request.to_json(account)];
        if times > 1 {
            // Some nodes would try it after the very transaction that it replaces.
            params.push("latest".into());
        }
        let estimate = node.number("eth_estimateGas", params.into()).await?;
        // Someone else's transaction can make ours dearer: emptying the fees does, by 17,100.
        let gas = estimate.saturating_add(estimate / 10).saturating_add(20_000);

        let scale = |amount: U256, times: u8| amount.saturating_mul(U256::from(times));
        let going: U256 = node.get("eth_gasPrice", json!([])).await?;
        let (price, tip) = match parse::<U256>("", &node.block("latest").await?["baseFeePerGas"]) {
            // Twice the base fee outlasts five full blocks; only what is needed is charged.
            Ok(base) => {
                let tip = node.get("eth_maxPriorityFeePerGas", json!([])).await;
                let tip = tip.unwrap_or(going.saturating_sub(base));
                (scale(base, 2).saturating_add(tip).max(going), Some(scale(tip, times)))
            }
            Err(_) => (going, None),
        };
        let (chain, price) = (node.chain(), scale(price, times));
        let transaction = Transaction { request, chain, nonce, gas, price, tip };
        let payment = Payment { wallet: self, transaction };
        let reserve = if value > Ether::ZERO { GAS_TO_PLAY } else { 0 };
        let gas = Ether(price.saturating_mul(U256::from(gas.saturating_add(reserve))));
        if balance.0 < value.0.saturating_add(gas.0) {
            return Err(Error::TooLittleEther { account, balance, value, gas: Some(gas.into()) });
        }
        Ok(payment)
    }
}

impl Payment<'_> {
    /// The ether that it sends.
    pub fn value(&self) -> Ether {
        self.transaction.request.value
    }

    /// The most that its gas can cost.
    pub fn most_gas_cost(&self) -> Ether {
        Ether(self.transaction.price.saturating_mul(U256::from(self.transaction.gas)))
    }

    /// Sends it and waits for its block, through any outage of the node, for up to `patience`.
    pub async fn send(self, patience: Duration) -> Result<Receipt> {
        let signed = self.transaction.sign(&self.wallet.key);
        let (node, hash) = (&self.wallet.node, keccak256(&signed));
        let params = json!([hex::encode_prefixed(signed)]);
        let offer = || node.ask("eth_sendRawTransaction", params.clone());
        let mut is_delivered = match offer().await {
            Ok(_) => true,
            // A gateway that resends can report an error for a transaction that did arrive.
            Err(refusal @ (Error::Refused { .. } | Error::Reverted(_))) => {
                match node.ask("eth_getTransactionByHash", json!([hash.to_string()])).await {
                    Ok(Value::Null) => return Err(refusal),
                    _ => true,
                }
            }
            Err(_) => false,
        };
        let mut pauses = Pauses::new(patience);
        loop {
            if let Ok(Some(receipt)) = receipt(node, hash).await {
                return receipt;
            }
            if !pauses.wait().await {
                return Err(Error::Unconfirmed(hash));
            }
            is_delivered = is_delivered || offer().await.is_ok();
        }
    }
}

/// Growing waits between looks at the chain.
pub(crate) struct Pauses {
    began: Instant,
    patience: Duration,
    next: Duration,
}

impl Pauses {
    pub(crate) fn new(patience: Duration) -> Pauses {
        Pauses { began: Instant::now(), patience, next: FIRST_PAUSE }
    }

    /// False once the patience is spent.
    pub(crate) async fn wait(&mut self) -> bool {
        let left = self.patience.saturating_sub(self.began.elapsed());
        tokio::time::sleep(self.next.min(left)).await;
        self.next = LONGEST_PAUSE.min(self.next * 2);
        !left.is_zero()
    }
}

/// The outer error is the node's, and the inner one the transaction's.
pub(crate) async fn receipt(node: &Node, hash: TxHash) -> Result<Option<Result<Receipt>>> {
    const METHOD: &str = "eth_getTransactionReceipt";
    let found = node.ask(METHOD, json!([hash.to_string()])).await?;
    if found["blockNumber"].is_null() {
        return Ok(None);
    }
    let number = |name| parse::<U64>(METHOD, &found[name]).map(|number| number.to::<u64>());
    if number("status")? != 1 {
        return Ok(Some(Err(Error::Failed(hash))));
    }
    let credits = decode_logs::<Staked::Credited>(&found["logs"]);
    Ok(Some(Ok(Receipt {
        hash,
        block: number("blockNumber")?,
        gas_used: number("gasUsed")?,
        contract: parse(METHOD, &found["contractAddress"]).ok(),
        credits: credits.map(|credit| (credit.player, Ether(credit.amount))).collect(),
    })))
}
