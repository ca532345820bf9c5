use parlor_engine::Analysis;
use parlor_rules::{GameResult, Record, Ruleset, Seat, State};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct FramesWanted {
    pub ruleset: Ruleset,
    /// By default the ruleset's fewest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 6)]
    pub seats: Option<u8>,
    pub moves: Vec<String>,
    /// The first ply wanted.
    #[serde(default)]
    pub from: usize,
    /// If chance is next after these moves, `/positions` draws its entry and adds it to them.
    #[serde(default)]
    pub roll: bool,
}

impl FramesWanted {
    pub fn new(ruleset: Ruleset, moves: Vec<String>) -> Self {
        Self { ruleset, seats: None, moves, from: 0, roll: false }
    }
}

/// The positions that a list of moves passes through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Frames {
    /// The moves in canonical form.
    pub moves: Vec<String>,
    /// One for each ply from `from` up to and with the length of `moves`.
    pub frames: Vec<Frame>,
}

/// The position after the first `ply` moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Frame {
    pub ply: usize,
    #[schema(required)]
    pub turn: Option<Seat>,
    pub legal: Vec<String>,
    pub state: State,
    #[schema(required)]
    pub result: Option<GameResult>,
}

/// What an uploaded file held. Nothing of it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Upload {
    pub records: Vec<Record>,
    pub problems: Vec<UploadProblem>,
}

/// A damaged game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct UploadProblem {
    pub line: usize,
    pub message: String,
}

/// As much of an analysis as is ready. Ask again until it is `complete`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AnalysisProgress {
    pub complete: bool,
    /// The positions that the whole analysis has outlooks for.
    pub positions: usize,
    #[serde(flatten)]
    pub analysis: Analysis,
}
