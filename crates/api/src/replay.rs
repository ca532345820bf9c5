use parlor_engine::Analysis;
use parlor_rules::{GameResult, Record, Ruleset, Seat, State};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A list of moves to replay or analyse.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct FramesWanted {
    /// What is played.
    pub ruleset: Ruleset,
    /// By default the ruleset's fewest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 6)]
    pub seats: Option<u8>,
    /// Every move and chance entry from the start.
    pub moves: Vec<String>,
    /// The first ply wanted.
    #[serde(default)]
    pub from: usize,
    /// If chance is next after these moves, `/positions` draws its entry and adds it to them.
    #[serde(default)]
    pub roll: bool,
    /// `/analysis` does not grade this many first moves, which no player chose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_plies: Option<usize>,
}

impl FramesWanted {
    /// Asks for every ply, with the fewest seats.
    pub fn new(ruleset: Ruleset, moves: Vec<String>) -> Self {
        Self { ruleset, seats: None, moves, from: 0, roll: false, opening_plies: None }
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
    /// How many moves and chance entries lead here.
    pub ply: usize,
    /// The seat to move; null when the game is over or chance is next.
    #[schema(required)]
    pub turn: Option<Seat>,
    /// The moves open to that seat.
    pub legal: Vec<String>,
    /// The board.
    pub state: State,
    /// Null until the rules end the game.
    #[schema(required)]
    pub result: Option<GameResult>,
}

/// What an uploaded file held. Nothing of it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Upload {
    /// The sound games.
    pub records: Vec<Record>,
    /// The games that could not be read.
    pub problems: Vec<UploadProblem>,
}

/// A damaged game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct UploadProblem {
    /// Its line in the file, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub message: String,
}

/// As much of an analysis as is ready. Ask again until it is `complete`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AnalysisProgress {
    /// Whether every position has been analysed.
    pub complete: bool,
    /// The positions that the whole analysis has outlooks for.
    pub positions: usize,
    /// What is ready so far.
    #[serde(flatten)]
    pub analysis: Analysis,
}
