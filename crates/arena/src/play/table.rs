//! The running players of one match, and one game among them.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Context, bail};
use parlor_bots::{Fault, Outcome, Player, Protocol, Reply};
use parlor_contest::{Referee, quiet_move};
use parlor_rules::{Position, Reason, Seat, Turn};

use super::conditions::{Clock, Conditions};
use super::deal::{Deal, mix};
use super::game::{Fixture, Forfeit, Log, PlayedGame, final_scores, side_in};
use crate::Contestant;

/// The most bytes of one player's logging that a game keeps, besides that of a forfeit.
const LONGEST_LOG: usize = 16 * 1024;

/// Plays `games` games of a match on this thread, from the one that `first` names.
pub fn play_match(
    first: Fixture,
    games: u64,
    conditions: &Conditions,
    slot: usize,
) -> anyhow::Result<Vec<PlayedGame>> {
    let mut table = Table::start(&first, conditions, slot)?;
    let indexes = first.index..first.index + games;
    indexes.map(|index| table.play(&Fixture { index, ..first.clone() }, conditions)).collect()
}

pub(super) struct Table {
    pub(super) match_id: usize,
    /// By side.
    players: Vec<Player>,
    /// The deals whose dice these processes have seen.
    seen: HashSet<Deal>,
}

impl Table {
    pub(super) fn start(
        fixture: &Fixture,
        conditions: &Conditions,
        slot: usize,
    ) -> anyhow::Result<Table> {
        let start = |contestant: &Contestant| {
            contestant.start(conditions.ruleset, &conditions.options, slot)
        };
        let players = fixture.contestants.iter().map(start).collect::<anyhow::Result<_>>()?;
        Ok(Table { match_id: fixture.match_id, players, seen: HashSet::new() })
    }

    /// Plays a game out. It is an error if the run is cancelled first, or if the machine fails a player.
    pub(super) fn play(
        &mut self,
        fixture: &Fixture,
        conditions: &Conditions,
    ) -> anyhow::Result<PlayedGame> {
        let deal = Deal::new(fixture.seed, fixture.index / self.players.len() as u64);
        if self.seen.contains(&deal) {
            self.players.iter_mut().for_each(Player::forget);
            self.seen.clear();
        }
        let mut game = Game::begin(&mut self.players, fixture, conditions, deal)?;
        while game.referee.turn() != Turn::Over {
            if conditions.options.cancel.is_cancelled() {
                bail!("it was stopped");
            }
            game.advance()?;
        }
        if game.has_later_dice {
            self.seen.insert(deal);
        }
        game.finish()
    }

    /// Tells each side how the match ended, and lets the players go.
    pub(super) fn close(mut self, outcomes: &[Outcome]) {
        for (player, &outcome) in self.players.iter_mut().zip(outcomes) {
            player.end_match(outcome);
        }
    }
}

struct Game<'a> {
    /// By side.
    players: &'a mut [Player],
    fixture: &'a Fixture,
    deal: Deal,
    referee: Referee,
    /// By seat.
    clocks: Vec<Clock>,
    /// By seat, the bytes of logging kept.
    logged: Vec<usize>,
    opening_plies: usize,
    shuffle_seed: u32,
    /// The turn of the latest throw, and how many it has had.
    throws: (usize, u64),
    /// Whether chance came after a move or in secret, so that to know it beforehand would help.
    has_later_dice: bool,
    replies: Vec<(usize, Seat, Reply)>,
    faults: Vec<(Seat, Fault)>,
    logs: Vec<Log>,
    began: Instant,
}

impl<'a> Game<'a> {
    fn begin(
        players: &'a mut [Player],
        fixture: &'a Fixture,
        conditions: &Conditions,
        deal: Deal,
    ) -> anyhow::Result<Game<'a>> {
        let sides = players.len();
        let seats = u8::try_from(sides)?;
        let opening = match fixture.contestants.iter().all(Contestant::takes_openings) {
            true => conditions.openings.position(conditions.ruleset, seats, deal)?,
            false => Position::start(conditions.ruleset, seats)?,
        };
        let shuffle_seed = mix(deal.choices(u64::MAX), fixture.index ^ fixture.variation) as u32;
        let mut clocks = Vec::new();
        for seat in (0..seats).map(Seat) {
            let side = side_in(seat, fixture.index, sides);
            let contestant = &fixture.contestants[side];
            players[side].reseed(match contestant.protocol() {
                Some(_) => shuffle_seed.into(),
                None => deal.choices((sides * side + seat.index()) as u64 ^ fixture.variation),
            });
            players[side].begin_game();
            clocks.push(Clock::new(conditions.time, contestant.odds));
        }
        Ok(Game {
            players,
            fixture,
            deal,
            opening_plies: opening.ply(),
            referee: Referee::new(opening),
            clocks,
            logged: vec![0; sides],
            shuffle_seed,
            throws: (0, 0),
            has_later_dice: false,
            replies: Vec::new(),
            faults: Vec::new(),
            logs: Vec::new(),
            began: Instant::now(),
        })
    }

    fn side(&self, seat: Seat) -> usize {
        side_in(seat, self.fixture.index, self.players.len())
    }

    fn advance(&mut self) -> anyhow::Result<()> {
        match self.referee.turn() {
            Turn::Over => {}
            Turn::Chance => self.roll(),
            // The others at a larger table play on.
            Turn::Seat(seat) if self.referee.has_left(seat) => {
                let text =
                    self.referee.position().legal().pop().context("a seat has no legal move")?;
                self.referee.play_automatic(&text)?;
            }
            Turn::Seat(seat) => self.take_turn(seat)?,
        }
        Ok(())
    }

    fn roll(&mut self) {
        let turn = self.referee.position().turns_played();
        self.throws = (turn, if turn == self.throws.0 { self.throws.1 + 1 } else { 1 });
        self.has_later_dice |=
            !self.replies.is_empty() || self.referee.position().rules().is_hidden();
        self.referee.roll(&mut self.deal.dice(turn, self.throws.1));
    }

    fn take_turn(&mut self, seat: Seat) -> anyhow::Result<()> {
        let side = self.side(seat);
        let ply = self.referee.position().ply();
        let answer =
            self.clocks[seat.index()].ask(&mut self.players[side], self.referee.position());
        let text = self.players[side].take_log();
        if !text.is_empty() && (self.logged[seat.index()] < LONGEST_LOG || answer.is_err()) {
            self.logged[seat.index()] += text.len();
            self.logs.push(Log { seat, ply, text });
        }
        match answer {
            Ok(reply) => {
                self.referee.play(seat, &reply.text)?;
                self.replies.push((ply, seat, reply));
                Ok(())
            }
            Err(fault) => self.forfeit(seat, fault),
        }
    }

    fn forfeit(&mut self, seat: Seat, fault: Fault) -> anyhow::Result<()> {
        let reason = self.blame(seat, fault)?;
        // Nobody wins without turning up, so a winner who has not moved is asked to, off the record.
        let second_fault = self.referee.unmoved_heir(seat).and_then(|heir| {
            let position = first_turn_of(heir, self.referee.position(), self.deal)?;
            let side = self.side(heir);
            let answer = self.clocks[heir.index()].ask(&mut self.players[side], &position);
            self.players[side].take_log();
            Some((heir, answer.err()?))
        });
        let Some((heir, second_fault)) = second_fault else {
            self.referee.forfeit(seat, reason);
            return Ok(());
        };
        let second_reason = self.blame(heir, second_fault)?;
        self.referee.forfeit_pending_an_answer(seat, reason);
        self.referee.forfeit(heir, second_reason);
        Ok(())
    }

    /// Notes a fault, unless it is not the player's.
    fn blame(&mut self, seat: Seat, fault: Fault) -> anyhow::Result<Reason> {
        let reason = fault.reason;
        if reason == Reason::Abandoned {
            let name = &self.fixture.contestants[self.side(seat)].name;
            bail!("game {} has no result, since {name} {}", self.fixture.index + 1, fault.message);
        }
        self.faults.push((seat, fault));
        Ok(reason)
    }

    fn finish(self) -> anyhow::Result<PlayedGame> {
        let result = self.referee.result().context("a game ended with no result")?.clone();
        let position = self.referee.position();
        let mut names = Vec::new();
        for seat in (0..position.seats()).map(Seat) {
            let side = self.side(seat);
            self.players[side].end_game(position, seat, &result);
            names.push(self.fixture.contestants[side].name.clone());
        }

        let mut times_ms = vec![0; position.ply()];
        let mut comments = None;
        let mut times = Vec::new();
        let mut startups = Vec::new();
        for (ply, seat, reply) in self.replies {
            times_ms[ply] = reply.elapsed.as_millis() as u64;
            if let Some(comment) = reply.comment {
                comments.get_or_insert_with(|| vec![String::new(); position.ply()])[ply] = comment;
            }
            match reply.includes_startup {
                true => startups.push(ply),
                false => times.push((seat, reply.elapsed)),
            }
        }
        let mut record = self.referee.record(names).with_times(times_ms);
        let was_shuffled =
            self.fixture.contestants.iter().any(|it| it.protocol() == Some(Protocol::Codingame));
        record.opening_plies = Some(self.opening_plies).filter(|&plies| plies > 0);
        record.comments = comments;
        record.house_version = self.fixture.contestants.iter().find_map(Contestant::house_version);
        record.shuffle_seed = was_shuffled.then_some(self.shuffle_seed);

        let forfeit = |(seat, fault): (Seat, Fault)| Forfeit {
            seat,
            reason: fault.reason,
            limit: fault.limit,
            absent: !self.referee.has_moved(seat),
            report: fault.to_string(),
            fault: Some(Box::new(fault)),
        };

        Ok(PlayedGame {
            index: self.fixture.index,
            record,
            result,
            scores: final_scores(position),
            times,
            startups,
            forfeits: self.faults.into_iter().map(forfeit).collect(),
            logs: self.logs,
            elapsed: self.began.elapsed(),
        })
    }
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
