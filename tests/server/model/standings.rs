//! The oracle for a tournament's table. See `docs/formats.md`.

use super::matches::Match;
use super::world::{Contest, Format, index};
use crate::support::*;

#[derive(Debug, Default)]
pub(super) struct Line {
    pub(super) side: usize,
    pub(super) rank: usize,
    pub(super) points: f64,
    pub(super) wins: u32,
    pub(super) draws: u32,
    pub(super) losses: u32,
    pub(super) byes: u32,
    pub(super) games_won: u32,
    pub(super) games_drawn: u32,
    pub(super) games_lost: u32,
    pub(super) forfeits: u32,
    pub(super) tie_breaks: Vec<f64>,
    pub(super) eliminated_in: Option<usize>,
    pub(super) is_withdrawn: bool,
    pub(super) is_absent: bool,
    meetings: Vec<Meeting>,
}

#[derive(Debug)]
struct Meeting {
    opponent: usize,
    round: usize,
    was_played: bool,
    /// Of the match's point.
    share: f64,
    game_difference: f64,
}

/// Best first, and in the order of seeding among equals.
pub(super) fn table(contest: &Contest, matches: &[Match]) -> Vec<Line> {
    let is_left_unplayed = |it: &Match| it.decision == Some("walkover") && !it.has_results();
    let is_a_bye = |it: &Match| contest.format == Format::RoundRobin && is_left_unplayed(it);
    let counted: Vec<&Match> = matches.iter().filter(|it| it.counts() && !is_a_bye(it)).collect();
    let sides = 0..contest.entrants.len();
    let mut lines: Vec<Line> = sides.clone().map(|side| line(contest, &counted, side)).collect();
    let rounds = counted.iter().map(|it| it.round).max().unwrap_or(0);
    for side in sides {
        lines[side].tie_breaks = match contest.format {
            Format::Elimination => elimination_tie_breaks(&lines[side], rounds),
            Format::Swiss => swiss_tie_breaks(&lines[side], &lines, rounds),
            _ => round_robin_tie_breaks(&lines[side], &lines),
        };
    }
    let merits: Vec<_> = lines.iter().map(|line| merit(contest.format, line)).collect();
    for line in &mut lines {
        line.rank = 1 + merits.iter().filter(|other| **other > merits[line.side]).count();
    }
    lines.sort_by_key(|line| line.rank);
    lines
}

pub(super) fn winners(table: &[Line]) -> Vec<usize> {
    let is_still_in = |line: &Line| !line.is_withdrawn && line.eliminated_in.is_none();
    let has_earned_it = |line: &Line| line.games_won + line.games_drawn > 0;
    let best = table.iter().filter(|it| it.rank == 1 && is_still_in(it) && has_earned_it(it));
    best.map(|line| line.side).collect()
}

/// Whether the side has forfeited every game of these matches without a move.
pub(super) fn is_absent(matches: &[&Match], side: usize) -> bool {
    let own = || matches.iter().filter_map(|it| Some((it, it.place_of(side)?)));
    let games: u32 = own().map(|(it, _)| it.played()).sum();
    games > 0 && own().all(|(it, place)| it.missed[place] == it.played())
}

fn line(contest: &Contest, matches: &[&Match], side: usize) -> Line {
    let mut line = Line {
        side,
        is_withdrawn: contest.departures.contains_key(&side),
        is_absent: is_absent(matches, side),
        ..Line::default()
    };
    for counted in matches {
        if let Some(place) = counted.place_of(side) {
            add_match(&mut line, counted, place, contest.format);
        }
    }
    line.byes = byes(contest, &line);
    if line.is_absent {
        line.points = 0.0;
    } else if contest.format != Format::Elimination {
        line.points += f64::from(line.byes);
    }
    line
}

fn add_match(line: &mut Line, counted: &Match, place: usize, format: Format) {
    let (tally, share) = match counted.winner {
        Some(winner) if winner == line.side => (&mut line.wins, 1.0),
        None if counted.decision == Some("games") => (&mut line.draws, 0.5),
        _ => (&mut line.losses, 0.0),
    };
    *tally += 1;
    let (won, lost) = (counted.wins[place], counted.wins[1 - place]);
    line.points += share;
    line.games_won += won;
    line.games_drawn += counted.draws;
    line.games_lost += lost;
    line.forfeits += counted.forfeits[place];
    if format == Format::Elimination && line.losses == 2 {
        line.eliminated_in.get_or_insert(counted.round);
    }
    line.meetings.push(Meeting {
        opponent: counted.sides[1 - place],
        round: counted.round,
        was_played: counted.has_results(),
        share,
        game_difference: f64::from(won) - f64::from(lost),
    });
}

fn byes(contest: &Contest, line: &Line) -> u32 {
    let is_unmet = |side: &&usize| line.meetings.iter().all(|it| it.opponent != **side);
    let is_own = |bye: &&Value| index(&bye["player"]) == line.side;
    let count = match contest.format {
        Format::RoundRobin if line.is_withdrawn => 0,
        Format::RoundRobin => contest.departures.keys().filter(is_unmet).count(),
        _ => list(&contest.view["byes"]).iter().filter(is_own).count(),
    };
    count as u32
}

fn round_robin_tie_breaks(line: &Line, lines: &[Line]) -> Vec<f64> {
    let (mut head_to_head, mut sonneborn_berger, mut difference) = (0.0, 0.0, 0.0);
    for meeting in line.meetings.iter().filter(|it| !lines[it.opponent].is_withdrawn) {
        let points = lines[meeting.opponent].points;
        head_to_head += if points == line.points { meeting.share } else { 0.0 };
        sonneborn_berger += meeting.share * points;
        difference += meeting.game_difference;
    }
    vec![head_to_head, sonneborn_berger, difference]
}

fn swiss_tie_breaks(line: &Line, lines: &[Line], rounds: usize) -> Vec<f64> {
    let (mut buchholz, mut sonneborn_berger) = (f64::from(line.byes) * line.points, 0.0);
    for meeting in &line.meetings {
        let opponent = &lines[meeting.opponent];
        let played = opponent.meetings.iter().filter(|it| it.was_played || it.share > 0.0).count();
        let missed = match opponent.is_withdrawn {
            true => rounds.saturating_sub(played + opponent.byes as usize),
            false => 0,
        };
        let points = opponent.points + 0.5 * missed as f64;
        buchholz += points;
        sonneborn_berger += meeting.share * points;
    }
    vec![buchholz, sonneborn_berger, game_difference(line)]
}

fn elimination_tie_breaks(line: &Line, rounds: usize) -> Vec<f64> {
    let mut survived = line.eliminated_in.map_or(rounds, |round| round - 1);
    if line.is_withdrawn {
        let played = line.meetings.iter().filter(|it| it.was_played).map(|it| it.round);
        survived = survived.min(played.max().unwrap_or(0));
    }
    vec![survived as f64, game_difference(line)]
}

fn game_difference(line: &Line) -> f64 {
    f64::from(line.games_won) - f64::from(line.games_lost)
}

/// What the table is ordered by, most significant first.
fn merit(format: Format, line: &Line) -> Vec<f64> {
    let mut merit = vec![f64::from(!line.is_withdrawn), f64::from(!line.is_absent)];
    match format {
        Format::Elimination => {
            merit.extend([line.tie_breaks[0], -f64::from(line.losses), line.tie_breaks[1]]);
        }
        _ => merit.extend([line.points].iter().chain(&line.tie_breaks)),
    }
    merit
}
