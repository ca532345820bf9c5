//! The table of a tournament, and its tie-breaks.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Format;
use super::ledger::{Entrant, Ledger, Meeting};

/// How a tournament stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// Every player, best first.
    pub standings: Vec<Standing>,
    /// In order of round. A round robin has none here, since its byes belong to no round.
    pub byes: Vec<Bye>,
}

impl Table {
    /// Who has won, if the tournament is over. It takes a game won or drawn, so there may be nobody.
    pub fn winners(&self) -> Vec<usize> {
        let has_won = |line: &&Standing| {
            let is_still_in = !line.withdrawn && !line.eliminated;
            line.rank == 1 && is_still_in && (line.games_won > 0 || line.games_drawn > 0)
        };
        self.standings.iter().filter(has_won).map(|line| line.player).collect()
    }
}

/// A round that a player sat out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Bye {
    /// From 1.
    pub round: u32,
    /// The player's index in seeding order.
    pub player: usize,
}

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
    /// Has forfeited every game without a move, and so has no points and ranks below all who played.
    #[serde(default)]
    #[schema(required)]
    pub absent: bool,
}

pub(super) fn tie_break_names(format: Format) -> &'static [&'static str] {
    match format {
        Format::RoundRobin => &["Head-to-head", "Sonneborn-Berger", "Game difference"],
        Format::DoubleElimination => &["Rounds survived", "Game difference"],
        Format::Swiss => &["Buchholz", "Sonneborn-Berger", "Game difference"],
    }
}

pub(super) fn table(format: Format, ledger: Ledger) -> Table {
    Table { standings: ranked(format, &ledger), byes: ledger.byes }
}

fn ranked(format: Format, ledger: &Ledger) -> Vec<Standing> {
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
    merit.insert(0, f64::from(!standing.absent));
    merit.insert(0, f64::from(!standing.withdrawn));
    merit
}

fn points(format: Format, entrant: &Entrant) -> f64 {
    match format {
        _ if entrant.absent => 0.0,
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
        absent: entrant.absent,
    }
}

fn tie_breaks(format: Format, ledger: &Ledger, entrant: &Entrant) -> Vec<f64> {
    // In a round robin some met a leaver and some could not, which must not part them.
    let counts = |opponent: &Entrant| format != Format::RoundRobin || !opponent.withdrawn;
    let sum = |value: &dyn Fn(&Entrant, &Meeting) -> f64| {
        // Not `sum`, which is -0.0 when empty and would be shown so.
        let mut total = 0.0;
        for meeting in &entrant.meetings {
            let opponent = &ledger.entrants[meeting.opponent];
            if counts(opponent) {
                total += value(opponent, meeting);
            }
        }
        total
    };
    let strength = |opponent: &Entrant| strength(format, ledger, opponent);
    let sonneborn_berger = sum(&|opponent, meeting| meeting.share * strength(opponent));
    let game_difference = sum(&|_, meeting| meeting.game_difference);
    match format {
        Format::RoundRobin => {
            let head_to_head = sum(&|opponent, meeting| {
                let is_level = points(format, opponent) == points(format, entrant);
                if is_level { meeting.share } else { 0.0 }
            });
            vec![head_to_head, sonneborn_berger, game_difference]
        }
        Format::DoubleElimination => {
            vec![f64::from(rounds_survived(ledger, entrant)), game_difference]
        }
        Format::Swiss => {
            // A bye counts as an opponent with the player's own score, so it costs no places.
            let byes = f64::from(entrant.byes) * points(format, entrant);
            let buchholz = byes + sum(&|opponent, _| strength(opponent));
            vec![buchholz, sonneborn_berger, game_difference]
        }
    }
}

/// An opponent's points. A leaver's missed rounds count as draws, or leaving would cost everyone
/// who had met them.
fn strength(format: Format, ledger: &Ledger, opponent: &Entrant) -> f64 {
    if !opponent.withdrawn {
        return points(format, opponent);
    }
    let matches = opponent.wins + opponent.draws + opponent.losses - opponent.unplayed_losses;
    let missed = ledger.last_round.saturating_sub(matches + opponent.byes);
    points(format, opponent) + f64::from(missed) / 2.0
}

fn rounds_survived(ledger: &Ledger, entrant: &Entrant) -> u32 {
    let survived = entrant.eliminated_in.map_or(ledger.last_round, |round| round.saturating_sub(1));
    if entrant.withdrawn { survived.min(entrant.last_played_in) } else { survived }
}
