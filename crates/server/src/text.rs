//! Text that users supply.

use icu_normalizer::ComposingNormalizer;
use icu_properties::CodePointSetData;
use icu_properties::props::{BidiControl, DefaultIgnorableCodePoint};

use crate::problem::{Result, refuse};

const LONGEST_NAME: usize = 40;

/// Controls, and the marks that would reorder or break the text around them.
fn is_disruptive(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// Unicode's default-ignorable characters, which take in the Hangul fillers, and the blank Braille.
fn is_invisible(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c) || c == '\u{2800}'
}

/// One line of at most `longest` characters, with its blanks tidied.
pub(crate) fn line(what: &str, text: &str, longest: usize) -> Result<String> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() > longest {
        refuse!(Invalid, "The {what} is too long. Use at most {longest} characters.");
    }
    if text.contains(is_disruptive) {
        refuse!(Invalid, "The {what} holds a control character. Leave it out.");
    }
    Ok(text)
}

pub(crate) fn name(text: &str) -> Result<String> {
    let mut name = line("name", &ComposingNormalizer::new_nfc().normalize(text), LONGEST_NAME)?;
    // These come along unseen with pasted text. Those that override a direction have been refused.
    name.retain(|c| !CodePointSetData::new::<BidiControl>().contains(c));
    if key(&name).is_empty() {
        refuse!(Invalid, "The name is empty. Use 1 to {LONGEST_NAME} characters.");
    }
    Ok(name)
}

/// Equal for names that people would take for the same.
pub(crate) fn key(text: &str) -> String {
    let visible = text.to_lowercase().replace(is_invisible, "");
    let composed = ComposingNormalizer::new_nfc().normalize(&visible);
    composed.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The same for email addresses. It is stored and looked up, so it can never change.
pub(crate) fn email_key(text: &str) -> String {
    let is_ignored = |c| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{fe00}'..='\u{fe0f}');
    text.to_lowercase().replace(is_ignored, "")
}

/// `name`, or the first of `name 2`, `name 3` and so on that is free.
pub(crate) fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem: String = name.chars().take(LONGEST_NAME - 4).collect();
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    std::iter::once(name.to_owned())
        .chain(numbered)
        .find(|name| !is_taken(&key(name)))
        .unwrap_or_default()
}

/// The start of any text, fit to store and show.
pub(crate) fn excerpt(text: &str, longest: usize) -> String {
    text.chars().take(longest).map(|c| if is_disruptive(c) { ' ' } else { c }).collect()
}

/// The same, with its line ends and tabs kept.
pub(crate) fn passage(text: &str, longest: usize) -> String {
    let kept = text.chars().filter(|&c| c == '\n' || c == '\t' || !is_disruptive(c));
    kept.take(longest).collect()
}

/// Such as `1 game` or `2 games`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What one case of an enum is called in JSON.
pub(crate) fn word(case: &impl serde::Serialize) -> String {
    match serde_json::to_value(case) {
        Ok(serde_json::Value::String(word)) => word,
        _ => String::new(),
    }
}
