//! The entries of a game's log.

use parlor_api::{Autoplay, Ending, Leaving, PlayerId};
use parlor_rules::{Reason, Seat};
use serde::{Deserialize, Serialize};

use crate::store::documents;
use crate::time::Timestamp;

/// Something that happened in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// The mover's move, and the chance entries that follow it.
    Move(Vec<String>),
    /// The same on a total clock, with what the mover has left after it.
    TimedMove {
        entries: Vec<String>,
        left_ms: u64,
    },
    /// A move made by the house for a player.
    Automatic(Vec<String>),
    Forfeit {
        seat: Seat,
        reason: Reason,
        detail: String,
    },
    /// The same, but whoever is left has not moved yet, and wins only by doing so.
    ForfeitPendingAnswer {
        seat: Seat,
        reason: Reason,
        detail: String,
    },
    /// The player is out of the whole match.
    Leave {
        seat: Seat,
        leaving: Leaving,
    },
    /// So are all, at once.
    AllLeave(Leaving),
    /// `Leave`, as it was stored before the way of leaving was.
    Withdraw(Seat),
    /// The same person goes on under another id.
    Handover {
        side: usize,
        to: PlayerId,
    },
    Autoplay {
        seat: Seat,
        mode: Autoplay,
    },
    /// The mover lost their connection, and has a whole move's time from this instant.
    Hold(Timestamp),
    /// The host has ended the match.
    CallOff,
    /// A player has ended it, with no winner.
    Abort {
        seat: Seat,
        ending: Ending,
    },
    /// This seat takes the win from the mover, who has gone.
    Claim(Seat),
    OfferDraw(Seat),
    /// The offer is turned down, or taken back.
    DropDrawOffer,
    AcceptDraw(Seat),
    /// The game goes back to the position after so many entries.
    Undo(usize),
    /// The script failed on the mover's move, as this says. The game ends before that move.
    Broken(String),
    /// The last of the entries by which chance ended a game before anyone moved.
    Chance(String),
}

documents! {
    Event: [
        r#"{"move":["1,1"]}"#,
        r#"{"automatic":["roll 1","dice 1,2,3,4,5"]}"#,
        r#"{"forfeit":{"seat":0,"reason":"resign","detail":""}}"#,
        r#"{"withdraw":1}"#,
        r#"{"autoplay":{"seat":0,"mode":"turn"}}"#,
        r#"{"hold":1798177213115}"#,
        r#""call_off""#,
    ];
}
