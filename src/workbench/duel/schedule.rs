//! The games of one match, handed to as many tables as there are.

use parlor_arena::{Fixture, PlayedGame, Schedule, Step};
use parlor_bots::Outcome;

use super::plan::Plan;
use super::report;
use super::tally::Tally;
use crate::workbench::journal::{Line, Tag, Tags};
use crate::workbench::output::Output;

/// A test with no limit on its games would never end against a dead program.
const MOST_UNPLAYED_OF_AN_OPEN_TEST: u64 = 20;

pub(super) struct MatchSchedule {
    plan: Plan,
    tally: Tally,
    output: Output,
    /// The games before this one have been handed out.
    next: u64,
    end: u64,
    in_play: usize,
}

impl MatchSchedule {
    pub(super) fn new(plan: Plan, tally: Tally, output: Output) -> MatchSchedule {
        let end = if tally.is_decided() { 0 } else { plan.games.unwrap_or(u64::MAX) };
        MatchSchedule { plan, tally, output, next: 0, end, in_play: 0 }
    }

    pub(super) fn finish(self) -> (Plan, Tally) {
        (self.plan, self.tally)
    }

    fn outcomes(&self) -> Vec<Outcome> {
        let wins = &self.tally.wins;
        let most = wins.iter().max();
        let is_shared = wins.iter().filter(|&wins| Some(wins) == most).count() > 1;
        let top = if is_shared { Outcome::Tie } else { Outcome::Win };
        wins.iter().map(|wins| if Some(wins) == most { top } else { Outcome::Lose }).collect()
    }
}

impl Schedule for MatchSchedule {
    fn next(&mut self, seated: Option<usize>) -> Step {
        let Some(index) = (self.next..self.end).find(|&index| !self.tally.has(index)) else {
            return match seated {
                None => Step::Done,
                Some(_) if self.in_play > 0 => Step::Wait,
                Some(_) => Step::Close(self.outcomes()),
            };
        };
        self.next = index + 1;
        self.in_play += 1;
        let contestants = self.plan.contestants.clone();
        Step::Play(Fixture { match_id: 0, contestants, index, seed: self.plan.seed, variation: 0 })
    }

    fn record(&mut self, _: &Fixture, game: PlayedGame) -> anyhow::Result<()> {
        self.in_play -= 1;
        self.tally.add(&game);
        let Plan { seed, settings, identities, .. } = &self.plan;
        let title = format!("Game {}", game.index + 1);
        self.output.write(&title, &game, || {
            let tag = Tag::new(&game, *seed, settings, identities.clone());
            Line {
                record: game.record.clone(),
                tags: Tags { r#match: Some(tag), tournament: None },
            }
        })?;
        game.forfeits.iter().for_each(|forfeit| self.output.report(&title, &game, forfeit));
        self.output.progress.advance(|| report::running_score(&self.tally));

        if self.plan.games.is_none() && self.tally.unplayed >= MOST_UNPLAYED_OF_AN_OPEN_TEST {
            self.tally.ensure_testable(&self.plan.names())?;
        }
        if self.tally.is_decided() {
            // No more is handed out than it takes to complete a pair.
            self.end = self.end.min(self.next.next_multiple_of(2));
        }
        Ok(())
    }
}
