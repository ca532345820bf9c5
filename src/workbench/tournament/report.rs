//! The results of a tournament, as Stats and as tables.

use parlor_contest::stats::{MatchState, MatchStats, Options, PlayerStats, Ranking, Stats, Winner};
use parlor_contest::{Bye, Decision, Standing};
use parlor_rules::Ruleset;

use super::{Contest, Meeting};
use crate::table::{one_line, row, table};

pub(super) fn stats(contest: &Contest) -> Stats {
    let round = contest.matches.last().map_or(0, |meeting| meeting.pairing.round);
    let later = contest.tournament.upcoming(round, &[]);
    let later: Vec<Meeting> = later.into_iter().map(|pairing| contest.meeting(pairing)).collect();
    let of_match = |(number, meeting): (usize, &Meeting)| {
        let Meeting { pairing, series, .. } = meeting;
        let name = |side: usize| contest.names[pairing.players[side]].clone();
        let (state, winner) = match (series.is_over(), meeting.has_begun) {
            _ if series.decision() == Some(Decision::NoShow) => {
                (MatchState::Finished, Winner::Undecided)
            }
            (true, _) => (
                MatchState::Finished,
                series.winner().map(name).map_or(Winner::Tie, Winner::Player),
            ),
            (false, true) => (MatchState::Playing, Winner::Undecided),
            (false, false) => (MatchState::Upcoming, Winner::Undecided),
        };
        let players =
            [0, 1].map(|side| PlayerStats { token: name(side), games_won: series.wins()[side] });
        MatchStats {
            id: number.to_string(),
            state,
            winner,
            players: players.into(),
            games: meeting.games.clone(),
        }
    };
    let standings = contest.tournament.table(&contest.history()).standings;
    Stats {
        started: true,
        finished: contest.is_finished,
        options: Options { max_games: contest.games_a_match },
        matches: (1..).zip(contest.matches.iter().chain(&later)).map(of_match).collect(),
        ranking: Ranking {
            players: standings.iter().map(|it| contest.names[it.player].clone()).collect(),
        },
    }
}

pub(super) fn text(contest: &Contest, ruleset: Ruleset) -> String {
    let standings = contest.tournament.table(&contest.history()).standings;
    format!(
        "{ruleset}, {}, {} players, seed {}\n\n{}{}\nGames won-drawn-lost by each row against each column:\n\n{}",
        contest.tournament.format(),
        contest.names.len(),
        contest.seed,
        ranking(contest, &standings),
        notes(contest),
        cross_table(contest, &standings),
    )
}

/// A line for each result that the games do not explain, after an empty one.
fn notes(contest: &Contest) -> String {
    let mut notes = Vec::new();
    for Bye { round, player, .. } in contest.tournament.table(&contest.history()).byes {
        notes.push((round, format!("{} had a bye", contest.names[player])));
    }
    for Meeting { pairing, series, .. } in &contest.matches {
        let names = pairing.players.map(|player| &contest.names[player]);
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
    let mut text = String::from(if notes.is_empty() { "" } else { "\n" });
    for (round, note) in notes {
        text += &format!("Round {round}: {}.\n", one_line(&note));
    }
    text
}

/// Each side of each match: the player, the opponent, the match and the player's side in it.
fn sides(contest: &Contest) -> impl Iterator<Item = (usize, usize, &Meeting, usize)> {
    contest.matches.iter().flat_map(|meeting| {
        let players = meeting.pairing.players;
        [0, 1].map(|side| (players[side], players[1 - side], meeting, side))
    })
}

fn ranking(contest: &Contest, standings: &[Standing]) -> String {
    let mut forfeits = vec![0; standings.len()];
    sides(contest)
        .for_each(|(player, _, meeting, side)| forfeits[player] += meeting.forfeits[side]);
    let mut rows = vec![row!["Rank", "Player", "Points", "Matches", "Games", "Forfeits"]];
    rows[0].extend(contest.tournament.tie_breaks().iter().map(ToString::to_string));
    for it in standings {
        let matches = format!("{}-{}-{}", it.wins, it.draws, it.losses);
        let games = format!("{}-{}-{}", it.games_won, it.games_drawn, it.games_lost);
        let mut row =
            row![it.rank, contest.names[it.player], it.points, matches, games, forfeits[it.player]];
        row.extend(it.tie_breaks.iter().map(f64::to_string));
        rows.push(row);
    }
    table(&rows, &[1])
}

fn cross_table(contest: &Contest, standings: &[Standing]) -> String {
    // An elimination may pair two players more than once.
    let mut games = vec![vec![[0; 3]; standings.len()]; standings.len()];
    for (player, opponent, Meeting { series, .. }, side) in sides(contest) {
        let more = [series.wins()[side], series.draws(), series.wins()[1 - side]];
        games[player][opponent].iter_mut().zip(more).for_each(|(total, more)| *total += more);
    }
    let mut rows = vec![row!["", ""]];
    rows[0].extend((1..=standings.len()).map(|number| number.to_string()));
    for (number, own) in (1..).zip(standings) {
        let mut row = row![number, contest.names[own.player]];
        row.extend(standings.iter().map(|other| match games[own.player][other.player] {
            [0, 0, 0] => ".".to_owned(),
            [won, drawn, lost] => format!("{won}-{drawn}-{lost}"),
        }));
        rows.push(row);
    }
    table(&rows, &[1])
}
