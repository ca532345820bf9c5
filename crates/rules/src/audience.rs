//! Whom a view is made for.

use crate::Seat;

/// In a hidden game, each is shown something else until the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Audience {
    /// Anyone who has no seat, the host included.
    Watcher,
    /// The player in this seat.
    Seat(Seat),
}

impl Audience {
    /// None for a watcher.
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Audience::Watcher => None,
            Audience::Seat(seat) => Some(seat),
        }
    }
}

impl From<Option<Seat>> for Audience {
    fn from(seat: Option<Seat>) -> Audience {
        seat.map_or(Audience::Watcher, Audience::Seat)
    }
}
