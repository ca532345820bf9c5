//! A transaction's signed bytes.

use alloy_consensus::transaction::RlpEcdsaEncodableTx;
use alloy_consensus::{SignableTransaction, TxEip1559, TxLegacy};
use alloy_primitives::{Signature, U256};

use crate::{Key, Request};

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
    pub(crate) fn sign(&self, key: &Key) -> Vec<u8> {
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
