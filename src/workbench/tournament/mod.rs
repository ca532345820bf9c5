//! `parlor tournament`: many players, with the server's pairings and standings.

mod report;
mod run;

use anyhow::ensure;
use parlor_bots::{PlayerSpec, unique_names};
use parlor_contest::stats::GameStats;
use parlor_contest::{Format, History, Pairing, Series, Tournament};
use parlor_rules::Ruleset;

use super::arena::{Journal, PLAYER_HELP, Shared};
use crate::games::{print, print_json, usage};

/// Play a tournament among bots on this machine
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYER_HELP}

Examples:
  parlor tournament uttt house:random house:easy house:medium 'python3 bot.py'
  parlor tournament uttt entries/* --format swiss --games 4 --out games.jsonl"))]
pub(crate) struct LocalTournament {
    /// What is played, such as uttt, tictactoe, three or yahtzee
    ruleset: Ruleset,
    /// From 2 to 256 players, best seed first
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<PlayerSpec>,
    /// round-robin, double-elimination or swiss
    #[arg(long, default_value = "round-robin")]
    format: Format,
    /// Games a match
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    #[command(flatten)]
    shared: Shared,
}

/// A tournament so far.
struct Contest {
    tournament: Tournament,
    names: Vec<String>,
    seed: u64,
    games_a_match: u32,
    matches: Vec<Meeting>,
    is_finished: bool,
}

/// One match so far.
struct Meeting {
    pairing: Pairing,
    series: Series,
    has_begun: bool,
    /// Kept only for JSON.
    games: Vec<GameStats>,
    /// By side.
    forfeits: [u32; 2],
}

impl Contest {
    fn meeting(&self, pairing: Pairing) -> Meeting {
        let series = self.tournament.series(pairing.players, self.games_a_match);
        Meeting { pairing, series, has_begun: false, games: Vec::new(), forfeits: [0; 2] }
    }

    fn history(&self) -> History {
        let mut history = History::default();
        for meeting in &self.matches {
            history.add(meeting.pairing, &meeting.series);
        }
        history
    }
}

impl LocalTournament {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let mut contest = Contest {
            tournament: Tournament::new(self.format, self.players.len()).map_err(usage)?,
            names: unique_names(&self.players),
            seed: self.shared.seed_or_random(),
            games_a_match: self.games,
            matches: Vec::new(),
            is_finished: false,
        };
        self.shared.check(self.ruleset, &self.players)?;
        let journal = self.shared.out.as_ref().map(|path| Journal::open(path, drop)).transpose()?;
        run::try_players(&self)?;

        let ending = run::play(&self, &mut contest, journal);
        match self.shared.json {
            true => print_json(&report::stats(&contest))?,
            false => print(report::text(&contest, self.ruleset))?,
        }
        ending?;
        ensure!(contest.is_finished, "the tournament was stopped");
        Ok(())
    }
}
