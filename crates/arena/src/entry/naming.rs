//! Who handed in a file or a folder, by the name that a course site gave it.

use std::sync::LazyLock;

use icu_normalizer::ComposingNormalizerBorrowed;
use regex_lite::Regex;

/// `FULL NAME_ID_assignsubmission_file`, then perhaps `_`, and in a flat download the file's own name.
static MOODLE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^(.+)_(\d+)_assignsubmission_([a-z]+)_?(.*)$").ok());
/// `surnamegiven_[LATE_]USERID_FILEID_original.py`.
static CANVAS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r"^([^\d_][^\d]*?|[^_]+)_((?i:late)_)?(\d+)_(\d+)_(.*[^\d_.-].*\..+|[^.]*[^\d.][^.]*)$",
    )
    .ok()
});
/// What Canvas, or a browser before it, adds to a file's name when it is handed in again.
static REPEAT: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^(.+?)(?:-\d{1,2}| ?\(\d{1,2}\))+(\.[^.]+)$").ok());

#[derive(Debug, PartialEq)]
pub(crate) struct Label {
    pub(crate) student: String,
    pub(crate) id: String,
    pub(crate) is_late: bool,
    /// The name that the student gave the file.
    pub(crate) original: String,
    /// Of two files with one name, the higher counts.
    pub(crate) version: u64,
    /// False for the text or the comments that Moodle puts beside the files.
    pub(crate) is_work: bool,
}

impl Label {
    pub(crate) fn of(name: &str, is_folder: bool) -> Option<Label> {
        Label::moodle(name).or_else(|| Label::canvas(name).filter(|_| !is_folder))
    }

    fn moodle(name: &str) -> Option<Label> {
        let parts = MOODLE.as_ref()?.captures(name)?;
        Some(Label {
            student: composed(parts[1].trim()),
            id: parts[2].to_owned(),
            is_late: false,
            original: if parts[4].is_empty() { "files" } else { &parts[4] }.to_owned(),
            version: 0,
            is_work: &parts[3] == "file",
        })
    }

    fn canvas(name: &str) -> Option<Label> {
        let parts = CANVAS.as_ref()?.captures(name)?;
        Some(Label {
            student: composed(&parts[1]),
            id: parts[3].to_owned(),
            is_late: parts.get(2).is_some(),
            original: REPEAT.as_ref()?.replace(&parts[5], "$1$2").into_owned(),
            version: parts[4].parse().unwrap_or(u64::MAX),
            is_work: true,
        })
    }
}

/// macOS writes a letter and its accent apart.
pub(crate) fn composed(name: &str) -> String {
    ComposingNormalizerBorrowed::new_nfc().normalize(name).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sites_names_are_taken_apart() {
        for (name, expected) in [
            ("Zoe\u{308} O'Neil_4711_assignsubmission_file_", "Zoë O'Neil|4711|false|files"),
            ("Ann Lee_7_assignsubmission_file_my_bot.py", "Ann Lee|7|false|my_bot.py"),
            ("leeann_LATE_101_5001_Bot-1.java", "leeann|101|true|Bot.java"),
            ("de_la_cruzana_101_5001_my_1_2_bot.py", "de_la_cruzana|101|false|my_1_2_bot.py"),
            ("ngbo_12_951_bot (1).py", "ngbo|12|false|bot.py"),
            ("student7_101_5001_bot.py", "student7|101|false|bot.py"),
        ] {
            let Label { student, id, is_late, original, .. } = Label::of(name, false).unwrap();
            assert_eq!(format!("{student}|{id}|{is_late}|{original}"), expected);
        }
        assert_eq!(Label::of("bot_2026_01_15.py", false), None);
    }
}
