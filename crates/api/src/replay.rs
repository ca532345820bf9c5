use parlor_engine::Analysis;
use parlor_rules::{
    GameResult, Picture, Record, Ruleset, ScriptRef, Seat, State, may_name_a_script,
};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

/// A list of moves to replay or analyse.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct FramesWanted {
    /// What is played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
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
    /// For whom the pictures of a hidden game are drawn; by default a watcher.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
}

may_name_a_script!(request FramesWanted);

impl FramesWanted {
    /// Asks for every ply, with the fewest seats.
    pub fn new(ruleset: Ruleset, moves: Vec<String>) -> Self {
        Self {
            ruleset,
            script: None,
            seat: None,
            seats: None,
            moves,
            from: 0,
            roll: false,
            opening_plies: None,
        }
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
    /// The board, with nothing hidden. A script's is any JSON value.
    #[serde(deserialize_with = "any_state")]
    pub state: State,
    /// Null until the rules end the game.
    #[schema(required)]
    pub result: Option<GameResult>,
    /// What a script draws.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
    /// For a script: each seat's score, once the rules have ended the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scores: Option<Vec<f64>>,
}

/// A frame does not name its ruleset, so whatever is no built-in board is a script's.
fn any_state<'de, D: Deserializer<'de>>(deserializer: D) -> Result<State, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    Ok(State::deserialize(&value).unwrap_or(State::Script(value)))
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
