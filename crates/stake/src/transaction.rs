//! A transaction's signed bytes.

use alloy_consensus::transaction::RlpEcdsaEncodableTx;
use alloy_consensus::{SignableTransaction, TxEip1559, TxLegacy};
use alloy_primitives::{Address, Bytes, Signature, TxHash, U256, keccak256};

use crate::{Key, Request};

const PRICE_TO_LEAST_TIP: u8 = 8;

/// These bytes can count only once, however often they are sent.
#[derive(Clone, Debug)]
pub(crate) struct Signed {
    pub(crate) bytes: Bytes,
    pub(crate) hash: TxHash,
    pub(crate) sender: Address,
    pub(crate) nonce: u64,
}

#[derive(Clone)]
pub(crate) struct Transaction {
    pub(crate) request: Request,
    pub(crate) chain: u64,
    pub(crate) nonce: u64,
    pub(crate) gas: u64,
    /// The most that a unit of gas may cost.
    pub(crate) price: U256,
    /// `None` on a chain without EIP-1559, which gets an EIP-155 transaction.
    pub(crate) tip: Option<U256>,
}

impl Transaction {
    /// The same, offering enough more to take the place of this one.
    ///
    /// Nodes want both the price and the tip strictly higher. The going tip may be nothing, so the
    /// new one is at least a share of the price.
    pub(crate) fn outbid(&self) -> Transaction {
        let double = |amount: U256| amount.saturating_mul(U256::from(2));
        let price = double(self.price.max(U256::ONE));
        let least_tip = (price / U256::from(PRICE_TO_LEAST_TIP)).max(U256::ONE);
        let tip = self.tip.map(|tip| double(tip).max(least_tip));
        Transaction { price, tip, ..self.clone() }
    }

    /// The most that its gas can cost.
    pub(crate) fn most_gas_cost(&self) -> U256 {
        self.price.saturating_mul(U256::from(self.gas))
    }

    pub(crate) fn sign(&self, key: &Key) -> Signed {
        let bytes = Bytes::from(self.encode(key));
        Signed { hash: keccak256(&bytes), bytes, sender: key.address(), nonce: self.nonce }
    }

    fn encode(&self, key: &Key) -> Vec<u8> {
        let Transaction { ref request, chain, nonce, gas: gas_limit, price, tip } = *self;
        let (to, value, input) = (request.to.into(), request.value.0, request.data.clone());
        let gas_price = price.saturating_to();
        let Some(tip) = tip else {
            let chain_id = Some(chain);
            return sign(
                &TxLegacy { chain_id, nonce, gas_price, gas_limit, to, value, input },
                key,
            );
        };
        let transaction = TxEip1559 {
            chain_id: chain,
            nonce,
            gas_limit,
            max_fee_per_gas: gas_price,
            max_priority_fee_per_gas: tip.saturating_to(),
            to,
            value,
            input,
            ..TxEip1559::default()
        };
        sign(&transaction, key)
    }
}

fn sign<T: SignableTransaction<Signature> + RlpEcdsaEncodableTx>(it: &T, key: &Key) -> Vec<u8> {
    let mut bytes = Vec::new();
    it.eip2718_encode(&key.sign(it.signature_hash()), &mut bytes);
    bytes
}
