//! The short working bots that authors begin with.

use parlor_api::Language;

use crate::python;

const BUILD_CPP: &str = "c++ -std=c++17 -O2 -o bot bot.cpp";

/// A bot that plays any ruleset.
pub struct Starter {
    /// The name to save it under.
    pub file: &'static str,
    /// Its code.
    pub source: &'static str,
    /// The command that compiles it, if it needs one.
    pub build: Option<&'static str>,
    language: Language,
}

impl Starter {
    /// A Python bot that looks ahead, with the module `parlor_games`.
    pub const SEARCHING: Starter = Starter {
        file: "bot.py",
        source: include_str!("../../../starters/search.py"),
        build: None,
        language: Language::Python,
    };

    /// One that plays at random. None for a language that has none.
    pub fn of(language: Language) -> Option<Starter> {
        macro_rules! starter {
            ($file:literal, $build:expr) => {{
                let source = include_str!(concat!("../../../starters/", $file));
                Some(Starter { file: $file, source, build: $build, language })
            }};
        }
        match language {
            Language::Python => starter!("bot.py", None),
            Language::Javascript => starter!("bot.js", None),
            Language::Rust => starter!("bot.rs", Some("rustc -O bot.rs")),
            Language::Cpp => starter!("bot.cpp", Some(BUILD_CPP)),
            Language::Java => starter!("Bot.java", None),
            _ => None,
        }
    }

    /// The command that runs it on this machine.
    pub fn run(&self) -> String {
        let runner = match self.language {
            Language::Python => python::working_name(),
            Language::Javascript => "node",
            Language::Java => "java",
            _ => return "./bot".to_owned(),
        };
        format!("{runner} {}", self.file)
    }
}
