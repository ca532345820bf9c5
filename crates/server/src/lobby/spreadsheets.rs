//! A contest's results, for spreadsheets.

use parlor_api::LobbyId;
use parlor_contest::{Standing, Tournament};

use super::contest::{self, ContestRow, MatchRow, MatchStage};
use super::{Lobbies, contest_view, queries};
use crate::problem::{Problem, Result, refuse};

/// The heading, and then the rows.
type Table = Vec<Vec<String>>;

impl Lobbies {
    pub(crate) async fn standings_csv(&self, lobby: &LobbyId) -> Result<String> {
        let (contest, matches) = self.latest_results(lobby).await?;
        write(&match contest.tournament() {
            Some(tournament) => tournament_standings(&contest, tournament, &matches),
            None => match_standings(&contest, &matches),
        })
    }

    pub(crate) async fn matches_csv(&self, lobby: &LobbyId) -> Result<String> {
        let (contest, matches) = self.latest_results(lobby).await?;
        let mut heading = cells(["round", "state", "winner", "games drawn"]);
        for side in 1..=matches.first().map_or(2, |row| row.sides.len()) {
            heading.extend([format!("player {side}"), format!("games won {side}")]);
        }
        let mut table = vec![heading];
        table.extend(matches.iter().map(|row| match_row(&contest, row)));
        write(&table)
    }

    async fn latest_results(&self, lobby: &LobbyId) -> Result<(ContestRow, Vec<MatchRow>)> {
        let mut db = self.services.store.read_for_export().await?;
        let Some(contest) = queries::latest_contest(&mut db, lobby).await? else {
            refuse!(Conflict, "This lobby has no results yet. Start it first.")
        };
        let matches = queries::matches(&mut db, &contest).await?;
        Ok((contest, matches))
    }
}

fn tournament_standings(
    contest: &ContestRow,
    tournament: Tournament,
    matches: &[MatchRow],
) -> Table {
    let mut heading = cells(["rank", "player", "points", "wins", "draws", "losses", "byes"]);
    heading.extend(cells(["games won", "games drawn", "games lost"]));
    heading.extend(tournament.tie_breaks().iter().map(|name| format!("tie-break: {name}")));
    let row = |it: &Standing| {
        let mut row = vec![it.rank.to_string(), name(contest, it.player), it.points.to_string()];
        row.extend(cells([it.wins, it.draws, it.losses, it.byes]));
        row.extend(cells([it.games_won, it.games_drawn, it.games_lost]));
        row.extend(cells(&it.tie_breaks));
        row
    };
    let mut table = vec![heading];
    table.extend(
        tournament.standings(&contest::history(matches), &contest.withdrawn).iter().map(row),
    );
    table
}

fn match_standings(contest: &ContestRow, matches: &[MatchRow]) -> Table {
    let mut table = vec![cells(["rank", "player", "games won", "games drawn"])];
    let Some(MatchRow { series, .. }) = matches.first() else {
        return table;
    };
    for side in contest_view::ranking(contest, matches) {
        let wins = series.wins()[side];
        let rank = 1 + series.wins().iter().filter(|&&other| other > wins).count();
        let mut row = vec![rank.to_string(), name(contest, side)];
        row.extend(cells([wins, series.draws()]));
        table.push(row);
    }
    table
}

fn match_row(contest: &ContestRow, row: &MatchRow) -> Vec<String> {
    let state = match row.stage {
        MatchStage::Upcoming => "upcoming",
        MatchStage::Playing => "playing",
        MatchStage::Finished => "finished",
        MatchStage::Stopped => "stopped",
    };
    let winner = row.winner().map(|index| name(contest, index)).unwrap_or_default();
    let mut cells =
        vec![row.round.to_string(), state.into(), winner, row.series.draws().to_string()];
    for (&index, wins) in row.sides.iter().zip(row.series.wins()) {
        cells.extend([name(contest, index), wins.to_string()]);
    }
    cells
}

fn cells(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// An apostrophe keeps a spreadsheet from running a name as a formula.
fn name(contest: &ContestRow, index: usize) -> String {
    let name = contest.name_of(index);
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
