//! Names and headings, however they were typed.

use icu_normalizer::DecomposingNormalizerBorrowed;

/// Letters and digits alone, in lower case and without accents.
pub(super) fn fold(text: &str) -> String {
    let decomposed = DecomposingNormalizerBorrowed::new_nfkd().normalize(text).to_lowercase();
    decomposed.chars().filter(|c| c.is_alphanumeric()).collect()
}
