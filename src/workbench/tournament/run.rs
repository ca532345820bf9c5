//! Runs a tournament round by round, with a thread for each match in play.
//!
//! Programs run only during their matches, so a large field costs no more memory than a small one.

use std::cmp::Ordering;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use anyhow::Context;
use indicatif::ProgressBar;
use parlor_bots::Player;
use parlor_contest::stats::{GameStats, Winner};

use super::{Contest, LocalTournament};
use crate::workbench::arena::{self, Deal, Finished, Journal, Table};

/// Programs that are tried at once before the first game.
const TRIED_AT_ONCE: usize = 16;
const BACKLOG: usize = 64;

enum Event {
    /// A game of the match at this place in the contest.
    Game(usize, Box<Finished>),
    MatchOver(anyhow::Result<()>),
    Stop,
}

/// Starts each program once, so that a mistyped command is an error before any game.
pub(super) fn try_players(command: &LocalTournament) -> anyhow::Result<()> {
    let options = command.shared.clock.options();
    for batch in command.players.chunks(TRIED_AT_ONCE) {
        thread::scope(|scope| {
            batch.iter().try_for_each(|spec| {
                let player = Player::start(spec, command.ruleset, &options)?;
                thread::Builder::new().spawn_scoped(scope, || drop(player))?;
                anyhow::Ok(())
            })
        })?;
    }
    Ok(())
}

pub(super) fn play(
    command: &LocalTournament,
    contest: &mut Contest,
    journal: Option<Journal>,
) -> anyhow::Result<()> {
    let (sender, events) = mpsc::sync_channel(BACKLOG);
    let stopper = sender.clone();
    arena::on_stop(move || drop(stopper.send(Event::Stop)))?;
    let games = u64::from(contest.tournament.expected_matches()) * u64::from(command.games);
    let progress = arena::progress_bar(Some(games))?;
    let mut director = Director { command, contest, journal, progress, sender, events };
    let ending = director.play_rounds();
    director.progress.finish_and_clear();
    arena::halt();
    ending
}

struct Director<'a> {
    command: &'a LocalTournament,
    contest: &'a mut Contest,
    journal: Option<Journal>,
    progress: ProgressBar,
    sender: SyncSender<Event>,
    events: Receiver<Event>,
}

impl Director<'_> {
    fn play_rounds(&mut self) -> anyhow::Result<()> {
        let concurrency = self.command.shared.concurrency();
        loop {
            let round = self.contest.tournament.next_round(self.contest.history().played(), &[]);
            let Some(first) = round.first() else { break };
            self.progress.set_message(format!("round {}", first.round));
            let mut waiting = self.contest.matches.len()..self.contest.matches.len() + round.len();
            for pairing in round {
                self.contest.matches.push(self.contest.meeting(pairing));
            }
            let mut in_play = 0;
            while in_play > 0 || !waiting.is_empty() {
                for place in waiting.by_ref().take(concurrency - in_play) {
                    self.begin(place)?;
                    in_play += 1;
                }
                match self.events.recv()? {
                    Event::Game(place, game) => self.count(place, *game)?,
                    Event::MatchOver(ending) => ending.map(|()| in_play -= 1)?,
                    Event::Stop => return Ok(()),
                }
            }
        }
        self.contest.is_finished = true;
        Ok(())
    }

    fn begin(&mut self, place: usize) -> anyhow::Result<()> {
        let LocalTournament { ruleset, players, shared, .. } = self.command;
        let meeting = &mut self.contest.matches[place];
        let specs = meeting.pairing.players.map(|player| &players[player]);
        let names = meeting.pairing.players.map(|player| self.contest.names[player].clone());
        let options = shared.player_options();
        let mut table = Table::start(*ruleset, specs, names, &options, shared.clock.move_time)?;
        meeting.has_begun = true;

        let (mut series, sender) = (meeting.series.clone(), self.sender.clone());
        let seed = arena::mix(self.contest.seed, place as u64);
        let plies = shared.opening_plies(*ruleset, specs);
        let work = move || {
            while !series.is_over() {
                let index = series.played().into();
                let game = match table.play(index, Deal::new(seed, index, plies)) {
                    Ok(Some(game)) => game,
                    Ok(None) => return,
                    Err(error) => return drop(sender.send(Event::MatchOver(Err(error)))),
                };
                series.record_with_absences(&game.result, game.absent.iter().copied());
                let _ = sender.send(Event::Game(place, Box::new(game)));
            }
            table.close(match series.winner() {
                Some(0) => Ordering::Greater,
                Some(_) => Ordering::Less,
                None => Ordering::Equal,
            });
            let _ = sender.send(Event::MatchOver(Ok(())));
        };
        thread::Builder::new().spawn(work).context("cannot start a thread; lower --concurrency")?;
        Ok(())
    }

    fn count(&mut self, place: usize, mut game: Finished) -> anyhow::Result<()> {
        let meeting = &mut self.contest.matches[place];
        game.record.round = Some(meeting.pairing.round);
        game.record.match_id = Some((place + 1).to_string());
        meeting.series.record_with_absences(&game.result, game.absent.iter().copied());
        for &(seat, _) in &game.faults {
            meeting.forfeits[game.side(seat)] += 1;
        }
        let name = |seat: usize| game.record.players[seat].name.clone();
        let id = meeting.series.played();
        if self.command.shared.json {
            meeting.games.push(GameStats {
                id,
                finished: true,
                winner: match game.result.winner {
                    Some(seat) => Winner::Player(name(seat.index())),
                    None if game.result.has_verdict() => Winner::Tie,
                    None => Winner::Undecided,
                },
                moves: game.record.moves.clone(),
                timing: game.elapsed.as_millis() as u64,
            });
        }
        if id > self.command.games {
            self.progress.inc_length(1);
        }
        self.progress.inc(1);
        let title =
            format!("Round {}, {} v {}, game {id}", meeting.pairing.round, name(0), name(1));
        arena::publish(&game, &title, None, &mut self.journal, &self.progress)
    }
}
