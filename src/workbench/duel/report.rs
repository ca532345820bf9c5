//! The summary of a match, as JSON and as text.

use std::collections::BTreeMap;
use std::fmt;

use parlor_contest::{Hypothesis, Mean, Strength};
use parlor_rules::Rules;
use serde::Serialize;

use super::plan::Plan;
use super::tally::{Forfeit, Tally, Test};
use super::times::Spread;

use crate::workbench::output::broken_games;
use parlor_text::table::{row, table};

/// Two games, one from each seat, cannot repeat; four can.
const FEWEST_TO_BE_ALIKE: u64 = 4;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    ruleset: Rules,
    players: Vec<&'a str>,
    seed: u64,
    opening_plies: u8,
    finished: bool,
    games: u64,
    wins: &'a [u64],
    draws: u64,
    no_shows: u64,
    unplayed: u64,
    broken: u64,
    forfeits: Vec<&'a Forfeit>,
    /// The first player's results in each seat.
    by_seat: Vec<SeatResults>,
    mean_ranks: Vec<Option<f64>>,
    pairs: [u64; 5],
    strength: Option<Strength>,
    sprt: Option<&'a Test>,
    move_times: Vec<Option<Spread>>,
    scores: Option<Vec<Option<Score>>>,
    pub(super) warnings: Vec<String>,
}

#[derive(Serialize)]
struct SeatResults {
    wins: u64,
    draws: u64,
    losses: u64,
}

#[derive(Serialize)]
struct Score {
    mean: f64,
    margin: Option<f64>,
}

impl<'a> Report<'a> {
    pub(super) fn new(plan: &'a Plan, tally: &'a Tally, finished: bool) -> Self {
        let mut forfeits: Vec<&Forfeit> = tally.forfeits.iter().collect();
        forfeits.sort_by_key(|forfeit| forfeit.game);
        let score = |points: &Mean| Some(Score { mean: points.value()?, margin: points.margin() });
        let scores: Vec<_> = tally.points.iter().map(score).collect();
        Report {
            ruleset: plan.ruleset,
            players: plan.names(),
            seed: plan.seed,
            opening_plies: plan.openings.random_plies(),
            finished,
            games: tally.games(),
            wins: &tally.wins,
            draws: tally.draws,
            no_shows: tally.no_shows,
            unplayed: tally.unplayed,
            broken: tally.broken,
            forfeits,
            by_seat: tally
                .by_seat
                .iter()
                .map(|&[losses, draws, wins]| SeatResults { wins, draws, losses })
                .collect(),
            mean_ranks: tally.ranks.iter().map(Mean::value).collect(),
            pairs: tally.pairs,
            strength: tally.strength(),
            sprt: tally.test.as_ref(),
            move_times: tally.times.iter().map(|times| times.spread()).collect(),
            scores: scores.iter().any(Option::is_some).then_some(scores),
            warnings: alike(plan, tally)
                .into_iter()
                .chain(no_shows(tally))
                .chain(tally.failure.as_ref().map(|failure| broken_games(tally.broken, failure)))
                .chain(forfeiters(plan, tally))
                .collect(),
        }
    }

    fn places(&self) -> String {
        let mut rows = vec![row!["", "Wins", "Mean rank"]];
        for ((name, wins), rank) in self.players.iter().zip(self.wins).zip(&self.mean_ranks) {
            rows.push(row![name, wins, rank.map_or("-".to_owned(), |rank| format!("{rank:.2}"))]);
        }
        table(&rows, &[0])
    }

    fn results(&self) -> String {
        let line = |label: &str, wins: u64, draws: u64, losses: u64| {
            let games = (wins + draws + losses) as f64;
            let share = (games > 0.0).then(|| 100.0 * (wins as f64 + draws as f64 / 2.0) / games);
            row![label, wins, draws, losses, share.map_or("-".to_owned(), |it| format!("{it:.1}%"))]
        };
        let [first, second] = &self.by_seat[..] else { return self.places() };
        let rows = [
            row!["", "Wins", "Draws", "Losses", "Score"],
            line(self.players[0], self.wins[0], self.draws, self.wins[1]),
            line("  moving first", first.wins, first.draws, first.losses),
            line("  moving second", second.wins, second.draws, second.losses),
        ];
        table(&rows, &[0])
    }

    fn statistics(&self) -> String {
        let mut rows = Vec::new();
        if let Some(it) = &self.strength {
            let pairs = self.pairs.map(|count| count.to_string()).join(", ");
            rows.extend([
                row!["Elo (95%)", elo(it)],
                row!["Normalized Elo", format!("{:+.1} ± {:.1}", it.nelo, it.nelo_margin)],
                row!["Likelihood of superiority", format!("{:.1}%", 100.0 * it.los)],
                row!["Pairs with 0 to 2 points", pairs],
            ]);
        }
        if let Some(Test { sprt, llr, bound, pairs, accepted }) = self.sprt {
            let [elo0, elo1] = sprt.hypotheses();
            let verdict = match accepted {
                Some(Hypothesis::H1) => format!("H1 accepted: the lead is more than {elo0}"),
                Some(Hypothesis::H0) => format!("H0 accepted: the lead is less than {elo1}"),
                None => "undecided".to_owned(),
            };
            rows.push(row![format!("SPRT {elo0},{elo1}"), verdict]);
            let unit = if *pairs == 1 { "pair" } else { "pairs" };
            rows.push(row!["LLR", format!("{llr:+.2} after {pairs} {unit}, bounds ±{bound:.2}")]);
        }
        table(&rows, &[0, 1])
    }

    fn by_player(&self) -> String {
        let mut rows = vec![row!["", "Median move", "p99", "Worst"]];
        rows[0].extend(self.scores.as_ref().map(|_| "Mean score (95%)".to_owned()));
        rows[0].push("Forfeits".to_owned());
        for (side, name) in self.players.iter().enumerate() {
            let mut row = row![name];
            row.extend(match &self.move_times[side] {
                Some(it) => [it.median_ms, it.p99_ms, it.worst_ms].map(|ms| format!("{ms} ms")),
                None => ["-"; 3].map(String::from),
            });
            row.extend(self.scores.as_ref().map(|scores| match scores[side] {
                Some(Score { mean, margin: Some(margin) }) => format!("{mean:.1} ± {margin:.1}"),
                Some(Score { mean, margin: None }) => format!("{mean:.1}"),
                None => "-".to_owned(),
            }));
            row.push(self.forfeits_of(side));
            rows.push(row);
        }
        table(&rows, &[0])
    }

    fn forfeits_of(&self, side: usize) -> String {
        let mut counts = BTreeMap::<String, u64>::new();
        for forfeit in self.forfeits.iter().filter(|forfeit| forfeit.player == side) {
            let cause = forfeit.limit.map_or(forfeit.reason.to_string(), |limit| limit.to_string());
            *counts.entry(cause).or_default() += 1;
        }
        let parts: Vec<_> =
            counts.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        if parts.is_empty() { "0".to_owned() } else { parts.join(", ") }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { ruleset, games, seed, .. } = self;
        let noun = if *games == 1 { "game" } else { "games" };
        writeln!(f, "{}: {games} {noun} of {ruleset}, seed {seed}", self.players.join(" v "))?;
        let parts = [self.results(), self.statistics(), self.by_player()];
        parts.iter().filter(|part| !part.is_empty()).try_for_each(|part| write!(f, "\n{part}"))
    }
}

/// An estimate with as much of its interval as the games bound.
fn elo(strength: &Strength) -> String {
    let interval = match (strength.elo_margin(), strength.elo_low, strength.elo_high) {
        (Some(margin), ..) => format!(" ± {margin:.1}"),
        (_, Some(low), _) => format!(", at least {low:+.1}"),
        (_, _, Some(high)) => format!(", at most {high:+.1}"),
        _ => ", from too few games to trust".to_owned(),
    };
    format!("{:+.1}{interval}", strength.elo)
}

fn no_shows(tally: &Tally) -> Option<String> {
    let (no_shows, games) = (tally.no_shows, tally.games());
    (no_shows > 0).then(|| {
        format!("every player forfeited {no_shows} of {games} games, which count for nobody")
    })
}

/// A lead that comes of forfeits says little of how either plays.
fn forfeiters(plan: &Plan, tally: &Tally) -> Vec<String> {
    let games = tally.games();
    let mut warnings = Vec::new();
    for (side, name) in plan.names().into_iter().enumerate() {
        let absences = tally.absences[side];
        let later = tally.forfeits.iter().filter(|forfeit| forfeit.player == side).count() as u64
            - absences;
        if absences > tally.no_shows {
            warnings.push(format!("{name} forfeited {absences} of {games} games without a move, which the statistics leave out"));
        }
        if later > 0 && 10 * later >= games {
            warnings.push(format!(
                "{name} forfeited {later} of {games} games in play, which count as losses"
            ));
        }
    }
    warnings
}

fn alike(plan: &Plan, tally: &Tally) -> Option<String> {
    let played_out = tally.played_out;
    let different = tally.different.len() as u64;
    let remedy = match plan.contestants.iter().all(|player| player.takes_openings()) {
        true if plan.openings.hash().is_some() => "; list more --openings",
        true if plan.ruleset.takes_random_openings() => "; raise --opening-plies",
        true => "",
        false => "; have a bot vary its moves",
    };
    (played_out >= FEWEST_TO_BE_ALIKE && 2 * different <= played_out).then(|| {
        format!(
            "the games are alike: only {different} of {played_out} differ, so the statistics \
             claim more than they know{remedy}"
        )
    })
}

/// For the progress bar.
pub(super) fn running_score(tally: &Tally) -> String {
    let [wins, losses] = tally.wins[..] else { return format!("wins {:?}", tally.wins) };
    let elo = tally.strength().map(|it| format!(", Elo {}", elo(&it)));
    let llr = tally.test.as_ref().map(|test| format!(", LLR {:+.2}", test.llr));
    format!(
        "+{wins} ={} -{losses}{}{}",
        tally.draws,
        llr.unwrap_or_default(),
        elo.unwrap_or_default()
    )
}
