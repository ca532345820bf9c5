//! The languages that need no `bot.toml`.

use super::member::extension;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Language {
    Python,
    JavaScript,
    Java,
    C,
    Cpp,
    Rust,
    Shell,
}

impl Language {
    pub(super) fn of(path: &str) -> Option<Language> {
        Some(match extension(path).as_str() {
            "py" => Language::Python,
            "js" | "mjs" | "cjs" => Language::JavaScript,
            "java" => Language::Java,
            "c" => Language::C,
            "cpp" | "cc" | "cxx" | "c++" => Language::Cpp,
            "rs" => Language::Rust,
            "sh" => Language::Shell,
            _ => return None,
        })
    }

    pub(super) fn is_compiled(self) -> bool {
        matches!(self, Language::Java | Language::C | Language::Cpp | Language::Rust)
    }
}

/// Whether its extension is that of a language which Parlor can build and run.
pub fn is_source_file(name: &str) -> bool {
    Language::of(name).is_some()
}
