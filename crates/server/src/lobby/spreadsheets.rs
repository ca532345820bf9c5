//! A contest's results, for spreadsheets.

use std::collections::HashMap;

use parlor_api::{LobbyId, MatchId};
use parlor_contest::Tournament;

use super::contest::{ContestRow, MatchRow, MatchStage};
use super::earlier::chosen_contest;
use super::records::GAMES_AT_ONCE;
use super::{Lobbies, contest_view, queries};
use crate::game::queries as games;
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::text;

/// The heading, and then the rows.
type Table = Vec<Vec<String>>;

/// What every row of the standings ends with.
const ABOUT_A_PLAYER: [&str; 5] = ["forfeits", "status", "player id", "account", "account id"];

struct Results {
    contest: ContestRow,
    matches: Vec<MatchRow>,
    /// By match and side.
    forfeits: HashMap<(MatchId, usize), u32>,
}

impl Lobbies {
    pub(crate) async fn standings_csv(
        &self,
        lobby: &LobbyId,
        contest: Option<u32>,
    ) -> Result<String> {
        let results = self.results(lobby, contest).await?;
        write(&match results.contest.tournament() {
            Some(tournament) => results.tournament_standings(tournament),
            None => results.match_standings(),
        })
    }

    pub(crate) async fn matches_csv(
        &self,
        lobby: &LobbyId,
        contest: Option<u32>,
    ) -> Result<String> {
        let results = self.results(lobby, contest).await?;
        let sides = 1..=results.matches.first().map_or(2, |row| row.sides.len());
        let mut heading = cells(["round", "state", "winner", "games drawn"]);
        for side in sides.clone() {
            heading.extend([format!("player {side}"), format!("games won {side}")]);
        }
        heading.extend(cells(["decision", "no-shows", "match id"]));
        for side in sides {
            heading.extend([format!("forfeits {side}"), format!("account {side}")]);
        }
        let mut table = vec![heading];
        table.extend(results.matches.iter().map(|row| results.match_row(row)));
        write(&table)
    }

    async fn results(&self, lobby: &LobbyId, number: Option<u32>) -> Result<Results> {
        let mut db = self.services.store.read_for_export().await?;
        let Some(contest) = chosen_contest(&mut db, lobby, number).await? else {
            refuse!(Conflict, "This lobby has no results yet. Start it first.")
        };
        let matches = queries::matches(&mut db, &contest).await?;
        let forfeits = count_forfeits(&mut db, &contest).await?;
        Ok(Results { contest, matches, forfeits })
    }
}

async fn count_forfeits(
    db: &mut Db,
    contest: &ContestRow,
) -> Result<HashMap<(MatchId, usize), u32>> {
    let mut forfeits = HashMap::new();
    let ids = queries::games_that_may_have_forfeits(db, contest).await?;
    for group in ids.chunks(GAMES_AT_ONCE as usize) {
        for game in games::load(db, group).await? {
            for side in game.forfeiters() {
                *forfeits.entry((game.config.id.clone(), side)).or_default() += 1;
            }
        }
    }
    Ok(forfeits)
}

impl Results {
    fn tournament_standings(&self, tournament: Tournament) -> Table {
        let mut heading = cells(["rank", "player", "points", "wins", "draws", "losses", "byes"]);
        heading.extend(cells(["games won", "games drawn", "games lost"]));
        heading.extend(tournament.tie_breaks().iter().map(|name| format!("tie-break: {name}")));
        heading.extend(cells(ABOUT_A_PLAYER));

        // As with the games won and lost, only those of finished matches count.
        let mut forfeits = vec![0; self.contest.config.players.len()];
        for row in self.matches.iter().filter(|row| row.stage == MatchStage::Finished) {
            for (side, &index) in row.sides.iter().enumerate() {
                forfeits[index] += self.forfeits_in(row, side);
            }
        }

        let mut table = vec![heading];
        for it in tournament.table(&self.contest.history(&self.matches)).standings {
            let mut row = vec![it.rank.to_string(), self.name(it.player), it.points.to_string()];
            row.extend(cells([it.wins, it.draws, it.losses, it.byes]));
            row.extend(cells([it.games_won, it.games_drawn, it.games_lost]));
            row.extend(cells(&it.tie_breaks));
            row.extend(self.about(it.player, forfeits[it.player], it.absent));
            table.push(row);
        }
        table
    }

    fn match_standings(&self) -> Table {
        let mut heading = cells(["rank", "player", "games won", "games drawn"]);
        heading.extend(cells(ABOUT_A_PLAYER));
        let mut table = vec![heading];
        let Some(only @ MatchRow { series, .. }) = self.matches.first() else {
            return table;
        };
        for (side, rank) in contest_view::ranked_sides(series) {
            let mut row = vec![rank.to_string(), self.name(side)];
            row.extend(cells([series.wins()[side], series.draws()]));
            row.extend(self.about(side, self.forfeits_in(only, side), series.was_absent(side)));
            table.push(row);
        }
        table
    }

    /// The cells under [`ABOUT_A_PLAYER`].
    fn about(&self, index: usize, forfeits: u32, is_absent: bool) -> [String; 5] {
        let status = match self.contest.leaving_of(index) {
            Some(leaving) => text::word(&leaving),
            None if is_absent => "absent".into(),
            None => String::new(),
        };
        let account = self.contest.account_of(index);
        [
            forfeits.to_string(),
            status,
            self.contest.config.players[index].id.to_string(),
            self.account_name(index),
            account.map(|account| account.id.to_string()).unwrap_or_default(),
        ]
    }

    fn match_row(&self, row: &MatchRow) -> Vec<String> {
        let winner = row.winner().map(|index| self.name(index)).unwrap_or_default();
        let draws = row.series.draws().to_string();
        let mut cells = vec![row.round.to_string(), text::word(&row.stage), winner, draws];
        for (&index, wins) in row.sides.iter().zip(row.series.wins()) {
            cells.extend([self.name(index), wins.to_string()]);
        }
        let decision = row.decision().as_ref().map(text::word).unwrap_or_default();
        cells.extend([decision, row.series.no_shows().to_string(), row.id.to_string()]);
        for (side, &index) in row.sides.iter().enumerate() {
            cells.extend([self.forfeits_in(row, side).to_string(), self.account_name(index)]);
        }
        cells
    }

    fn forfeits_in(&self, row: &MatchRow, side: usize) -> u32 {
        self.forfeits.get(&(row.id.clone(), side)).copied().unwrap_or(0)
    }

    fn name(&self, index: usize) -> String {
        as_text(self.contest.name_of(index))
    }

    fn account_name(&self, index: usize) -> String {
        self.contest.account_of(index).map(|account| as_text(&account.name)).unwrap_or_default()
    }
}

fn cells(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// An apostrophe keeps a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{name}")
    } else {
        name.to_owned()
    }
}

/// The byte order mark tells Excel that it is UTF-8. Quotes keep a `;` in a name from parting it
/// where that is the separator.
fn write(table: &Table) -> Result<String> {
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    for row in table {
        writer.write_record(row).map_err(Problem::internal)?;
    }
    let bytes = writer.into_inner().map_err(Problem::internal)?;
    String::from_utf8(bytes).map_err(Problem::internal)
}
