//! Rulesets written in JavaScript, and run in a bounded interpreter.

mod calls;
mod check;
mod entry;
mod error;
mod exports;
mod game;
mod interpreter;
mod knowledge;
mod meter;
mod picture;
mod picture_reading;
mod playout;
mod pool;
mod position;
mod strict_json;
mod survey;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock, PoisonError, RwLock};

pub use entry::ScriptMove;
pub use error::ScriptError;
pub(crate) use exports::is_name;
pub use game::ScriptGame;
use interpreter::Interpreter;
pub use knowledge::Knowledge;
pub use picture::{Cell, Color, Part, Picture, Shape};
pub(crate) use position::ScriptPosition;
use sha2::{Digest, Sha256};
pub use survey::Survey;

const BUNDLED_SOURCES: [&str; 4] = [
    include_str!("../../scripts/connect-four.js"),
    include_str!("../../scripts/reversi.js"),
    include_str!("../../scripts/prisoners-dilemma.js"),
    include_str!("../../scripts/liars-dice.js"),
];

static BUNDLED: LazyLock<Vec<&'static Script>> =
    LazyLock::new(|| BUNDLED_SOURCES.into_iter().flat_map(Script::load).collect());

/// In the order of loading.
static LOADED: RwLock<Vec<&'static Script>> = RwLock::new(Vec::new());

/// One version of a ruleset in JavaScript. Once loaded, it lasts as long as the program.
///
/// ```
/// use parlor_rules::{Position, Script};
///
/// let script = Script::load(r#"
///     export const name = "nim", title = "Nim", seats = [2, 2], longest = 5;
///     export const start = () => ({ left: 5, mover: 0 });
///     export const turn = ({ left, mover }) => (left > 0 ? mover : null);
///     export const legal = ({ left }) => ["1", "2"].slice(0, left);
///     export const play = ({ left, mover }, move) => ({ left: left - move, mover: 1 - mover });
///     export const scores = ({ mover }) => [mover, 1 - mover];
/// "#)?;
/// let position = Position::after(script.into(), 2, ["2", "2", "1"])?;
/// assert_eq!(position.result().map(|result| result.ranks), Some(vec![1, 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Script {
    source: String,
    sha256: String,
    name: String,
    title: String,
    seats: [u8; 2],
    longest: usize,
    rules: Option<String>,
    is_ratable: bool,
    is_hidden: bool,
    has_shown: bool,
    has_draw: bool,
    has_guess: bool,
    habits: OnceLock<playout::Habits>,
}

impl Script {
    /// The most bytes of a script.
    pub const LARGEST: usize = 256 * 1024;

    /// Reads a script's exports. It plays no game; [`Script::check`] does.
    pub fn load(source: &str) -> Result<&'static Script, ScriptError> {
        if source.len() > Script::LARGEST {
            return Err(ScriptError::new(
                None,
                format_args!("it is over {} KiB", Script::LARGEST / 1024),
            ));
        }
        let sha256: String =
            Sha256::digest(source).iter().map(|byte| format!("{byte:02x}")).collect();
        if let Some(known) = latest_loaded(|script| script.sha256 == sha256) {
            return Ok(known);
        }
        let read = || Interpreter::new(source)?.enter(|module| module.read_exports(source, sha256));
        let script: &Script = Box::leak(Box::new(pool::guarded(read)?));
        LOADED.write().unwrap_or_else(PoisonError::into_inner).push(script);
        Ok(script)
    }

    /// Those that come with Parlor, in the order in which to offer them.
    pub fn bundled() -> &'static [&'static Script] {
        &BUNDLED
    }

    /// Whether it is one of those.
    pub fn is_bundled(&self) -> bool {
        BUNDLED_SOURCES.contains(&self.source.as_str())
    }

    /// The version with this hash, if it is bundled or has been loaded.
    pub fn find(sha256: &str) -> Option<&'static Script> {
        LazyLock::force(&BUNDLED);
        latest_loaded(|script| script.sha256 == sha256)
    }

    /// The version of this name that was loaded last.
    pub fn find_named(name: &str) -> Option<&'static Script> {
        LazyLock::force(&BUNDLED);
        latest_loaded(|script| script.name == name)
    }

    /// For a server. From now on all work in an interpreter is handed to `guard`, which must do it,
    /// and may block. And each step of a [`Position`](crate::Position) gets a new interpreter, so
    /// that even a script that keeps variables of its own gives the same positions everywhere.
    pub fn isolate_all(guard: fn(&mut dyn FnMut())) {
        pool::GUARD.get_or_init(|| guard);
    }

    /// Its text.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Of its text, in hexadecimal.
    pub fn sha256(&self) -> &str {
        &self.sha256
    }

    /// Its name in commands, routes and records.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name for people.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How many may play one game.
    pub fn seats(&self) -> RangeInclusive<u8> {
        self.seats[0]..=self.seats[1]
    }

    /// A few lines on how it is played.
    pub fn rules(&self) -> Option<&str> {
        self.rules.as_deref()
    }

    /// Whether skill decides it.
    pub fn is_ratable(&self) -> bool {
        self.is_ratable
    }

    /// Whether a seat may know less than the whole state.
    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }
}

fn latest_loaded(is_wanted: impl Fn(&Script) -> bool) -> Option<&'static Script> {
    LOADED
        .read()
        .unwrap_or_else(PoisonError::into_inner)
        .iter()
        .copied()
        .rfind(|script| is_wanted(script))
}

impl PartialEq for Script {
    fn eq(&self, other: &Script) -> bool {
        self.sha256 == other.sha256
    }
}

impl Eq for Script {}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{:.12}", self.name, self.sha256)
    }
}
