//! The results of a tournament, as tables for a terminal.

use parlor_contest::{Bye, Decision, Tournament};

use super::contest::{Contest, Meeting, System};
use super::standings::{Count, OK, Row, Standings};
use parlor_text::table::{row, table};

/// The cross-table of more would not fit a screen.
const WIDEST_CROSS_TABLE: usize = 10;
const MOST_NOTES: usize = 20;

pub(super) fn all(contest: &Contest, standings: &Standings) -> String {
    let mut parts = vec![format!("{}\n", heading(contest)), ranking(contest, standings)];
    if let System::Format(tournament) = contest.system {
        parts.push(notes(contest, tournament));
        if contest.players.len() <= WIDEST_CROSS_TABLE {
            parts.push(cross_table(contest, standings));
        }
    }
    parts.extend([problems(standings), to_look_at(standings)]);
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

pub(super) fn heading(contest: &Contest) -> String {
    let Contest { ruleset, seed, .. } = contest;
    match contest.system {
        System::Format(tournament) => format!(
            "{ruleset}, {}, {} players, seed {seed}",
            tournament.format(),
            tournament.players()
        ),
        System::Gauntlet { students } => {
            let games = contest.games_a_match;
            format!(
                "{ruleset}, {students} playing {games} games against each fixed opponent, seed {seed}"
            )
        }
    }
}

pub(super) fn percent(score: Option<f64>) -> String {
    score.map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score))
}

pub(super) fn won_drawn_lost(count: Count) -> String {
    format!("{}-{}-{}", count.wins, count.draws, count.losses)
}

pub(super) fn rating(row: &Row) -> String {
    row.rating.map_or("-".to_owned(), |it| {
        format!("{} ± {}", it.rating, ((it.high - it.low) / 2.0).round())
    })
}

/// The headings of [`cells`].
pub(super) fn headings(contest: &Contest, standings: &Standings) -> Vec<String> {
    let mut headings = row!["Rank", "Player"];
    if matches!(contest.system, System::Format(_)) {
        headings.extend(row!["Points", "Matches"]);
    }
    headings.extend(row!["W-D-L", "Forfeits", "Score", "Rating (95%)"]);
    headings.extend(standings.against.iter().map(|name| format!("v {name}")));
    if let System::Format(tournament) = contest.system {
        headings.extend(tournament.tie_breaks().iter().map(ToString::to_string));
    }
    headings
}

/// For a row that has played.
pub(super) fn cells(row: &Row) -> Vec<String> {
    let mut cells = row![row.rank, row.name];
    if let Some(it) = &row.standing {
        cells.extend(row![it.points, format!("{}-{}-{}", it.wins, it.draws, it.losses)]);
    }
    cells.extend(row![
        won_drawn_lost(row.count),
        row.count.forfeits,
        percent(Some(row.score)),
        rating(row)
    ]);
    cells.extend(row.against.iter().copied().map(percent));
    cells.extend(row.standing.iter().flat_map(|it| &it.tie_breaks).map(f64::to_string));
    cells
}

pub(super) fn is_ranked(row: &Row) -> bool {
    row.status == OK || row.count.games > 0
}

fn ranking(contest: &Contest, standings: &Standings) -> String {
    let mut rows = vec![headings(contest, standings)];
    rows.extend(standings.rows.iter().filter(|row| is_ranked(row)).map(cells));
    table(&rows, &[1])
}

/// A line for each result that the games do not explain.
fn notes(contest: &Contest, tournament: Tournament) -> String {
    let mut notes = Vec::new();
    for Bye { round, player, .. } in tournament.table(&contest.history()).byes {
        notes.push((round, format!("{} had a bye", contest.entrant(player).name)));
    }
    for Meeting { pairing, series, .. } in &contest.matches {
        let names = pairing.players.map(|player| &contest.entrant(player).name);
        let note = match (series.decision(), series.winner()) {
            (Some(Decision::NoShow), _) => {
                format!("neither {} nor {} turned up", names[0], names[1])
            }
            (Some(Decision::Seed), Some(side)) => {
                format!(
                    "{} tied with {}, and went through as the better seed",
                    names[side],
                    names[1 - side]
                )
            }
            _ => continue,
        };
        notes.push((pairing.round, note));
    }
    notes.sort_by_key(|&(round, _)| round);
    let shown: String = notes
        .iter()
        .take(MOST_NOTES)
        .map(|(round, note)| format!("Round {round}: {note}.\n"))
        .collect();
    match notes.len().saturating_sub(MOST_NOTES) {
        0 => shown,
        more => format!("{shown}There are {more} more like these.\n"),
    }
}

fn cross_table(contest: &Contest, standings: &Standings) -> String {
    // An elimination may pair two players more than once.
    let mut games = vec![vec![[0; 3]; contest.players.len()]; contest.players.len()];
    for Meeting { pairing, series, .. } in &contest.matches {
        for side in 0..2 {
            let more = [series.wins()[side], series.draws(), series.wins()[1 - side]];
            let totals = &mut games[pairing.players[side]][pairing.players[1 - side]];
            totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
        }
    }
    let own_rows = standings.rows.iter().filter(|row| !row.is_shared);
    let order: Vec<usize> =
        own_rows.filter_map(|row| Some(row.standing.as_ref()?.player)).collect();
    let mut rows = vec![row!["", ""]];
    rows[0].extend((1..=order.len()).map(|number| number.to_string()));
    for (number, &own) in (1..).zip(&order) {
        let mut row = row![number, contest.entrant(own).name];
        row.extend(order.iter().map(|&other| match games[own][other] {
            [0, 0, 0] => ".".to_owned(),
            [won, drawn, lost] => format!("{won}-{drawn}-{lost}"),
        }));
        rows.push(row);
    }
    format!("Games won-drawn-lost by each row against each column:\n\n{}", table(&rows, &[1]))
}

fn problems(standings: &Standings) -> String {
    let broken = standings.rows.iter().filter(|row| row.status != OK);
    let rows: Vec<_> = broken.map(|row| row![row.name, row.status]).collect();
    if rows.is_empty() { String::new() } else { format!("Problems:\n\n{}", table(&rows, &[0, 1])) }
}

fn to_look_at(standings: &Standings) -> String {
    let lines: String = standings.remarks.iter().map(|remark| format!("{remark}\n")).collect();
    if lines.is_empty() { lines } else { format!("For a person to look at:\n\n{lines}") }
}
