//! The results of a tournament, as a lobby's Stats with more fields.

use std::io::{self, BufWriter, Write};

use parlor_contest::Decision;
use parlor_contest::stats::{
    GameStats, MatchState, MatchStats, Options, PlayerStats, Ranking, Winner,
};
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use super::contest::Contest;
use super::standings::{Row, Standings};
use crate::workbench::field::Alike;

#[derive(Serialize)]
struct Results<'a> {
    started: bool,
    finished: bool,
    options: Options,
    matches: Matches<'a>,
    ranking: Ranking,
    seed: u64,
    standings: &'a [Row],
    against: &'a [String],
    alike: &'a [Alike],
    warnings: &'a [String],
}

/// Loads each match's games only as it is written.
struct Matches<'a>(&'a Contest);

pub(super) fn print(contest: &Contest, standings: &Standings) -> io::Result<()> {
    let entrants = standings.rows.iter().filter(|row| row.entrant.is_some() && !row.is_shared);
    let results = Results {
        started: true,
        finished: contest.is_finished,
        options: Options { max_games: contest.games_a_match },
        matches: Matches(contest),
        ranking: Ranking { players: entrants.map(|row| row.name.clone()).collect() },
        seed: contest.seed,
        standings: &standings.rows,
        against: &standings.against,
        alike: &standings.alike,
        warnings: &standings.warnings,
    };
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, &results)?;
    out.write_all(b"\n")?;
    out.flush()
}

impl Serialize for Matches<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for place in 0..self.0.matches.len() {
            list.serialize_element(&match_stats(self.0, place).map_err(S::Error::custom)?)?;
        }
        list.end()
    }
}

fn match_stats(contest: &Contest, place: usize) -> anyhow::Result<MatchStats> {
    let meeting = &contest.matches[place];
    let series = &meeting.series;
    let name = |side: usize| contest.entrant(meeting.pairing.players[side]).name.clone();
    let (state, winner) = match series.decision() {
        Some(Decision::NoShow) => (MatchState::Finished, Winner::Undecided),
        Some(_) => {
            (MatchState::Finished, series.winner().map(name).map_or(Winner::Tie, Winner::Player))
        }
        None if meeting.has_begun => (MatchState::Playing, Winner::Undecided),
        None => (MatchState::Upcoming, Winner::Undecided),
    };
    let mut games = Vec::new();
    for (index, summary) in meeting.games.iter().enumerate() {
        let game = contest.load(place, index)?;
        let winner =
            match summary.result.winner.and_then(|seat| game.record.players.get(seat.index())) {
                Some(player) => Winner::Player(player.name.clone()),
                None if summary.result.has_verdict() => Winner::Tie,
                None => Winner::Undecided,
            };
        games.push(GameStats {
            id: index as u32 + 1,
            finished: true,
            winner,
            moves: game.record.moves,
            timing: game.elapsed_ms,
        });
    }
    let players =
        [0, 1].map(|side| PlayerStats { token: name(side), games_won: series.wins()[side] });
    Ok(MatchStats { id: (place + 1).to_string(), state, winner, players: players.into(), games })
}
