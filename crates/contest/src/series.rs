use parlor_rules::{GameResult, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Two more pairs of games at most, so that two bots that always draw cannot stall a bracket.
const MOST_TIE_BREAK_GAMES: u32 = 4;

/// What settled a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = MatchDecision)]
#[non_exhaustive]
pub enum Decision {
    /// Its games, which may have left it tied.
    Games,
    /// Further games, after a tie.
    TieBreak,
    /// The tie-break was tied too, so the better seed goes through.
    Seed,
    /// The others left, or were removed.
    Walkover,
    /// Nobody turned up, or everybody left. It is a loss for all.
    NoShow,
    /// The host ended it, so it counts for nobody. A [`Series`] never says this.
    Stopped,
    /// A decision from a newer server.
    #[serde(other)]
    Unknown,
}

/// The tally of a match, and who sits where in its next game.
///
/// A player's *side* is their place in the match; their seat moves on by one each game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    games: u32,
    wins: Vec<u32>,
    draws: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    favourite: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    withdrawn: Vec<usize>,
    #[serde(default, skip_serializing_if = "is_zero")]
    no_shows: u32,
    /// By side, the games forfeited without a move. Empty until there is one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    absences: Vec<u32>,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Series {
    /// A match of `games` games among `sides` players, which may end in a tie.
    pub fn new(sides: usize, games: u32) -> Self {
        Self {
            games,
            wins: vec![0; sides],
            draws: 0,
            favourite: None,
            withdrawn: Vec::new(),
            no_shows: 0,
            absences: Vec::new(),
        }
    }

    /// Makes a match of two that must have a winner. When tied it goes on for up to two more
    /// pairs of games, and is then given to the side `favourite`.
    #[must_use]
    pub fn with_tie_break(self, favourite: usize) -> Self {
        Self { favourite: Some(favourite), ..self }
    }

    /// The number of games before any tie-break.
    pub fn games(&self) -> u32 {
        self.games
    }

    /// The number of games counted so far.
    pub fn played(&self) -> u32 {
        self.wins.iter().sum::<u32>() + self.draws + self.no_shows
    }

    /// By side.
    pub fn wins(&self) -> &[u32] {
        &self.wins
    }

    /// The number of games drawn.
    pub fn draws(&self) -> u32 {
        self.draws
    }

    /// The number of games that every side forfeited.
    pub fn no_shows(&self) -> u32 {
        self.no_shows
    }

    /// The side in each seat of the next game.
    pub fn seating(&self) -> Vec<usize> {
        let sides = self.wins.len();
        (0..sides).map(|seat| (seat + self.played() as usize) % sides).collect()
    }

    /// Counts the game that was seated by [`Self::seating`].
    pub fn record(&mut self, result: &GameResult) {
        match result.winner.and_then(|seat| self.seating().get(seat.index()).copied()) {
            Some(side) => self.wins[side] += 1,
            None if !result.has_verdict() && self.wins.len() > 1 => self.no_shows += 1,
            None => self.draws += 1,
        }
    }

    /// As [`Self::record`], for a game that the `absent` seats forfeited without a move.
    pub fn record_with_absences(
        &mut self,
        result: &GameResult,
        absent: impl IntoIterator<Item = Seat>,
    ) {
        for seat in absent {
            if let Some(&side) = self.seating().get(seat.index()) {
                self.absences.resize(self.wins.len(), 0);
                self.absences[side] += 1;
            }
        }
        self.record(result);
    }

    /// Whether the side has forfeited every game so far without a move, and there has been one.
    pub fn was_absent(&self, side: usize) -> bool {
        self.absences.get(side).is_some_and(|&games| games > 0 && games == self.played())
    }

    /// The side can no longer win the match, which ends unless two others remain.
    pub fn withdraw(&mut self, side: usize) {
        if !self.has_withdrawn(side) {
            self.withdrawn.push(side);
        }
    }

    /// Whether [`Self::withdraw`] was called for this side.
    pub fn has_withdrawn(&self, side: usize) -> bool {
        self.withdrawn.contains(&side)
    }

    /// Whether no further game is to be played.
    pub fn is_over(&self) -> bool {
        if !self.withdrawn.is_empty() && self.remaining().count() < 2 {
            return true;
        }
        let Some(extra) = self.played().checked_sub(self.games) else { return false };
        self.favourite.is_none()
            || self.no_shows == self.played()
            || extra >= MOST_TIE_BREAK_GAMES
            || (extra.is_multiple_of(2) && self.leader().is_some())
    }

    /// The winning side of a match that is over and not tied.
    pub fn winner(&self) -> Option<usize> {
        match self.decision()? {
            Decision::NoShow => None,
            _ => self.leader().or(self.favourite),
        }
    }

    /// What settled a match that is over.
    pub fn decision(&self) -> Option<Decision> {
        if !self.is_over() {
            return None;
        }
        let remaining = self.remaining().count();
        Some(if remaining == 0 && self.wins.len() > 1 {
            Decision::NoShow
        } else if remaining < 2 && !self.withdrawn.is_empty() {
            Decision::Walkover
        } else if self.no_shows > 0 && self.no_shows == self.played() {
            Decision::NoShow
        } else if self.favourite.is_some() && self.leader().is_none() {
            Decision::Seed
        } else if self.played() > self.games {
            Decision::TieBreak
        } else {
            Decision::Games
        })
    }

    fn remaining(&self) -> impl Iterator<Item = usize> {
        (0..self.wins.len()).filter(|&side| !self.has_withdrawn(side))
    }

    fn leader(&self) -> Option<usize> {
        let most = self.remaining().map(|side| self.wins[side]).max()?;
        let mut leaders = self.remaining().filter(|&side| self.wins[side] == most);
        leaders.next().filter(|_| leaders.next().is_none())
    }
}

#[cfg(test)]
mod tests {
    use parlor_rules::Reason;

    use super::*;

    fn play(series: &mut Series, ranks: &[[u8; 2]]) {
        for ranks in ranks {
            assert!(!series.is_over());
            series.record(&GameResult::from_ranks(ranks.to_vec(), Reason::Rules));
        }
    }

    #[test]
    fn seats_swap_so_first_movers_winning_makes_a_tie() {
        let mut series = Series::new(2, 4);
        play(&mut series, &[[1, 2]; 4]);
        assert_eq!((series.is_over(), series.wins(), series.winner()), (true, &[2, 2][..], None));
    }

    #[test]
    fn a_tie_break_is_played_in_whole_pairs() {
        let mut series = Series::new(2, 2).with_tie_break(0);
        play(&mut series, &[[1, 1], [1, 1], [2, 1], [1, 1]]);
        assert_eq!((series.winner(), series.decision()), (Some(1), Some(Decision::TieBreak)));
    }

    #[test]
    fn a_tie_break_is_bounded() {
        let mut series = Series::new(2, 1).with_tie_break(1);
        play(&mut series, &[[1, 1]; 5]);
        assert_eq!((series.winner(), series.decision()), (Some(1), Some(Decision::Seed)));
    }

    #[test]
    fn nobody_goes_through_a_match_that_nobody_played() {
        let mut unattended = Series::new(2, 2).with_tie_break(0);
        let mut deserted = unattended.clone();
        let no_show = GameResult::from_ranks(vec![1, 1], Reason::Crash);
        unattended.record_with_absences(&no_show, [Seat(0), Seat(1)]);
        unattended.record_with_absences(&no_show, [Seat(0), Seat(1)]);
        deserted.withdraw(0);
        deserted.withdraw(1);
        for series in [&unattended, &deserted] {
            assert_eq!((series.winner(), series.decision()), (None, Some(Decision::NoShow)));
            assert_eq!(series.draws(), 0);
        }
        assert!(unattended.was_absent(1) && !deserted.was_absent(1));
    }

    #[test]
    fn a_side_that_withdraws_loses_even_when_ahead() {
        let mut series = Series::new(2, 10);
        play(&mut series, &[[1, 2]]);
        series.withdraw(0);
        assert_eq!(series.winner(), Some(1));
    }
}
