//! The table of a tournament, and its tie-breaks.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Format;
use super::ledger::{Entrant, Ledger};

/// One player's line of the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Standing {
    /// The player's index in seeding order.
    pub player: usize,
    /// From 1. Players whom no tie-break separates share a rank.
    pub rank: u32,
    /// 1 for a match won and a half for one drawn. Outside double elimination a bye scores 1.
    pub points: f64,
    /// Matches won.
    pub wins: u32,
    /// Matches drawn.
    pub draws: u32,
    /// Matches lost.
    pub losses: u32,
    /// Rounds passed without an opponent. In a round robin, where all rest equally often, these
    /// are only the matches left unplayed by a player who withdrew.
    pub byes: u32,
    /// Games won.
    pub games_won: u32,
    /// Games drawn.
    pub games_drawn: u32,
    /// Games lost.
    pub games_lost: u32,
    /// One value for each of the tournament's tie-breaks; more is better.
    pub tie_breaks: Vec<f64>,
    /// Has lost twice in a double elimination.
    pub eliminated: bool,
    /// Left or was removed, and so ranks below all who stayed.
    pub withdrawn: bool,
}

pub(super) fn tie_break_names(format: Format) -> &'static [&'static str] {
    match format {
        Format::RoundRobin => &["Head-to-head", "Sonneborn-Berger", "Game difference"],
        Format::DoubleElimination => &["Rounds survived", "Game difference"],
        Format::Swiss => &["Buchholz", "Sonneborn-Berger", "Game difference"],
    }
}

pub(super) fn of(format: Format, ledger: &Ledger) -> Vec<Standing> {
    let mut table: Vec<(Vec<f64>, Standing)> = (0..ledger.entrants.len())
        .map(|player| unranked(format, ledger, player))
        .map(|standing| (merit(format, &standing), standing))
        .collect();
    table.sort_by(|(a, _), (b, _)| b.partial_cmp(a).unwrap_or(std::cmp::Ordering::Equal));
    let mut rank = 1;
    for level in table.chunk_by_mut(|(a, _), (b, _)| a == b) {
        level.iter_mut().for_each(|(_, standing)| standing.rank = rank);
        rank += level.len() as u32;
    }
    table.into_iter().map(|(_, standing)| standing).collect()
}

/// What the table is sorted by, most significant first.
fn merit(format: Format, standing: &Standing) -> Vec<f64> {
    let mut merit = standing.tie_breaks.clone();
    match format {
        // A long run through the losers' bracket wins more matches than the title does.
        Format::DoubleElimination => merit.insert(1, -f64::from(standing.losses)),
        Format::RoundRobin | Format::Swiss => merit.insert(0, standing.points),
    }
    merit.insert(0, f64::from(!standing.withdrawn));
    merit
}

fn points(format: Format, entrant: &Entrant) -> f64 {
    match format {
        Format::DoubleElimination => f64::from(entrant.wins),
        Format::RoundRobin | Format::Swiss => f64::from(entrant.half_points()) / 2.0,
    }
}

fn unranked(format: Format, ledger: &Ledger, player: usize) -> Standing {
    let entrant = &ledger.entrants[player];
    let [games_won, games_drawn, games_lost] = entrant.games;
    Standing {
        player,
        rank: 0,
        points: points(format, entrant),
        wins: entrant.wins,
        draws: entrant.draws,
        losses: entrant.losses,
        byes: entrant.byes,
        games_won,
        games_drawn,
        games_lost,
        tie_breaks: tie_breaks(format, ledger, entrant),
        eliminated: entrant.eliminated_in.is_some(),
        withdrawn: entrant.withdrawn,
    }
}

fn tie_breaks(format: Format, ledger: &Ledger, entrant: &Entrant) -> Vec<f64> {
    // A fold from 0, since an empty `sum` is -0.0 and would be shown so.
    let over_opponents = |value: &dyn Fn(&Entrant, f64) -> f64| {
        let meetings = entrant.meetings.iter();
        meetings.fold(0.0, |sum, &(opponent, share)| sum + value(&ledger.entrants[opponent], share))
    };
    let sonneborn_berger = over_opponents(&|opponent, share| share * points(format, opponent));
    let game_difference = f64::from(entrant.games[0]) - f64::from(entrant.games[2]);
    match format {
        Format::RoundRobin => {
            let head_to_head = over_opponents(&|opponent, share| {
                let level = !opponent.withdrawn && opponent.half_points() == entrant.half_points();
                if level { share } else { 0.0 }
            });
            vec![head_to_head, sonneborn_berger, game_difference]
        }
        Format::DoubleElimination => {
            let survived = entrant.eliminated_in.map_or(ledger.last_round, |r| r.saturating_sub(1));
            vec![f64::from(survived), game_difference]
        }
        Format::Swiss => {
            // A bye counts as an opponent with the player's own score, so it costs no places.
            let byes = f64::from(entrant.byes) * points(format, entrant);
            let buchholz = byes + over_opponents(&|opponent, _| points(format, opponent));
            vec![buchholz, sonneborn_berger, game_difference]
        }
    }
}
