//! Reads the Web3 Secret Storage format, version 3.
//!
//! The `eth-keystore` crate panics on a damaged file, and takes whatever memory a file asks for.

use aes::cipher::{KeyIvInit, StreamCipher};
use alloy_primitives::{B256, hex, keccak256};
use icu_normalizer::ComposingNormalizerBorrowed;
use serde::Deserialize;

const DAMAGED: &str = "it is no version 3 keystore with AES-128-CTR and scrypt or PBKDF2";
const TOO_COSTLY: &str = "its key derivation asks for more memory or time than any wallet's does";
/// Of scrypt's n × r × p: four times geth's, and at most 1 GiB.
const MOST_SCRYPT_WORK: u64 = 1 << 23;
const MOST_PBKDF2_ROUNDS: u32 = 10_000_000;

#[derive(Deserialize)]
struct File {
    #[serde(alias = "Crypto")]
    crypto: Crypto,
}

#[derive(Deserialize)]
struct Crypto {
    cipher: String,
    cipherparams: CipherParams,
    ciphertext: String,
    mac: String,
    #[serde(flatten)]
    kdf: Kdf,
}

#[derive(Deserialize)]
struct CipherParams {
    iv: String,
}

#[derive(Deserialize)]
#[serde(tag = "kdf", content = "kdfparams", rename_all = "lowercase")]
enum Kdf {
    Scrypt { n: u32, r: u32, p: u32, salt: String },
    Pbkdf2 { c: u32, salt: String },
}

pub(crate) fn decrypt(json: &[u8], password: &str) -> Result<[u8; 32], &'static str> {
    let (text, ..) = encoding_rs::UTF_8.decode(json);
    // The parser's own message could quote the file, which may be a bare key.
    let File { crypto } = serde_json::from_str(&text).map_err(|_| DAMAGED)?;
    let mut secret = hex::decode(&crypto.ciphertext).map_err(|_| DAMAGED)?;
    if crypto.cipher != "aes-128-ctr" || !(1..=32).contains(&secret.len()) {
        return Err(DAMAGED);
    }
    let iv = bytes::<16>(&crypto.cipherparams.iv)?;
    let cipher_key = cipher_key(&crypto, &secret, password)?;
    let cipher = ctr::Ctr128BE::<aes::Aes128>::new_from_slices(&cipher_key, &iv);
    cipher.map_err(|_| DAMAGED)?.apply_keystream(&mut secret);
    // Early versions of geth left out a key's leading zeros.
    Ok(B256::left_padding_from(&secret).0)
}

/// Ethers normalises a password and geth does not, and a file does not say which wrote it.
fn cipher_key(crypto: &Crypto, ciphertext: &[u8], password: &str) -> Result<Vec<u8>, &'static str> {
    let mac = bytes::<32>(&crypto.mac)?;
    let normalised = ComposingNormalizerBorrowed::new_nfkc().normalize(password);
    let mut spellings = vec![password, &normalised];
    spellings.dedup();
    for spelling in spellings {
        let derived = crypto.kdf.derive(spelling.as_bytes())?;
        let (cipher_key, mac_key) = derived.split_at(16);
        if keccak256([mac_key, ciphertext].concat()).0 == mac {
            return Ok(cipher_key.to_vec());
        }
    }
    Err("the password is wrong")
}

fn bytes<const N: usize>(text: &str) -> Result<[u8; N], &'static str> {
    hex::decode_to_array(text).map_err(|_| DAMAGED)
}

impl Kdf {
    fn derive(&self, password: &[u8]) -> Result<[u8; 32], &'static str> {
        let (Kdf::Scrypt { salt, .. } | Kdf::Pbkdf2 { salt, .. }) = self;
        let salt = hex::decode(salt).map_err(|_| DAMAGED)?;
        let mut key = [0; 32];
        match *self {
            Kdf::Scrypt { n, .. } if n < 2 || !n.is_power_of_two() => return Err(DAMAGED),
            Kdf::Scrypt { n, r, p, .. } => {
                if (u64::from(n) * u64::from(r)).saturating_mul(p.into()) > MOST_SCRYPT_WORK {
                    return Err(TOO_COSTLY);
                }
                let params = scrypt::Params::new(n.ilog2() as u8, r, p).map_err(|_| DAMAGED)?;
                scrypt::scrypt(password, &salt, &params, &mut key).map_err(|_| DAMAGED)?;
            }
            Kdf::Pbkdf2 { c, .. } if c > MOST_PBKDF2_ROUNDS => return Err(TOO_COSTLY),
            Kdf::Pbkdf2 { c, .. } => {
                pbkdf2::pbkdf2_hmac::<sha2::Sha256>(password, &salt, c, &mut key)
            }
        }
        Ok(key)
    }
}
