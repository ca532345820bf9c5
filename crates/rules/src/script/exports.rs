//! What a script says of itself.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use serde::de::DeserializeOwned;

use super::Script;
use super::error::{Result, ScriptError, plain};
use super::interpreter::Module;
use crate::Ruleset;

const LONGEST_NAME: usize = 32;
const LONGEST_TITLE: usize = 60;
const LONGEST_RULES: usize = 2000;
const SEATS: RangeInclusive<u8> = 1..=6;
/// What a record may hold.
const LONGEST_GAME: usize = 10_000;
const REQUIRED: [&str; 5] =
    ["start(seats)", "turn(state)", "legal(state)", "play(state, move)", "scores(state)"];
const OPTIONAL: [&str; 6] = ["view", "shown", "guess", "draw", "rules", "ratable"];

pub(crate) fn is_name(text: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    (1..=LONGEST_NAME).contains(&text.len())
        && text.chars().all(is_allowed)
        && !text.starts_with('-')
}

impl Module<'_, '_> {
    pub(super) fn read_exports(&self, source: &str, sha256: String) -> Result<Script> {
        let expected = format!(
            "up to {LONGEST_NAME} lower-case letters, digits and hyphens, such as \"kalah\""
        );
        let name: String = self.required("name", &expected, |name: &String| is_name(name))?;
        if name == Ruleset::Script.name() || name.parse::<Ruleset>().is_ok() {
            return Err(name_is_taken(&name));
        }
        let is_title =
            |title: &String| !title.trim().is_empty() && title.chars().count() <= LONGEST_TITLE;
        let title = self.required(
            "title",
            &format!("a text of up to {LONGEST_TITLE} characters"),
            is_title,
        )?;
        let are_seats = |&[fewest, most]: &[u8; 2]| {
            fewest <= most && SEATS.contains(&fewest) && SEATS.contains(&most)
        };
        let [fewest, most] = self.required("seats", "[fewest, most], within 1 to 6", are_seats)?;
        let expected = format!("the most entries in a game, from 1 to {LONGEST_GAME}");
        let longest =
            self.required("longest", &expected, |longest| (1..=LONGEST_GAME).contains(longest))?;
        for signature in REQUIRED {
            let name = signature.split('(').next().unwrap_or_default();
            if !self.has_function(name)? {
                return Err(missing(
                    name,
                    &format!("a function: export function {signature} {{ … }}"),
                ));
            }
        }
        self.refuse_slips()?;
        let expected =
            format!("a text of up to {LONGEST_RULES} characters, or a list of its lines");
        let rules = self.optional("rules", &expected, |rules: &Lines| {
            rules.text().chars().count() <= LONGEST_RULES
        })?;
        Ok(Script {
            name,
            title: plain(title.trim(), LONGEST_TITLE),
            seats: [fewest, most],
            longest,
            rules: rules.map(|rules| rules.text()),
            is_ratable: self.optional("ratable", "true or false", |_| true)?.unwrap_or(true),
            is_hidden: self.has_function("view")?,
            has_shown: self.has_function("shown")?,
            has_draw: self.has_function("draw")?,
            has_guess: self.has_function("guess")?,
            source: source.to_owned(),
            sha256,
            habits: OnceLock::new(),
        })
    }

    /// Nothing else would tell of an optional export that is misspelt, and without `view` all hands are open.
    fn refuse_slips(&self) -> Result<()> {
        let written = self.export_names();
        let has = |name: &str| written.iter().any(|it| it == name);
        for meant in OPTIONAL.into_iter().filter(|name| !has(name)) {
            let is_near = |name: &&String| strsim::osa_distance(&name.to_lowercase(), meant) <= 1;
            if let Some(slip) = written.iter().find(is_near) {
                return Err(self.blame(slip, format_args!("is exported; did you mean `{meant}`?")));
            }
        }
        match ["shown", "guess"].into_iter().find(|name| has(name) && !has("view")) {
            Some(name) => {
                Err(self.blame(name, "needs the export `view`, without which nothing is hidden"))
            }
            None => Ok(()),
        }
    }

    fn has_function(&self, name: &str) -> Result<bool> {
        match self.export(name)? {
            value if value.is_undefined() || value.is_function() => Ok(value.is_function()),
            value => Err(self.blame(
                name,
                format_args!("is {}, and should be a function", self.describe(&value)),
            )),
        }
    }

    fn required<T: DeserializeOwned>(
        &self,
        name: &str,
        expected: &str,
        is_sound: impl Fn(&T) -> bool,
    ) -> Result<T> {
        self.optional(name, expected, is_sound)?.ok_or_else(|| missing(name, expected))
    }

    fn optional<T: DeserializeOwned>(
        &self,
        name: &str,
        expected: &str,
        is_sound: impl Fn(&T) -> bool,
    ) -> Result<Option<T>> {
        let value = self.export(name)?;
        if value.is_undefined() {
            return Ok(None);
        }
        let json = self.stringify(name, &value, 8 * LONGEST_RULES).unwrap_or_default();
        match serde_json::from_str(&json).ok().filter(is_sound) {
            None => Err(self.blame(
                name,
                format_args!("is {}, and should be {expected}", self.describe(&value)),
            )),
            sound => Ok(sound),
        }
    }
}

#[derive(serde::Deserialize)]
#[serde(untagged)]
enum Lines {
    Text(String),
    List(Vec<String>),
}

impl Lines {
    fn text(&self) -> String {
        let lines = match self {
            Lines::Text(text) => text.trim().lines().collect(),
            Lines::List(lines) => lines.iter().map(String::as_str).collect::<Vec<_>>(),
        };
        lines.iter().map(|line| plain(line.trim(), usize::MAX)).collect::<Vec<_>>().join("\n")
    }
}

fn missing(name: &str, expected: &str) -> ScriptError {
    ScriptError::new(None, format_args!("the export `{name}` is missing; it should be {expected}"))
}

pub(super) fn name_is_taken(name: &str) -> ScriptError {
    ScriptError::new(None, format_args!("the name {name:?} is one of Parlor's own; choose another"))
}
