//! Every entry's record and rating, as a pure function of the stored results.
//!
//! Nothing is kept from one fit to the next, so a disqualification or a late result only recomputes.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use parlor_api::EntryRecord;
use parlor_contest::{Encounter, FittedRating, fit_ratings};

use super::LeagueRow;
use super::queries::Score;

const Z_95: f64 = 1.959_964;

/// One stage of one league.
pub(super) struct Ratings {
    by_entry: HashMap<String, Tally>,
    /// The games that count.
    pub(super) games: u32,
    /// In a solo league, the highest mean score.
    best_mean: f64,
    /// How many more games each entry has been given since this was worked out.
    pub(super) planned: Mutex<HashMap<String, u32>>,
}

#[derive(Default)]
pub(super) struct Tally {
    /// At a table, each game is in it once for each opponent.
    pub(super) all: Score,
    /// Only the fixed opponents.
    pub(super) against: HashMap<String, Score>,
    /// The rating and its margin. In a solo league, the mean score and its margin.
    pub(super) estimate: Option<(f64, f64)>,
}

impl Score {
    pub(super) fn results(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    fn points(&self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    fn share(&self) -> f64 {
        self.points() / f64::from(self.results().max(1))
    }

    fn add(&mut self, other: &Score) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.forfeits += other.forfeits;
        self.total += other.total;
        self.squares += other.squares;
        self.seconds += other.seconds;
    }

    /// One game says nothing of the spread, so its margin is the score itself.
    fn mean_and_margin(&self) -> (f64, f64) {
        let games = f64::from(self.results().max(1));
        let mean = self.total / games;
        let variance = ((self.squares - games * mean * mean) / (games - 1.0)).max(0.0);
        (mean, if self.results() < 2 { mean } else { Z_95 * (variance / games).sqrt() })
    }
}

/// How many results one game gives each of its players.
pub(super) fn results_a_game(league: &LeagueRow) -> u32 {
    (league.seats() as u32 - 1).max(1)
}

impl Ratings {
    pub(super) fn of(
        league: &LeagueRow,
        mut scores: Vec<(String, String, Score)>,
        left_out: &HashSet<String>,
    ) -> Ratings {
        scores.retain(|(entry, opponent, _)| {
            !left_out.contains(entry) && !left_out.contains(opponent)
        });
        let fixed = &league.settings.against;
        let mut by_entry: HashMap<String, Tally> = HashMap::new();
        for (entry, opponent, score) in &scores {
            let tally = by_entry.entry(entry.clone()).or_default();
            tally.all.add(score);
            if fixed.contains(opponent) {
                tally.against.insert(opponent.clone(), *score);
            }
        }
        if league.is_solo() {
            by_entry
                .values_mut()
                .for_each(|tally| tally.estimate = Some(tally.all.mean_and_margin()));
        } else {
            for (entry, fitted) in fit(&scores, fixed, results_a_game(league)) {
                by_entry.entry(entry.to_owned()).or_default().estimate =
                    Some((fitted.rating, fitted.margin));
            }
        }
        let results: u32 = by_entry.values().map(|tally| tally.all.results()).sum();
        let means = by_entry.values().filter_map(|tally| Some(tally.estimate?.0));
        Ratings {
            games: results.div_ceil(results_a_game(league) * league.seats() as u32),
            best_mean: means.fold(0.0, f64::max),
            by_entry,
            planned: Mutex::default(),
        }
    }

    pub(super) fn tally(&self, entry: &str) -> Option<&Tally> {
        self.by_entry.get(entry)
    }

    pub(super) fn record(&self, entry: &str, league: &LeagueRow) -> EntryRecord {
        let fixed = &league.settings.against;
        let Some(tally) = self.tally(entry) else {
            return EntryRecord { against: vec![None; fixed.len()], ..EntryRecord::default() };
        };
        let (rating, margin) = tally.estimate.unzip();
        let as_share_of = |mean: f64| rating.filter(|_| mean > 0.0).map(|own| own / mean);
        let against = |opponent: &String| match league.is_solo() {
            true => as_share_of(self.tally(opponent)?.estimate?.0),
            false => tally.against.get(opponent).map(Score::share),
        };
        let Score { wins, draws, losses, forfeits, .. } = tally.all;
        let each = results_a_game(league);
        EntryRecord {
            rating,
            margin,
            games: tally.all.results().div_ceil(each),
            wins,
            draws: if league.is_solo() { 0 } else { draws },
            losses,
            forfeits: forfeits.div_ceil(each),
            score: if league.is_solo() {
                as_share_of(self.best_mean).unwrap_or(0.0)
            } else {
                tally.all.share()
            },
            against: fixed.iter().map(against).collect(),
        }
    }
}

/// The fixed opponents average 1500. A table's results are weighed so that each game counts as one.
fn fit<'a>(
    scores: &'a [(String, String, Score)],
    fixed: &[String],
    results_a_game: u32,
) -> Vec<(&'a str, FittedRating)> {
    let mut entries: Vec<&str> = scores.iter().map(|(entry, _, _)| entry.as_str()).collect();
    entries.dedup();
    let index = |entry: &str| entries.binary_search(&entry).ok();
    let mut points: HashMap<[usize; 2], [f64; 2]> = HashMap::new();
    for (entry, opponent, score) in scores {
        let Some((own, other)) = index(entry).zip(index(opponent)) else { continue };
        let pair = points.entry([own.min(other), own.max(other)]).or_default();
        pair[usize::from(own > other)] = score.points() / f64::from(results_a_game);
    }
    let mut encounters: Vec<Encounter> =
        points.into_iter().map(|(pair, points)| Encounter::new(pair, points)).collect();
    // In one order, so that every node adds them up alike.
    encounters.sort_by_key(|encounter| encounter.players);
    let anchors: Vec<usize> = fixed.iter().filter_map(|entry| index(entry)).collect();
    let fitted = fit_ratings(entries.len(), &encounters, &anchors);
    entries.iter().zip(fitted).filter_map(|(&entry, fitted)| Some((entry, fitted?))).collect()
}
