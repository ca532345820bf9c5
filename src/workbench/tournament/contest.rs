//! A tournament so far.

use anyhow::Context;
use parlor_arena::{Forfeit, Log, PlayedGame};
use parlor_contest::{Format, History, Pairing, Series, Tournament, TournamentError};
use parlor_rules::{GameResult, Record, Rules, Seat};

use super::archive::{Archive, Place};
use crate::workbench::field::{Entrant, Field};
use crate::workbench::journal::Line;

pub(super) struct Contest {
    pub(super) ruleset: Rules,
    pub(super) field: Field,
    /// The entrants who can play. A pairing names a player by their place in this.
    pub(super) players: Vec<usize>,
    pub(super) system: System,
    pub(super) games_a_match: u32,
    pub(super) seed: u64,
    pub(super) matches: Vec<Meeting>,
    pub(super) archive: Archive,
    pub(super) is_finished: bool,
}

/// Who meets whom.
#[derive(Clone, Copy)]
pub(super) enum System {
    Format(Tournament),
    /// Each of the first `students` players meets each of the others. There may be none of either.
    Gauntlet {
        students: usize,
    },
}

/// One match so far.
pub(super) struct Meeting {
    pub(super) pairing: Pairing,
    /// How often these two had met before.
    pub(super) rematch: u64,
    pub(super) series: Series,
    pub(super) has_begun: bool,
    pub(super) games: Vec<Summary>,
}

/// What the tables need of a game.
#[derive(Clone)]
pub(super) struct Summary {
    pub(super) place: Place,
    pub(super) result: GameResult,
    pub(super) forfeiters: Vec<Seat>,
    pub(super) absent: Vec<Seat>,
    /// How its script failed. Such a game counts for nobody.
    pub(super) failure: Option<String>,
}

/// A whole game, under today's names.
pub(super) struct StoredGame {
    pub(super) record: Record,
    pub(super) title: String,
    pub(super) forfeits: Vec<Forfeit>,
    pub(super) logs: Vec<Log>,
    pub(super) elapsed_ms: u64,
}

impl Summary {
    pub(super) fn of(game: &PlayedGame, place: Place) -> Summary {
        let forfeiters = game.forfeits.iter().map(|forfeit| forfeit.seat).collect();
        Summary {
            place,
            result: game.result.clone(),
            forfeiters,
            absent: game.absent().collect(),
            failure: game.record.failure.clone(),
        }
    }
}

impl Meeting {
    pub(super) fn count(&mut self, game: Summary) {
        self.series.record_with_absences(&game.result, game.absent.iter().copied());
        self.games.push(game);
        self.has_begun = true;
    }

    /// The player in each seat of the game at this place.
    pub(super) fn seating(&self, game: usize) -> [usize; 2] {
        let [first, second] = self.pairing.players;
        if game.is_multiple_of(2) { [first, second] } else { [second, first] }
    }
}

impl Contest {
    pub(super) fn new(
        ruleset: Rules,
        field: Field,
        format: Format,
        games_a_match: u32,
        seed: u64,
        archive: Archive,
    ) -> Result<Contest, String> {
        let players: Vec<usize> = (0..field.entrants.len())
            .filter(|&place| field.entrants[place].ready.is_ok())
            .collect();
        let students = players.iter().filter(|&&place| !field.entrants[place].is_fixed).count();
        let system = if students < players.len() || students < 2 {
            System::Gauntlet { students }
        } else {
            let too_many =
                |error: TournamentError| format!("{error}; with --against there is no such limit");
            System::Format(Tournament::new(format, students).map_err(too_many)?)
        };
        Ok(Contest {
            ruleset,
            field,
            players,
            system,
            games_a_match,
            seed,
            matches: Vec::new(),
            archive,
            is_finished: false,
        })
    }

    pub(super) fn entrant(&self, player: usize) -> &Entrant {
        &self.field.entrants[self.players[player]]
    }

    /// The fixed opponents, as players.
    pub(super) fn fixed(&self) -> std::ops::Range<usize> {
        match self.system {
            System::Format(_) => 0..0,
            System::Gauntlet { students } => students..self.players.len(),
        }
    }

    pub(super) fn expected_games(&self) -> u64 {
        let matches = match self.system {
            System::Format(tournament) => u64::from(tournament.expected_matches()),
            System::Gauntlet { students } => (students * self.fixed().len()) as u64,
        };
        matches * u64::from(self.games_a_match)
    }

    /// The pairings that are known once every match so far is over. Where results change none, that is all.
    pub(super) fn next_pairings(&self) -> Vec<Pairing> {
        match self.system {
            System::Format(tournament) if tournament.format() != Format::RoundRobin => {
                tournament.next_round(self.history().played(), &[])
            }
            _ if !self.matches.is_empty() => Vec::new(),
            System::Format(tournament) => tournament.upcoming(0, &[]),
            System::Gauntlet { students } => {
                let against = |student| {
                    (1..).zip(self.fixed()).map(move |(round, fixed)| Pairing {
                        round,
                        players: [student, fixed],
                        bracket: None,
                    })
                };
                (0..students).flat_map(against).collect()
            }
        }
    }

    pub(super) fn meeting(&self, pairing: Pairing, rematch: u64) -> Meeting {
        let series = match self.system {
            System::Format(tournament) => tournament.series(pairing.players, self.games_a_match),
            System::Gauntlet { .. } => Series::new(2, self.games_a_match),
        };
        Meeting { pairing, rematch, series, has_begun: false, games: Vec::new() }
    }

    pub(super) fn history(&self) -> History {
        let mut history = History::default();
        for meeting in &self.matches {
            history.add(meeting.pairing, &meeting.series);
        }
        history
    }

    /// Each entrant's games, as the places of the match and of the game in it.
    pub(super) fn games_by_entrant(&self) -> Vec<Vec<(usize, usize)>> {
        let mut games = vec![Vec::new(); self.field.entrants.len()];
        for (place, meeting) in self.matches.iter().enumerate() {
            for player in meeting.pairing.players {
                games[self.players[player]]
                    .extend((0..meeting.games.len()).map(|game| (place, game)));
            }
        }
        games
    }

    pub(super) fn title(&self, meeting: &Meeting, game: usize) -> String {
        let [first, second] = meeting.seating(game).map(|player| &self.entrant(player).name);
        format!("Round {}, {first} v {second}, game {}", meeting.pairing.round, game + 1)
    }

    pub(super) fn load(&self, place: usize, game: usize) -> anyhow::Result<StoredGame> {
        let meeting = &self.matches[place];
        let Line { mut record, tags } = self.archive.load(meeting.games[game].place)?;
        let tag = tags.tournament.context("a stored game has lost its settings")?;
        for (seated, player) in record.players.iter_mut().zip(meeting.seating(game)) {
            seated.name.clone_from(&self.entrant(player).name);
        }
        record.round = Some(meeting.pairing.round);
        record.match_id = Some((place + 1).to_string());
        Ok(StoredGame {
            record,
            title: self.title(meeting, game),
            forfeits: tag.forfeits,
            logs: tag.logs,
            elapsed_ms: tag.elapsed_ms,
        })
    }
}
