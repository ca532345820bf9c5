//! A transaction's signed bytes.

use alloy_primitives::{TxKind, U256, keccak256};
use alloy_rlp::{Encodable, encode_list};

use crate::{Key, Request};

/// The first byte of an EIP-1559 transaction.
const DYNAMIC_FEE: u8 = 2;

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
        let Transaction { request, chain, nonce, gas, price, tip } = self;
        let (to, value, data) = (&TxKind::from(request.to), &request.value.0, &request.data);
        let Some(tip) = tip else {
            let fields: [&dyn Encodable; 6] = [nonce, price, gas, to, value, data];
            let signature = key.sign(keccak256(list(&[], &fields, &[chain, &0_u8, &0_u8])));
            let v = u128::from(*chain) * 2 + 35 + u128::from(signature.v());
            return list(&[], &fields, &[&v, &signature.r(), &signature.s()]);
        };
        let access_list = &Vec::<u64>::new();
        let fields: [&dyn Encodable; 9] =
            [chain, nonce, tip, price, gas, to, value, data, access_list];
        let signature = key.sign(keccak256(list(&[DYNAMIC_FEE], &fields, &[])));
        list(&[DYNAMIC_FEE], &fields, &[&signature.v(), &signature.r(), &signature.s()])
    }
}

fn list(prefix: &[u8], fields: &[&dyn Encodable], more: &[&dyn Encodable]) -> Vec<u8> {
    let mut bytes = prefix.to_vec();
    let all: Vec<&dyn Encodable> = fields
        .iter()
        .map(|&field| field as _)
        .chain(more.iter().map(|&field| field as _))
        .collect();
    encode_list::<_, dyn Encodable>(&all, &mut bytes);
    bytes
}
