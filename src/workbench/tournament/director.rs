//! Hands out a tournament's matches, one to a table, and counts their games.
//!
//! Programs run only during their matches, so a large field costs no more memory than a small one.

use std::collections::{HashMap, HashSet, VecDeque};

use parlor_arena::{Digest, Fixture, Log, PlayedGame, Schedule, Step, mix};
use parlor_bots::Outcome;
use parlor_contest::Pairing;

use super::contest::{Contest, Summary, System};
use super::resume::{Earlier, GameKey, version};
use crate::games::tell;
use crate::workbench::journal::{Identity, Line, Settings, Tag, Tags};
use crate::workbench::output::{Output, forfeit_report};

/// The most bytes of one player's logging that a run keeps for its feedback.
const MOST_LOGGED: usize = 1 << 20;

pub(super) struct Director {
    contest: Contest,
    earlier: Earlier,
    settings: Settings,
    output: Output,
    /// By player.
    identities: Vec<Identity>,
    /// By player, the bytes of logging that may still be kept.
    room_for_logs: Vec<usize>,
    /// How often two players have been paired, the lower first.
    meetings: HashMap<[usize; 2], u64>,
    /// The matches that no table has yet.
    waiting: VecDeque<usize>,
    unfinished: usize,
    recalled: u64,
    /// The entries of which a forfeit has been reported.
    reported: HashSet<usize>,
}

impl Director {
    pub(super) fn new(
        contest: Contest,
        earlier: Earlier,
        settings: Settings,
        keeps_logs: bool,
        output: Output,
    ) -> Director {
        let identities: Vec<Identity> =
            contest.field.entrants.iter().filter_map(|entrant| entrant.identity()).collect();
        Director {
            room_for_logs: vec![if keeps_logs { MOST_LOGGED } else { 0 }; identities.len()],
            identities,
            contest,
            earlier,
            settings,
            output,
            meetings: HashMap::new(),
            waiting: VecDeque::new(),
            unfinished: 0,
            recalled: 0,
            reported: HashSet::new(),
        }
    }

    pub(super) fn finish(self) -> Contest {
        self.output.progress.clear();
        if self.recalled > 0 {
            tell(format!("note: {} games were taken from earlier runs", self.recalled));
        }
        self.contest
    }

    fn key(&self, players: [usize; 2], rematch: u64, index: u64) -> GameKey {
        let sides = players.map(|player| version(&self.identities[player]));
        GameKey { seed: self.contest.seed, sides, rematch, index }
    }

    fn add_match(&mut self, mut pairing: Pairing) {
        let [first, second] = pairing.players;
        let met = self.meetings.entry([first.min(second), first.max(second)]).or_default();
        let rematch = std::mem::replace(met, *met + 1);
        // In a field that has grown, the other may now be first, and their games must still count.
        let has_begun = |players| self.earlier.game(self.key(players, rematch, 0)).is_some();
        if !has_begun([first, second])
            && has_begun([second, first])
            && matches!(self.contest.system, System::Format(_))
        {
            pairing.players.reverse();
        }
        let place = self.contest.matches.len();
        self.contest.matches.push(self.contest.meeting(pairing, rematch));
        self.unfinished += 1;
        self.catch_up(place);
        if !self.contest.matches[place].series.is_over() {
            self.waiting.push_back(place);
        }
    }

    /// Counts the match's next games for as long as an earlier run has played them.
    fn catch_up(&mut self, place: usize) {
        loop {
            let meeting = &self.contest.matches[place];
            if meeting.series.is_over() {
                self.unfinished -= 1;
                return;
            }
            let key =
                self.key(meeting.pairing.players, meeting.rematch, meeting.games.len() as u64);
            let Some(game) = self.earlier.game(key) else { return };
            self.contest.matches[place].count(game.clone());
            self.output.progress.skip(1);
            self.recalled += 1;
        }
    }

    fn next_of(&mut self, place: usize) -> Step {
        self.contest.matches[place].has_begun = true;
        let meeting = &self.contest.matches[place];
        if meeting.series.is_over() {
            return Step::Close(match meeting.series.winner() {
                Some(0) => vec![Outcome::Win, Outcome::Lose],
                Some(_) => vec![Outcome::Lose, Outcome::Win],
                None => vec![Outcome::Tie; 2],
            });
        }
        let entrants = meeting.pairing.players.map(|player| self.contest.entrant(player));
        Step::Play(Fixture {
            match_id: place,
            contestants: entrants.iter().filter_map(|entrant| entrant.ready.clone().ok()).collect(),
            index: meeting.games.len() as u64,
            // Everyone has the same openings and dice, whoever else is in the field.
            seed: mix(self.contest.seed, meeting.rematch),
            variation: match self.contest.system {
                System::Format(_) => Digest::of(entrants.map(|entrant| &entrant.key)).number(),
                System::Gauntlet { .. } => 0,
            },
        })
    }

    fn line_of(&mut self, place: usize, game: &PlayedGame) -> Line {
        let meeting = &self.contest.matches[place];
        let players = meeting.pairing.players;
        let identities = players.map(|player| self.identities[player].clone());
        let mut tag = Tag::new(game, self.contest.seed, &self.settings, identities.into());
        tag.rematch = meeting.rematch;
        let mut has_room = |log: &&Log| {
            let room = &mut self.room_for_logs[players[game.side(log.seat)]];
            *room = room.saturating_sub(log.text.len());
            *room > 0
        };
        tag.logs = game.logs.iter().filter(&mut has_room).cloned().collect();
        Line { record: game.record.clone(), tags: Tags { r#match: None, tournament: Some(tag) } }
    }

    /// A class's forfeits would fill the screen, so each entry gets one line, and the rest is in its feedback.
    fn report_forfeits(&mut self, place: usize, title: &str, game: &PlayedGame) {
        for forfeit in &game.forfeits {
            let player = self.contest.matches[place].pairing.players[game.side(forfeit.seat)];
            if !self.contest.entrant(player).is_entry {
                self.output.report(title, game, forfeit);
            } else if self.reported.insert(player) {
                let report = forfeit_report(title, &game.record, forfeit);
                self.output.progress.tell(report.lines().next().unwrap_or_default().to_owned());
            }
        }
    }
}

impl Schedule for Director {
    fn next(&mut self, seated: Option<usize>) -> Step {
        loop {
            if let Some(place) = seated.or_else(|| self.waiting.pop_front()) {
                return self.next_of(place);
            } else if self.unfinished > 0 {
                return Step::Wait;
            }
            let pairings = self.contest.next_pairings();
            if pairings.is_empty() {
                self.contest.is_finished = true;
                return Step::Done;
            }
            pairings.into_iter().for_each(|pairing| self.add_match(pairing));
        }
    }

    fn record(&mut self, fixture: &Fixture, mut game: PlayedGame) -> anyhow::Result<()> {
        let place = fixture.match_id;
        let meeting = &self.contest.matches[place];
        let round = meeting.pairing.round;
        let title = self.contest.title(meeting, meeting.games.len());
        game.record.round = Some(round);
        game.record.match_id = Some((place + 1).to_string());

        let line = self.line_of(place, &game);
        let summary = Summary::of(&game, self.contest.archive.store(&line)?);
        self.output.write(&title, &game, || line)?;
        self.report_forfeits(place, &title, &game);
        if game.index >= self.contest.games_a_match.into() {
            self.output.progress.lengthen();
        }
        self.output.progress.advance(|| title);
        self.contest.matches[place].count(summary);
        self.catch_up(place);
        Ok(())
    }
}
