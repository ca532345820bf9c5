use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use parlor_arena::Starter;

use crate::games::file::{display, shell_word};
use crate::games::{print, usage};

/// Write a short working bot to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor new-bot --lang python
  parlor new-bot --lang python --search
  parlor new-bot --lang rust --ruleset yahtzee my-bot")]
pub(crate) struct NewBot {
    /// The programming language
    #[arg(long, ignore_case = true)]
    lang: Language,
    /// Write a Python bot that looks ahead, with the module parlor_games from Parlor's wheel
    #[arg(long)]
    search: bool,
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

impl Language {
    fn starter(self) -> Option<Starter> {
        Starter::of(match self {
            Self::Python => parlor_api::Language::Python,
            Self::Javascript => parlor_api::Language::Javascript,
            Self::Rust => parlor_api::Language::Rust,
            Self::Cpp => parlor_api::Language::Cpp,
            Self::Java => parlor_api::Language::Java,
        })
    }
}

impl NewBot {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let starter = match (self.lang, self.search) {
            (Language::Python, true) => Starter::SEARCHING,
            (_, true) => return Err(usage("the searching bot is in Python; use --lang python")),
            (_, false) => self.lang.starter().context("there is no starter in that language")?,
        };
        let Starter { file, source, build, .. } = starter;
        let folder = self.folder.clone().unwrap_or_default();
        let path = folder.join(file);
        let name = display(&path);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder of {name}"))?;
        match File::create_new(&path).and_then(|mut file| file.write_all(source.as_bytes())) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!(
                    "{name} exists and is left as it is; add another folder's name to the command, such as my-bot"
                )
            }
            written => written.with_context(|| format!("cannot write {name}"))?,
        }
        // It uses its time, so the usual hundred games would take minutes.
        let fewer_games = if self.search { " --games 10" } else { "" };
        let steps = [
            self.folder.map(|folder| format!("cd {}", shell_word(&display(&folder)))),
            build.map(String::from),
            Some(format!(
                "parlor match {} \"{}\" house:easy{fewer_games}",
                self.ruleset,
                starter.run()
            )),
        ];
        let steps: String = steps.into_iter().flatten().map(|step| format!("  {step}\n")).collect();
        Ok(print(format_args!("Wrote {name}. Play its first match:\n\n{steps}"))?)
    }
}
