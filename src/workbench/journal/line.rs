//! One line of the file: a record, and what a run adds so that it can be resumed from the file alone.

use std::fmt;

use parlor_arena::{Conditions, Forfeit, Log, PlayedGame, TimeControl};
use parlor_rules::{Record, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Line {
    #[serde(flatten)]
    pub(crate) record: Record,
    #[serde(flatten)]
    pub(crate) tags: Tags,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tags {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) r#match: Option<Tag>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tournament: Option<Tag>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tag {
    /// Within its match, from 1.
    pub(crate) game: u64,
    /// Text, since tools that hold numbers as floats would round it.
    pub(crate) seed: String,
    #[serde(flatten)]
    pub(crate) settings: Settings,
    /// The plies whose time includes a program's start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) startups: Vec<usize>,
    /// By side.
    #[serde(default)]
    pub(crate) players: Vec<Identity>,
    /// How often these players had met before in their tournament.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) rematch: u64,
    #[serde(default)]
    pub(crate) elapsed_ms: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) forfeits: Vec<Forfeit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) logs: Vec<Log>,
}

/// What games must share to be counted together.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    opening_plies: u8,
    /// 0 with a total clock.
    move_time_ms: u64,
    /// The time for the game, and the increment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock_ms: Option<[u64; 2]>,
    /// The hash of the openings that a file listed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    openings: Option<String>,
    /// In bytes, if there was a sandbox.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    memory: Option<u64>,
}

/// One version of one player.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// Stays the same when a roster or a namesake changes the name that is shown.
    pub(crate) key: String,
    pub(crate) hash: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) odds: Option<f64>,
    /// From its trial, which then need not be repeated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) style: Option<String>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Tag {
    pub(crate) fn new(
        game: &PlayedGame,
        seed: u64,
        settings: &Settings,
        players: Vec<Identity>,
    ) -> Tag {
        Tag {
            game: game.index + 1,
            seed: seed.to_string(),
            settings: settings.clone(),
            startups: game.startups.clone(),
            players,
            rematch: 0,
            elapsed_ms: game.elapsed.as_millis() as u64,
            forfeits: game.forfeits.clone(),
            logs: Vec::new(),
        }
    }

    pub(crate) fn recall(&self, record: Record) -> Option<PlayedGame> {
        PlayedGame::recall(
            self.game.checked_sub(1)?,
            record,
            self.startups.clone(),
            self.forfeits.clone(),
        )
    }
}

impl Settings {
    pub(crate) fn new(conditions: &Conditions, memory: Option<u64>) -> Settings {
        let ms = |time: std::time::Duration| time.as_millis() as u64;
        let (move_time_ms, clock_ms) = match conditions.time {
            TimeControl::PerMove(time) => (ms(time), None),
            TimeControl::Total { base, increment } => (0, Some([ms(base), ms(increment)])),
        };
        let openings = &conditions.openings;
        Settings {
            opening_plies: openings.random_plies(),
            move_time_ms,
            clock_ms,
            openings: openings.hash(),
            memory,
        }
    }
}

/// As the options that give them.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.clock_ms {
            Some([base, increment]) => write!(f, "--clock {base}ms+{increment}ms")?,
            None => write!(f, "--move-time {}ms", self.move_time_ms)?,
        }
        match self.memory {
            Some(memory) => write!(f, ", a sandbox of --memory {}MiB", memory >> 20)?,
            None => write!(f, ", no sandbox")?,
        }
        match self.openings {
            Some(_) => write!(f, " and a file of --openings as it was then"),
            None => write!(f, " and --opening-plies {}", self.opening_plies),
        }
    }
}

/// What a file's games are of, for someone who has asked for `wanted`.
pub(crate) fn describe_rules(found: Rules, wanted: Rules) -> String {
    if found != wanted && found.name() == wanted.name() {
        format!("another version of {found}")
    } else {
        found.to_string()
    }
}
