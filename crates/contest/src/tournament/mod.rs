//! Pairings and standings, as pure functions of the matches played so far.
//!
//! Nothing is remembered between calls, so a tournament resumes from its stored results alone.

mod elimination;
mod format;
mod history;
mod ledger;
mod matching;
mod round_robin;
mod standings;
mod swiss;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use format::{Bracket, Format};
pub use history::History;
use ledger::Ledger;
pub use standings::{Bye, Standing, Table};

use crate::Series;

/// Why a tournament cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// Too few players, or too many.
    #[error("a tournament needs 2 to 256 players, not {0}")]
    Players(usize),
    /// Text that names no [`Format`].
    #[error("{0:?} is not a format; use round-robin, double-elimination or swiss")]
    UnknownFormat(String),
}

/// A match to be played. Players are indexes in seeding order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pairing {
    /// From 1. A round robin skips a round that withdrawals have emptied.
    pub round: u32,
    /// The first of them opens the first game.
    pub players: [usize; 2],
    /// Set in double elimination only.
    pub bracket: Option<Bracket>,
}

/// A finished match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    /// Who played, and when.
    pub pairing: Pairing,
    /// Games won by each side.
    pub wins: [u32; 2],
    /// Games drawn.
    pub draws: u32,
    /// The side, 0 or 1, that won. With no winner and no game won or drawn, both lose. Otherwise,
    /// where a winner is needed and there is none, the better seed wins.
    pub winner: Option<usize>,
}

impl Played {
    fn has_games(&self) -> bool {
        self.wins != [0, 0] || self.draws > 0
    }
}

/// A format and a number of players.
///
/// ```
/// use parlor_contest::{Format, Played, Tournament};
///
/// let tournament = Tournament::new(Format::Swiss, 5)?;
/// let mut history = Vec::new();
/// loop {
///     let round = tournament.next_round(&history, &[]);
///     if round.is_empty() {
///         break;
///     }
///     for pairing in round {
///         let wins = if pairing.players[0] < pairing.players[1] { [1, 0] } else { [0, 1] };
///         let winner = wins.iter().position(|&games| games == 1);
///         history.push(Played { pairing, wins, draws: 0, winner });
///     }
/// }
/// assert_eq!(tournament.standings(&history, &[])[0].player, 0);
/// # Ok::<(), parlor_contest::TournamentError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tournament {
    format: Format,
    players: usize,
}

impl Tournament {
    /// How many players a tournament may have.
    pub const PLAYERS: RangeInclusive<usize> = 2..=256;

    /// A tournament among the players `0..players`.
    pub fn new(format: Format, players: usize) -> Result<Tournament, TournamentError> {
        if !Self::PLAYERS.contains(&players) {
            return Err(TournamentError::Players(players));
        }
        Ok(Tournament { format, players })
    }

    /// How it pairs.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How many entered.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The tally, before its first game, of a match of `games` games between these two players.
    /// Where a winner is needed it has a tie-break, which favours the better seed.
    pub fn series(&self, players: [usize; 2], games: u32) -> Series {
        let series = Series::new(2, games);
        if self.format.needs_winner() {
            series.with_tie_break(better_seed(players))
        } else {
            series
        }
    }

    /// The round after `history`, which holds whole rounds in any order. Empty when it is over.
    pub fn next_round(&self, history: &[Played], withdrawn: &[usize]) -> Vec<Pairing> {
        let ledger = || Ledger::new(self, &History::of_results(history, withdrawn));
        match self.format {
            Format::RoundRobin => {
                let last = history.iter().map(|played| played.pairing.round).max().unwrap_or(0);
                round_robin::rounds_after(self.players, last, withdrawn).next().unwrap_or_default()
            }
            Format::DoubleElimination => elimination::next_round(&ledger()),
            Format::Swiss => swiss::next_round(&ledger()),
        }
    }

    /// As [`Tournament::next_round`] after that round, without the history, if no result can change
    /// it. That is so only in a round robin.
    pub fn fixed_round_after(&self, round: u32, withdrawn: &[usize]) -> Option<Vec<Pairing>> {
        let next = || round_robin::rounds_after(self.players, round, withdrawn).next();
        (self.format == Format::RoundRobin).then(|| next().unwrap_or_default())
    }

    /// The later pairings that no result can change. Only a round robin has any.
    pub fn upcoming(&self, after_round: u32, withdrawn: &[usize]) -> Vec<Pairing> {
        match self.format {
            Format::RoundRobin => {
                round_robin::rounds_after(self.players, after_round, withdrawn).flatten().collect()
            }
            Format::DoubleElimination | Format::Swiss => Vec::new(),
        }
    }

    /// Every player, best first. `history` may end in part of a round.
    pub fn standings(&self, history: &[Played], withdrawn: &[usize]) -> Vec<Standing> {
        self.table(&History::of_results(history, withdrawn)).standings
    }

    /// The standings and what goes with them. Unlike [`Tournament::standings`], it knows of matches
    /// that are being played again, and of who never turned up.
    pub fn table(&self, history: &History) -> Table {
        standings::table(self.format, Ledger::new(self, history))
    }

    /// The names of the values in [`Standing::tie_breaks`], in the order in which they apply.
    pub fn tie_breaks(&self) -> &'static [&'static str] {
        standings::tie_break_names(self.format)
    }

    /// The number of rounds if nobody withdraws and no final is played again.
    pub fn expected_rounds(&self) -> u32 {
        match self.format {
            Format::RoundRobin => round_robin::rounds(self.players),
            Format::DoubleElimination => elimination::rounds(self.players),
            Format::Swiss => swiss::rounds(self.players),
        }
    }

    /// The number of matches if nobody withdraws and no final is played again.
    pub fn expected_matches(&self) -> u32 {
        let players = self.players as u32;
        match self.format {
            Format::DoubleElimination => 2 * (players - 1),
            Format::RoundRobin | Format::Swiss => self.expected_rounds() * (players / 2),
        }
    }
}

/// The side that goes through when nothing else parts the two.
fn better_seed(players: [usize; 2]) -> usize {
    usize::from(players[1] < players[0])
}
