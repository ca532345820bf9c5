//! Two running players, and one game between them.

use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use parlor_bots::{Fault, Options, Outcome, Player, PlayerSpec, StartError};
use parlor_contest::Referee;
use parlor_rules::{GameResult, Position, Record, Ruleset, Seat, Turn};

use super::deal::Deal;
use super::stop::is_halted;

/// The two sides of a match. Side 0 has seat 0 in the even games, counted from 0.
pub(crate) struct Table {
    ruleset: Ruleset,
    players: [Player; 2],
    names: [String; 2],
    move_time: Duration,
}

/// A game with a result.
pub(crate) struct Finished {
    /// Its place in the match, from 0.
    pub(crate) index: u64,
    pub(crate) record: Record,
    pub(crate) result: GameResult,
    /// Each seat's points, in a game that has points and was played out.
    pub(crate) scores: Option<Vec<u32>>,
    /// Who made each move and how long it took, leaving out those that include a program's start.
    pub(crate) times: Vec<(Seat, Duration)>,
    /// The plies of those that were left out.
    pub(crate) startups: Vec<usize>,
    pub(crate) fault: Option<(Seat, Fault)>,
    pub(crate) elapsed: Duration,
}

/// The side in a seat of a game, which is also the seat of a side.
fn swap(index: u64, place: usize) -> usize {
    place ^ (index % 2) as usize
}

impl Finished {
    pub(crate) fn side(&self, seat: Seat) -> usize {
        swap(self.index, seat.index())
    }

    /// A game from an earlier run, whose times are known only to the millisecond.
    pub(crate) fn recall(
        index: u64,
        record: Record,
        opening: usize,
        startups: Vec<usize>,
    ) -> Option<Self> {
        let (position, result) = (record.position().ok()?, record.result.clone()?);
        let times = (record.times_ms.iter().flatten().enumerate().skip(opening))
            .filter(|(ply, _)| !startups.contains(ply))
            .filter_map(|(ply, &ms)| Some((position.mover(ply)?, Duration::from_millis(ms))))
            .collect();
        let (scores, elapsed) = (final_scores(&position), Duration::ZERO);
        Some(Finished { index, record, result, scores, times, startups, fault: None, elapsed })
    }
}

fn final_scores(position: &Position) -> Option<Vec<u32>> {
    position.scores().filter(|_| position.turn() == Turn::Over)
}

impl Table {
    pub(crate) fn start(
        ruleset: Ruleset,
        [first, second]: [&PlayerSpec; 2],
        names: [String; 2],
        options: &Options,
        move_time: Duration,
    ) -> Result<Table, StartError> {
        let players =
            [Player::start(first, ruleset, options)?, Player::start(second, ruleset, options)?];
        Ok(Table { ruleset, players, names, move_time })
    }

    /// Plays a game out, unless everything is halted first.
    pub(crate) fn play(&mut self, index: u64, deal: Deal) -> anyhow::Result<Option<Finished>> {
        // Games run on threads that nobody joins, so a panic would be awaited for ever.
        catch_unwind(AssertUnwindSafe(|| self.referee(index, deal)))
            .unwrap_or_else(|_| bail!("game {} met a bug in Parlor", index + 1))
    }

    fn referee(&mut self, index: u64, deal: Deal) -> anyhow::Result<Option<Finished>> {
        let began = Instant::now();
        let mut referee = Referee::new(deal.opening(self.ruleset)?);
        for (side, player) in self.players.iter_mut().enumerate() {
            player.reseed(deal.house(side, swap(index, side)));
            player.begin_game();
        }
        let (mut times_ms, mut times, mut startups) = (Vec::new(), Vec::new(), Vec::new());
        let (mut fault, mut turn, mut throws) = (None, 0, 0);
        while !is_halted() {
            let position = referee.position();
            let ply = position.ply();
            times_ms.resize(ply, 0);
            match referee.turn() {
                Turn::Over => break,
                Turn::Chance => {
                    throws = if turn == position.turns_played() { throws + 1 } else { 1 };
                    turn = position.turns_played();
                    referee.roll(&mut deal.dice(turn, throws));
                }
                Turn::Seat(seat) => {
                    match self.players[swap(index, seat.index())].choose(position, self.move_time) {
                        Ok(reply) => {
                            referee.play(seat, &reply.text)?;
                            times_ms.push(reply.elapsed.as_millis() as u64);
                            match reply.includes_startup {
                                true => startups.push(ply),
                                false => times.push((seat, reply.elapsed)),
                            }
                        }
                        Err(found) => {
                            referee.forfeit(seat, found.reason);
                            fault = Some((seat, found));
                        }
                    }
                }
            }
        }
        // A halt kills the programs, which is no fault of theirs.
        if is_halted() {
            return Ok(None);
        }

        let result = referee.result().context("a game ended with no result")?.clone();
        for seat in [Seat(0), Seat(1)] {
            self.players[swap(index, seat.index())].end_game(referee.position(), seat, &result);
        }
        let names = [0, 1].map(|seat| self.names[swap(index, seat)].clone());
        let record = referee.record(names).with_times(times_ms);
        let (scores, elapsed) = (final_scores(referee.position()), began.elapsed());
        Ok(Some(Finished { index, record, result, scores, times, startups, fault, elapsed }))
    }

    /// Tells the players how side 0 did against side 1, and lets them go.
    pub(crate) fn close(mut self, first: Ordering) {
        for (player, standing) in self.players.iter_mut().zip([first, first.reverse()]) {
            player.end_match(match standing {
                Ordering::Greater => Outcome::Win,
                Ordering::Less => Outcome::Lose,
                Ordering::Equal => Outcome::Tie,
            });
        }
    }
}
