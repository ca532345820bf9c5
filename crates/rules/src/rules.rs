//! Whatever can be played: a built-in ruleset, or one version of a script.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::{RulesError, Ruleset, Script, ScriptRef};

/// A [`Ruleset`] can be cast to a number, so it cannot hold a script. This can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Written in Rust.
    BuiltIn(Ruleset),
    /// Written in JavaScript.
    Script(&'static Script),
}

impl Rules {
    /// What the fields `ruleset` and `script` of a record or a message name together. A script that
    /// is named by its hash must be bundled or loaded, and one that is not must be bundled.
    pub fn resolve(ruleset: Ruleset, script: Option<&ScriptRef>) -> Result<Rules, RulesError> {
        if !ruleset.is_script() {
            return Ok(ruleset.into());
        }
        let name = script.map_or("", |script| &script.name);
        let Some(sha256) = script.and_then(|script| script.sha256.as_ref()) else {
            return name.parse();
        };
        let found = Script::find(sha256).filter(|found| found.name() == name);
        found.map(Rules::Script).ok_or_else(|| RulesError::MissingScript {
            name: name.to_owned(),
            sha256: sha256.clone(),
        })
    }

    /// [`Ruleset::Script`] for any script.
    pub fn ruleset(self) -> Ruleset {
        match self {
            Rules::BuiltIn(ruleset) => ruleset,
            Rules::Script(_) => Ruleset::Script,
        }
    }

    /// None for a built-in ruleset.
    pub fn script(self) -> Option<&'static Script> {
        match self {
            Rules::BuiltIn(_) => None,
            Rules::Script(script) => Some(script),
        }
    }

    /// What goes beside [`Rules::ruleset`] in a record or a message.
    pub fn script_ref(self) -> Option<ScriptRef> {
        self.script().map(ScriptRef::to)
    }

    /// Its name in commands, routes and records.
    pub fn name(self) -> &'static str {
        self.script().map_or(self.ruleset().name(), Script::name)
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        self.script().map_or(self.ruleset().title(), Script::title)
    }

    /// How many may play one game.
    pub fn seats(self) -> RangeInclusive<u8> {
        self.script().map_or(self.ruleset().seats(), Script::seats)
    }

    /// Whether its move list holds chance entries. Of a script, that is only as far as is known.
    pub fn has_chance(self) -> bool {
        self.script().map_or(self.ruleset().has_chance(), Script::has_chance)
    }

    /// Whether skill decides it, so that a rating would mean something.
    pub fn is_ratable(self) -> bool {
        self.script().map_or(self.ruleset().is_ratable(), Script::is_ratable)
    }

    /// Whether a seat may know less than the whole state.
    pub fn is_hidden(self) -> bool {
        self.script().is_some_and(Script::is_hidden)
    }

    /// Whether a game may begin with random moves, made for the players.
    pub fn takes_random_openings(self) -> bool {
        !self.is_hidden() && !self.has_chance()
    }

    /// How many random moves vary its games between bots, and leave them fair.
    pub fn usual_opening_plies(self) -> u8 {
        match self {
            Rules::BuiltIn(ruleset) => ruleset.usual_opening_plies(),
            Rules::Script(_) if self.takes_random_openings() && *self.seats().start() > 1 => 2,
            Rules::Script(_) => 0,
        }
    }
}

impl From<Ruleset> for Rules {
    fn from(ruleset: Ruleset) -> Rules {
        Rules::BuiltIn(ruleset)
    }
}

impl From<&'static Script> for Rules {
    fn from(script: &'static Script) -> Rules {
        Rules::Script(script)
    }
}

/// Reads the name of a built-in ruleset or of a bundled script.
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Rules, RulesError> {
        text.parse().map(Rules::BuiltIn).or_else(|unknown| {
            let found = Script::bundled()
                .iter()
                .find(|script| script.name().eq_ignore_ascii_case(text.trim()));
            found.map(|&script| script.into()).ok_or(unknown)
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// As its name.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
