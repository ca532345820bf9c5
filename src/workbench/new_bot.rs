use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};

use crate::games::file::{display, shell_word};
use crate::games::print;

/// Write a short working bot to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor new-bot --lang python
  parlor new-bot --lang rust --ruleset yahtzee my-bot")]
pub(crate) struct NewBot {
    /// The programming language
    #[arg(long, ignore_case = true)]
    lang: Language,
    /// The ruleset in the suggested match; the bot itself plays them all
    #[arg(long, default_value = "uttt", value_parser = ruleset)]
    ruleset: String,
    /// Where to write it; made if need be [default: here]
    folder: Option<PathBuf>,
}

/// As it is to be written in a command.
fn ruleset(text: &str) -> Result<String, String> {
    let rules = crate::games::rules(text)?;
    Ok(if crate::games::is_a_script_file(text) { shell_word(text) } else { rules.to_string() })
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    #[value(alias = "py")]
    Python,
    #[value(alias = "js", alias = "node")]
    Javascript,
    Rust,
    #[value(alias = "c++")]
    Cpp,
    Java,
}

struct Starter {
    file: &'static str,
    source: &'static str,
    build: Option<&'static str>,
    run: &'static str,
}

impl Language {
    fn starter(self) -> Starter {
        macro_rules! starter {
            ($file:literal, $build:expr, $run:expr) => {{
                let source = include_str!(concat!("../../starters/", $file));
                Starter { file: $file, source, build: $build, run: $run }
            }};
        }
        match self {
            Self::Python if cfg!(windows) => starter!("bot.py", None, "python bot.py"),
            Self::Python => starter!("bot.py", None, "python3 bot.py"),
            Self::Javascript => starter!("bot.js", None, "node bot.js"),
            Self::Rust => starter!("bot.rs", Some("rustc -O bot.rs"), "./bot"),
            Self::Cpp => starter!("bot.cpp", Some("c++ -O2 -o bot bot.cpp"), "./bot"),
            Self::Java => starter!("Bot.java", None, "java Bot.java"),
        }
    }
}

impl NewBot {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let Starter { file, source, build, run } = self.lang.starter();
        let folder = self.folder.clone().unwrap_or_default();
        let path = folder.join(file);
        let name = display(&path);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder of {name}"))?;
        match File::create_new(&path).and_then(|mut file| file.write_all(source.as_bytes())) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{name} exists and is left as it is; name another folder")
            }
            written => written.with_context(|| format!("cannot write {name}"))?,
        }
        let steps = [
            self.folder.map(|folder| format!("cd {}", shell_word(&display(&folder)))),
            build.map(String::from),
            Some(format!("parlor match {} \"{run}\" house:easy", self.ruleset)),
        ];
        let steps: String = steps.into_iter().flatten().map(|step| format!("  {step}\n")).collect();
        Ok(print(format_args!("Wrote {name}. Play its first match:\n\n{steps}"))?)
    }
}
