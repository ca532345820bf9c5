//! Names that would pass for a site's staff or for the house.
//!
//! Whole words are compared, so that "Badminton" and "Stafford" are free, and as they look, so that
//! "Аdmin" with a Cyrillic letter and "ADM1N" are not.

use icu_normalizer::DecomposingNormalizer;
use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, GraphemeExtend};
use unicode_security::skeleton;

/// No name may have one of these as a word.
const TITLES: [&str; 11] = [
    "admin",
    "admins",
    "administrator",
    "administrators",
    "sysadmin",
    "moderator",
    "moderators",
    "staff",
    "organiser",
    "organizer",
    "official",
];
/// These are innocent within a longer name.
const WHOLE_NAMES: [&str; 6] = ["mod", "operator", "parlor", "support", "system", "deleted player"];
const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

/// A name as it looks.
struct Look {
    words: Vec<String>,
    /// Without what stood between the words.
    whole: String,
}

impl Look {
    fn of(name: &str) -> Look {
        let mut plain = DecomposingNormalizer::new_nfkd().normalize(name).into_owned();
        plain.retain(|c| !is_decoration(c));
        let words = words(&plain).into_iter().map(|word| fold(without_a_number(word))).collect();
        Look { words, whole: fold(&plain) }
    }

    fn has_word(&self, word: &str) -> bool {
        self.words.contains(&fold(word))
    }

    fn is(&self, name: &str) -> bool {
        !self.whole.is_empty() && self.whole == Look::of(name).whole
    }
}

/// Accents, and what cannot be seen.
fn is_decoration(c: char) -> bool {
    CodePointSetData::new::<GraphemeExtend>().contains(c)
        || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

fn without_a_number(text: &str) -> &str {
    text.trim_end_matches(|c: char| c.is_ascii_digit())
}

fn is_part_of_a_word(c: char) -> bool {
    c.is_alphanumeric() || "@$".contains(c)
}

/// "SiteAdmin" is one word, and also two.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for word in name.split(|c| !is_part_of_a_word(c)) {
        words.push(word);
        let mut start = 0;
        for ((index, c), before) in word.char_indices().skip(1).zip(word.chars()) {
            if c.is_uppercase() && !before.is_uppercase() {
                words.push(&word[start..index]);
                start = index;
            }
        }
        words.push(&word[start..]);
    }
    words
}

/// One spelling for all that look alike: Unicode's confusables, and digits in place of letters.
fn fold(text: &str) -> String {
    let letters = text.replace(|c| !is_part_of_a_word(c), "");
    // Capitals and small letters have different likenesses.
    let small = skeleton(&letters).collect::<String>().to_lowercase();
    let unleet = |c| match c {
        'i' => 'l',
        '4' | '@' => 'a',
        '3' => 'e',
        '5' | '$' => 's',
        '7' => 't',
        other => other,
    };
    skeleton(&small).map(unleet).collect()
}

pub(super) fn poses_as_the_house(name: &str) -> bool {
    let look = Look::of(without_a_number(name));
    let is_spelt_out =
        |end: &str| look.is(&format!("house{end}")) || look.is(&format!("thehouse{end}"));
    let has_a_level = LEVELS.iter().any(|level| look.has_word(level));
    look.has_word("house") && has_a_level
        || ["", "bot", "player"].into_iter().chain(LEVELS).any(is_spelt_out)
}

/// `reserved` are the names of the site and of its staff.
pub(super) fn poses_as_staff(name: &str, reserved: &[String]) -> bool {
    let look = Look::of(name);
    let mut names = WHOLE_NAMES.into_iter().chain(reserved.iter().map(String::as_str));
    TITLES.iter().any(|title| look.has_word(title) || look.is(title)) || names.any(|it| look.is(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn poses(name: &str) -> bool {
        poses_as_the_house(name) || poses_as_staff(name, &["Ms Okafor".into(), String::new()])
    }

    #[test]
    fn disguises_are_seen_through() {
        for name in [
            "admin",
            "ADMIN",
            "Admin2",
            "ADM1N",
            "4dmin",
            "@dmin",
            "a d m i n",
            "a.d.m.i.n",
            "\u{410}dmin",
            "ａｄｍｉｎ",
            "𝐀𝐝𝐦𝐢𝐧",
            "ádmìn",
            "ad\u{200b}min",
            "adrnin",
            "SiteAdmin",
            "Ann (moderator)",
            "[STAFF] Bo",
            "the_administrator",
            "Parlor",
            "Mod",
            "Deleted player",
            "ms. okafor",
            "Ms 0kafor",
            "House 2",
            "House (hard)",
            "House (hard) 2",
            "house:easy",
            "house-medium",
            "H0USE",
            "The House",
            "Hard House v2",
            "\u{41d}ouse (hard)",
            "househard",
        ] {
            assert!(poses(name), "{name}");
        }
    }

    #[test]
    fn ordinary_names_are_free() {
        for name in [
            "Ann",
            "Badminton",
            "Stafford",
            "Falstaff",
            "Warehouse",
            "Dr House",
            "Amy Winehouse",
            "Hardy",
            "Modric",
            "Depeche Mod",
            "Ms Okafor 2",
            "Parlor fan",
            "Vladmir",
            "名前",
            "42",
            "🙂",
            "Die Hard",
        ] {
            assert!(!poses(name), "{name}");
        }
    }
}
