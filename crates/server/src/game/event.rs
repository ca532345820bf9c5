use parlor_api::Autoplay;
use parlor_rules::{Reason, Seat};
use serde::{Deserialize, Serialize};

/// Something that happened in a game. These are stored as JSON: add variants, and change none.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// The mover's move, and the chance entries that follow it.
    Move(Vec<String>),
    /// The same, made by the house for a player.
    Automatic(Vec<String>),
    Forfeit {
        seat: Seat,
        reason: Reason,
        detail: String,
    },
    /// The player has left the whole match.
    Withdraw(Seat),
    Autoplay {
        seat: Seat,
        mode: Autoplay,
    },
    /// The mover lost their connection, and has a whole move's time from this instant.
    Hold(i64),
    /// The host has ended the match.
    CallOff,
}
