//! The short working bots that authors begin with.

use parlor_api::Language;

/// A bot that plays any ruleset at random.
pub struct Starter {
    /// The name to save it under.
    pub file: &'static str,
    /// Its code.
    pub source: &'static str,
    /// The command that compiles it, if it needs one.
    pub build: Option<&'static str>,
    /// The command that runs it on this system.
    pub run: &'static str,
}

impl Starter {
    /// None for a language that has none.
    pub fn of(language: Language) -> Option<Starter> {
        macro_rules! starter {
            ($file:literal, $build:expr, $run:expr) => {{
                let source = include_str!(concat!("../../../starters/", $file));
                Some(Starter { file: $file, source, build: $build, run: $run })
            }};
        }
        match language {
            Language::Python if cfg!(windows) => starter!("bot.py", None, "python bot.py"),
            Language::Python => starter!("bot.py", None, "python3 bot.py"),
            Language::Javascript => starter!("bot.js", None, "node bot.js"),
            Language::Rust => starter!("bot.rs", Some("rustc -O bot.rs"), "./bot"),
            Language::Cpp => starter!("bot.cpp", Some("c++ -O2 -o bot bot.cpp"), "./bot"),
            Language::Java => starter!("Bot.java", None, "java Bot.java"),
            _ => None,
        }
    }
}
