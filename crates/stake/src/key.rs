//! An account's private key.

use alloy_primitives::{Address, B256, Signature, hex};
use secp256k1::ecdsa::RecoverableSignature;
use secp256k1::{Message, PublicKey, SecretKey};

use crate::error::{Error, Result};
use crate::keystore;

/// It has no `Debug` or `Display`, and no error quotes it, so it cannot reach a log.
pub struct Key(SecretKey);

impl Key {
    /// Reads 64 hexadecimal digits, with or without `0x`.
    pub fn from_hex(text: &str) -> Result<Key> {
        Key::from_bytes(hex::decode_to_array(text.trim()).map_err(|_| Error::Key)?)
    }

    /// Opens the contents of a version 3 keystore file, as geth and `cast wallet` write them.
    pub fn from_keystore(json: &[u8], password: &str) -> Result<Key> {
        Key::from_bytes(keystore::decrypt(json, password).map_err(Error::Keystore)?)
    }

    fn from_bytes(bytes: [u8; 32]) -> Result<Key> {
        SecretKey::from_secret_bytes(bytes).map(Key).map_err(|_| Error::Key)
    }

    /// The account that this key signs for.
    pub fn address(&self) -> Address {
        let public = PublicKey::from_secret_key(&self.0).serialize_uncompressed();
        Address::from_raw_public_key(&public[1..])
    }

    pub(crate) fn sign(&self, hash: B256) -> Signature {
        let signed =
            RecoverableSignature::sign_ecdsa_recoverable(Message::from_digest(hash.0), &self.0);
        let (recovery, bytes) = signed.serialize_compact();
        Signature::from_bytes_and_parity(&bytes, u8::from(recovery) & 1 == 1)
    }
}
