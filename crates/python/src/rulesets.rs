//! Finding a ruleset by its name or its file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use parlor_rules::{Position, Rules, Ruleset, Script};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::{ScriptError, raise};

/// The names of the rulesets that come with Parlor.
#[pyfunction]
pub(crate) fn rulesets() -> Vec<&'static str> {
    let built_in = Ruleset::ALL.iter().map(|ruleset| ruleset.name());
    built_in.chain(Script::bundled().iter().map(|script| script.name())).collect()
}

/// As on the command line, a path that ends in `.js` is a script.
pub(crate) fn find(ruleset: &Path) -> PyResult<Rules> {
    if !ruleset.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("js")) {
        let unknown =
            |cause| PyValueError::new_err(format!("{cause}, or give a script's .js file"));
        return ruleset.to_string_lossy().parse().map_err(unknown);
    }
    let name = ruleset.display();
    let mut source = String::new();
    File::open(ruleset)
        .and_then(|file| file.take(Script::LARGEST as u64 + 1).read_to_string(&mut source))
        .map_err(|cause| io::Error::new(cause.kind(), format!("cannot read {name}: {cause}")))?;
    load(&source, name)
}

pub(crate) fn load(source: &str, name: impl std::fmt::Display) -> PyResult<Rules> {
    let script = Script::load(source);
    script.map(Rules::Script).map_err(|cause| ScriptError::new_err(format!("{name}: {cause}")))
}

/// Two play, unless `seats` or the ruleset says otherwise.
pub(crate) fn start(rules: Rules, seats: Option<i64>) -> PyResult<Position> {
    let allowed = rules.seats();
    let seats = seats.unwrap_or(2.clamp(*allowed.start(), *allowed.end()).into());
    let seats = u8::try_from(seats)
        .map_err(|_| PyValueError::new_err(format!("no game is for {seats} players")))?;
    Position::start(rules, seats).map_err(|error| match allowed.contains(&seats) {
        true => raise(error),
        false => PyValueError::new_err(error.to_string()),
    })
}
