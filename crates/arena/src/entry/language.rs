//! The languages that need no `bot.toml`.

use super::member::extension;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Language {
    Python,
    JavaScript,
    Java,
    C,
    Cpp,
    Rust,
    Shell,
}

impl Language {
    /// Each, with the programs that build and run it.
    pub(crate) const TOOLS: [(Language, &[&str]); 7] = [
        (Language::Python, &["python3"]),
        (Language::JavaScript, &["node"]),
        (Language::Java, &["javac", "java"]),
        (Language::C, &["cc"]),
        (Language::Cpp, &["c++"]),
        (Language::Rust, &["rustc", "cc"]),
        (Language::Shell, &["bash"]),
    ];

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

impl From<Language> for parlor_api::Language {
    fn from(language: Language) -> parlor_api::Language {
        match language {
            Language::Python => Self::Python,
            Language::JavaScript => Self::Javascript,
            Language::Java => Self::Java,
            Language::C => Self::C,
            Language::Cpp => Self::Cpp,
            Language::Rust => Self::Rust,
            Language::Shell => Self::Shell,
        }
    }
}
