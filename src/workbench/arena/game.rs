//! Two running players, and one game between them.

use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use parlor_bots::{Fault, Options, Outcome, Player, PlayerSpec, StartError};
use parlor_contest::{Referee, quiet_move};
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
    /// Two if nobody turned up.
    pub(crate) faults: Vec<(Seat, Fault)>,
    /// The seats that forfeited without a move.
    pub(crate) absent: Vec<Seat>,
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
        Some(Finished {
            index,
            record,
            result,
            scores,
            times,
            startups,
            faults: Vec::new(),
            absent: Vec::new(),
            elapsed,
        })
    }
}

fn final_scores(position: &Position) -> Option<Vec<u32>> {
    position.scores().filter(|_| position.turn() == Turn::Over)
}

/// A position that random moves lead to from this one, in which `seat` is to move.
fn first_turn_of(seat: Seat, position: &Position, deal: Deal) -> Option<Position> {
    let mut position = position.clone();
    let mut rng = deal.dice(0, 0);
    while position.turn() != Turn::Seat(seat) {
        if !position.play_chance(&mut rng) {
            position.play(&quiet_move(&position, &mut rng)?).ok()?;
        }
    }
    Some(position)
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
        let mut faults = Vec::new();
        let (mut turn, mut throws) = (0, 0);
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
                            faults = self.forfeit(&mut referee, (seat, found), index, deal);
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
        let absent = referee.absent().collect();
        let record = referee.record(names).with_times(times_ms);
        let (scores, elapsed) = (final_scores(referee.position()), began.elapsed());
        Ok(Some(Finished {
            index,
            record,
            result,
            scores,
            times,
            startups,
            faults,
            absent,
            elapsed,
        }))
    }

    /// Ends the game for a fault. Returns it, with the opponent's if they are no more alive.
    fn forfeit(
        &mut self,
        referee: &mut Referee,
        (seat, fault): (Seat, Fault),
        index: u64,
        deal: Deal,
    ) -> Vec<(Seat, Fault)> {
        // Nobody wins without turning up, so an opponent who has not moved is asked to, off the record.
        let second_fault = referee.unmoved_heir(seat).and_then(|heir| {
            let position = first_turn_of(heir, referee.position(), deal)?;
            let answer = self.players[swap(index, heir.index())].choose(&position, self.move_time);
            Some((heir, answer.err()?))
        });
        let Some((heir, second_fault)) = second_fault else {
            referee.forfeit(seat, fault.reason);
            return vec![(seat, fault)];
        };
        referee.forfeit_pending_an_answer(seat, fault.reason);
        referee.forfeit(heir, second_fault.reason);
        vec![(seat, fault), (heir, second_fault)]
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
