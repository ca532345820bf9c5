//! Players as they are written on the command line.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use parlor_engine::Level;
use parlor_rules::Ruleset;

use crate::{Protocol, printable};

/// `house:LEVEL`, or a command with an optional protocol prefix.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerSpec {
    text: String,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    House(Level),
    Program(Protocol, CommandLine),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CommandLine {
    pub(crate) program: String,
    pub(crate) arguments: Vec<String>,
}

/// Why a text is no player, or why the player cannot play a ruleset.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpecError {
    /// The command has no words.
    #[error("the command is empty; give one such as \"python3 bot.py\", or house:random")]
    Empty,
    /// The command cannot be split into words.
    #[error("the command has a quote that is never closed, or ends in a backslash")]
    Quoting,
    /// This text, after `house:`, names no level.
    #[error(
        "there is no house player {0:?}; choose house:random, house:easy, house:medium or house:hard"
    )]
    Level(String),
    /// This text names no protocol.
    #[error("there is no protocol {0:?}; choose parlor, socialgorithm or codingame")]
    Protocol(String),
    /// The protocol cannot carry the ruleset.
    #[error(
        "the {protocol} protocol carries only the uttt and tictactoe rulesets; \
         {ruleset} needs Parlor's protocol"
    )]
    Ruleset {
        /// What the player speaks.
        protocol: Protocol,
        /// What it was asked to play.
        ruleset: Ruleset,
    },
}

impl PlayerSpec {
    /// The level of a house player.
    pub fn level(&self) -> Option<Level> {
        match self.kind {
            Kind::House(level) => Some(level),
            Kind::Program(..) => None,
        }
    }

    /// The protocol of a program.
    pub fn protocol(&self) -> Option<Protocol> {
        match self.kind {
            Kind::House(_) => None,
            Kind::Program(protocol, _) => Some(protocol),
        }
    }

    /// The words of a program's command.
    pub fn words(&self) -> Option<Vec<String>> {
        let Kind::Program(_, command) = &self.kind else { return None };
        Some(std::iter::once(&command.program).chain(&command.arguments).cloned().collect())
    }

    /// A nickname: `bot` for `python3 bots/bot.py --fast`.
    pub fn short_name(&self) -> String {
        match &self.kind {
            Kind::House(level) => format!("house-{level}"),
            Kind::Program(_, command) => {
                let is_script = |word: &&String| {
                    let extension = Path::new(word).extension().and_then(|text| text.to_str());
                    !word.starts_with('-')
                        && extension.is_some_and(|text| text.starts_with(char::is_alphabetic))
                };
                let file = command.arguments.iter().find(is_script).unwrap_or(&command.program);
                printable(Path::new(file).file_stem().and_then(|s| s.to_str()).unwrap_or("bot"))
            }
        }
    }

    /// Fails if the player's protocol has no way to write this ruleset's moves.
    pub fn check(&self, ruleset: Ruleset) -> Result<(), SpecError> {
        self.protocol().map_or(Ok(()), |protocol| protocol.check(ruleset))
    }

    /// Whether the player can take over a game whose first moves were not its own.
    pub fn takes_openings(&self) -> bool {
        self.protocol().is_none_or(|protocol| protocol == Protocol::Parlor)
    }

    /// A note for the user when the player was probably written for other rules.
    pub fn advice(&self, ruleset: Ruleset) -> Option<&'static str> {
        (self.protocol() == Some(Protocol::Codingame) && ruleset == Ruleset::Uttt).then_some(
            "on CodinGame a game with no line goes to the player with more boards; \
             that ruleset is uttt-count",
        )
    }
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let text = text.trim();
        let (prefix, rest) = text.split_once(':').unwrap_or_default();
        let kind = if prefix.eq_ignore_ascii_case("house") {
            let level = rest.trim().to_ascii_lowercase().parse();
            Kind::House(level.map_err(|_| SpecError::Level(rest.to_owned()))?)
        } else if let Ok(protocol) = prefix.parse() {
            Kind::Program(protocol, split(rest)?)
        } else {
            Kind::Program(Protocol::Parlor, split(text)?)
        };
        Ok(Self { text: text.to_owned(), kind })
    }
}

fn split(command: &str) -> Result<CommandLine, SpecError> {
    // On Windows a backslash separates folders and escapes nothing.
    let command = if cfg!(windows) { command.replace('\\', r"\\") } else { command.to_owned() };
    let mut words = shlex::split(&command).ok_or(SpecError::Quoting)?.into_iter();
    let program = words.next().filter(|word| !word.is_empty()).ok_or(SpecError::Empty)?;
    Ok(CommandLine { program, arguments: words.collect() })
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.text).replace('\n', " "))
    }
}

/// The names in order, with ` #2`, ` #3` and so on after each repeat.
pub fn unique_names(names: impl IntoIterator<Item = impl fmt::Display>) -> Vec<String> {
    let mut taken = HashSet::new();
    let make_unique = |name: String| {
        let mut unique = name.clone();
        let mut number = 1;
        while !taken.insert(unique.clone()) {
            number += 1;
            unique = format!("{name} #{number}");
        }
        unique
    };
    names.into_iter().map(|name| name.to_string()).map(make_unique).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spec(text: &str) -> PlayerSpec {
        text.parse().unwrap()
    }

    #[test]
    fn a_command_is_split_as_a_shell_would_and_nothing_is_expanded() {
        let arguments = ["my bot.js", "a:b", "$HOME", ";"].map(String::from).to_vec();
        let command = CommandLine { program: "node".into(), arguments };
        assert_eq!(
            spec("Socialgorithm: node 'my bot.js'  \"a:b\" $HOME ;").kind,
            Kind::Program(Protocol::Socialgorithm, command)
        );
        assert_eq!(spec("./bot --at a:b").protocol(), Some(Protocol::Parlor));
        assert_eq!(spec("HOUSE:Hard").level(), Some(Level::Hard));
    }

    #[test]
    fn mistakes_are_named() {
        let error = |text: &str| text.parse::<PlayerSpec>().unwrap_err();
        assert!(matches!(error("codingame: "), SpecError::Empty));
        assert!(matches!(error("python3 'bot.py"), SpecError::Quoting));
        assert!(matches!(error("house:best"), SpecError::Level(_)));
        assert!(spec("codingame:./bot").check(Ruleset::Yahtzee).is_err());
    }

    #[test]
    fn short_names_come_from_the_script_or_the_program() {
        assert_eq!(spec("python3 -u bots/ada.py --c 0.5").short_name(), "ada");
        assert_eq!(spec("codingame:./build/bob --c 0.5").short_name(), "bob");
        assert_eq!(spec("house:easy").short_name(), "house-easy");
    }

    #[test]
    fn repeated_names_are_numbered() {
        assert_eq!(unique_names(["a", "a #2", "a", "b"]), ["a", "a #2", "a #3", "b"]);
    }

    proptest::proptest! {
        #[test]
        fn no_text_panics(text in "(house:|codingame:)?[ a-z:'\"\\\\#./é\x1b]{0,20}") {
            if let Ok(spec) = text.parse::<PlayerSpec>() {
                assert!(!format!("{spec}{}", spec.short_name()).contains('\x1b'));
            }
        }
    }
}
