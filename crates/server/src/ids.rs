//! Ids, tokens and codes, all drawn from a cryptographic generator.

use std::fmt::Write;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI64, Ordering};

use rand::Rng;
use rand::seq::IndexedRandom;
use sha2::{Digest, Sha256};

use crate::time;

const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const ID_LENGTH: usize = 24;
const RANDOM_BITS: u32 = 65;

static WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("words.txt").split_whitespace().collect());

/// Microseconds since 1970, never the same twice on one node.
pub(crate) fn ordinal() -> i64 {
    static LATEST: AtomicI64 = AtomicI64::new(0);
    let now = time::now_micros();
    let next = |latest: i64| now.max(latest + 1);
    LATEST
        .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |latest| Some(next(latest)))
        .map_or(now, next)
}

/// Unguessable, and later ids sort later, so new rows go at the end of their indexes.
pub(crate) fn id<T: From<String>>() -> T {
    let mut rng = rand::rng();
    let random = u128::from(rng.next_u64()) << 1 | u128::from(rng.next_u32() & 1);
    let bits = (ordinal() as u128) << RANDOM_BITS | random;
    let digit = |place: usize| char::from(DIGITS[(bits >> (5 * place)) as usize & 31]);
    (0..ID_LENGTH).rev().map(digit).collect::<String>().into()
}

/// Whether the text could be an id. Anything else need not reach the database.
pub(crate) fn is_id(text: &str) -> bool {
    text.len() == ID_LENGTH && text.bytes().all(|byte| DIGITS.contains(&byte))
}

/// `N` random bytes in hexadecimal.
pub(crate) fn secret<const N: usize>() -> String {
    let mut bytes = [0; N];
    rand::rng().fill_bytes(&mut bytes);
    hex(&bytes)
}

/// What is stored in a secret's place. A fast hash will do for secrets that are random.
pub(crate) fn hash(secret: impl AsRef<[u8]>) -> String {
    hex(&Sha256::digest(secret))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

/// For someone who has given no name. It is not made of their address, which others must never see.
pub(crate) fn nickname() -> String {
    format!("Player {}", secret::<2>())
}

/// Three different words, as a slug.
pub(crate) fn code() -> String {
    WORDS.sample(&mut rand::rng(), 3).copied().collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_enough_distinct_short_words() {
        assert!(WORDS.len() >= 1024 && WORDS.is_sorted_by(|a, b| a < b));
        assert!(WORDS.iter().all(|word| (3..=8).contains(&word.len())));
        assert!(
            WORDS.chunks_exact(3).all(|words| parlor_api::Code::parse(&words.join(" ")).is_some())
        );
    }

    #[test]
    fn ids_sort_in_the_order_of_their_making() {
        let ids: Vec<String> = (0..1000).map(|_| id()).collect();
        assert!(ids.is_sorted_by(|a, b| a < b) && ids.iter().all(|id| is_id(id)));
    }
}
