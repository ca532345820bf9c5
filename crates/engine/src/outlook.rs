//! What one position promises each seat.

use parlor_rules::Position;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::experts::expert;

/// A position's worth with best play from there on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Outlook {
    /// For each seat: its expected final score in a game with points, and otherwise its winning
    /// chances from 0 to 1, a draw counting half.
    pub values: Vec<f64>,
    /// The values are proven or calculated, not estimated.
    pub exact: bool,
    /// A best move, if a seat is to move.
    #[schema(required)]
    pub best: Option<String>,
}

impl Outlook {
    /// Blocks for up to about 100 ms, or for a script some seconds. Of a hidden game it tells only what
    /// the mover could work out.
    pub fn of(position: &Position) -> Outlook {
        expert(position.ruleset()).outlook(position)
    }
}
