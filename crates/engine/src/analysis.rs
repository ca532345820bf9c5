//! Grades for every decision of a game.

use parlor_rules::{Position, RulesError, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Outlook;
use crate::experts::expert;

/// A game, or its first plies, looked over by the engine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// What the values and losses are measured in.
    pub unit: Unit,
    /// One for the start and one after each ply.
    pub outlooks: Vec<Outlook>,
    /// One for each move by a seat.
    pub decisions: Vec<Decision>,
    /// For each seat when the unit is points, and otherwise empty.
    pub splits: Vec<Split>,
}

/// What values and losses are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unit {
    /// Winning chances from 0 to 1, a draw counting half.
    Chances,
    /// Expected points.
    Points,
}

/// One move by a seat, beside the engine's choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Decision {
    /// Its index in `moves`.
    pub ply: usize,
    /// Who moved.
    pub seat: Seat,
    /// The move that was made.
    pub played: String,
    /// The move that the engine prefers.
    pub best: String,
    /// What the move gave up.
    pub loss: f64,
    /// How bad that loss is.
    pub grade: Grade,
}

/// How much a move gave up, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// The best move, or one as good as the engine can tell.
    Best,
    /// At least 5% of winning chances, or 0.005 points.
    Inaccuracy,
    /// At least 10% of winning chances, or 2 points.
    Mistake,
    /// At least 20% of winning chances, or 6 points.
    Blunder,
}

/// Where a score came from: `score = expected + luck - mistakes`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Split {
    /// The mean score of optimal play.
    pub expected: f64,
    /// What the dice added to that.
    pub luck: f64,
    /// What the decisions gave up.
    pub mistakes: f64,
    /// The final score; in an unfinished game, the expected one.
    pub score: f64,
}

impl Unit {
    fn grade(self, loss: f64) -> Grade {
        let thresholds = match self {
            Unit::Chances => [0.05, 0.1, 0.2],
            Unit::Points => [0.005, 2.0, 6.0],
        };
        let passed = thresholds.into_iter().filter(|&threshold| loss >= threshold).count();
        [Grade::Best, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder][passed]
    }
}

impl Analysis {
    /// Analyses the game that led to `last`. Blocks for up to about 100 ms a ply.
    pub fn of(last: &Position) -> Result<Analysis, RulesError> {
        Analysis::ensure_offered(last)?;
        let mut position = last.back_to(0)?;
        let mut outlooks = vec![Outlook::of(&position)];
        for text in last.moves() {
            position.play(text)?;
            outlooks.push(Outlook::of(&position));
        }
        Ok(Analysis::from_outlooks(last, outlooks))
    }

    /// Fails, with the reason, for a game whose grades would mislead.
    pub fn ensure_offered(last: &Position) -> Result<(), RulesError> {
        let rules = last.rules();
        let why = if rules.is_hidden() {
            "its players cannot see everything, so the engine cannot judge their moves"
        } else if last.seats() == 1 && expert(last.ruleset()).unit() == Unit::Chances {
            "random play is no measure of the points in a game for one"
        } else {
            return Ok(());
        };
        Err(RulesError::Script(format!("{rules} has no analysis: {why}")))
    }

    /// Leaves the first `plies` moves ungraded, since no player chose them.
    #[must_use]
    pub fn after_opening(mut self, plies: usize) -> Analysis {
        self.decisions.retain(|decision| decision.ply >= plies);
        self
    }

    /// Grades as much of the game that led to `last` as `outlooks` covers, from its start.
    pub fn from_outlooks(last: &Position, mut outlooks: Vec<Outlook>) -> Analysis {
        let expert = expert(last.ruleset());
        let unit = expert.unit();
        // A move on which a script failed has no outcome to grade.
        outlooks.truncate(last.ply() + usize::from(last.failure().is_none()));
        if unit == Unit::Chances {
            use_hindsight(last, &mut outlooks);
        }
        let value = |outlook: &Outlook, seat: Seat| {
            outlook.values.get(seat.index()).copied().unwrap_or(0.0)
        };
        let decision = |(ply, pair): (usize, &[Outlook])| {
            let (seat, played, best) =
                (last.mover(ply)?, last.moves()[ply].clone(), pair[0].best.clone()?);
            let loss = value(&pair[0], seat) - value(&pair[1], seat);
            let loss = if played == best || loss < 1e-9 { 0.0 } else { loss };
            let margin =
                if pair[0].exact && pair[1].exact { 0.0 } else { expert.margin_of_error() };
            Some(Decision { ply, seat, played, best, loss, grade: unit.grade(loss - margin) })
        };
        let decisions: Vec<Decision> =
            outlooks.windows(2).enumerate().filter_map(decision).collect();
        let split = |seat| {
            let throws =
                outlooks.windows(2).enumerate().filter(|&(ply, _)| last.mover(ply).is_none());
            let own = decisions.iter().filter(|decision| decision.seat == seat);
            Some(Split {
                expected: value(outlooks.first()?, seat),
                luck: throws.fold(0.0, |luck, (_, pair)| {
                    luck + value(&pair[1], seat) - value(&pair[0], seat)
                }),
                mistakes: own.fold(0.0, |sum, decision| sum + decision.loss),
                score: value(outlooks.last()?, seat),
            })
        };
        let seats = if unit == Unit::Points { 0..last.seats() } else { 0..0 };
        let splits = seats.map(Seat).filter_map(split).collect();
        Analysis { unit, outlooks, decisions, splits }
    }
}

/// A later search sees further. Where the move played turned out better than the engine's choice
/// had promised, it was the best, and its outcome is the truer value of the position before it.
fn use_hindsight(last: &Position, outlooks: &mut [Outlook]) {
    for ply in (0..outlooks.len().saturating_sub(1)).rev() {
        let Some(seat) = last.mover(ply).filter(|_| !outlooks[ply].exact) else { continue };
        let (played, later) = (&last.moves()[ply], outlooks[ply + 1].clone());
        let outlook = &mut outlooks[ply];
        let is_win = later.exact && later.values.get(seat.index()) == Some(&1.0);
        if later.values.get(seat.index()) > outlook.values.get(seat.index()) {
            *outlook = Outlook { values: later.values, exact: is_win, best: Some(played.clone()) };
        }
    }
}
