//! The grades, as a CSV.

use std::path::Path;

use super::standings::{Count, Row, Standings};
use crate::table::{one_line, row};

/// The byte order mark tells Excel that it is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn write(path: &Path, standings: &Standings) -> anyhow::Result<()> {
    let mut heading = row![
        "rank", "name", "id", "status", "games", "wins", "draws", "losses", "forfeits", "score"
    ];
    heading.extend(row!["rating", "rating_low", "rating_high"]);
    heading.extend(standings.against.iter().map(|name| format!("score_against_{name}")));
    heading.extend(row!["hash", "team", "late", "notes"]);

    let mut format = csv::WriterBuilder::new();
    format.terminator(csv::Terminator::CRLF);
    let mut head = format.from_writer(Vec::from(BYTE_ORDER_MARK));
    head.write_record(&heading)?;
    // Quotes keep a `;` in a name from parting it where that is the separator.
    let mut body = format.quote_style(csv::QuoteStyle::NonNumeric).from_writer(head.into_inner()?);
    standings.rows.iter().try_for_each(|row| body.write_record(cells(row)))?;
    Ok(std::fs::write(path, body.into_inner()?)?)
}

fn cells(row: &Row) -> Vec<String> {
    let Count { games, wins, draws, losses, forfeits } = row.count;
    let optional = |text: &Option<String>| text.as_deref().map(as_text).unwrap_or_default();
    let mut cells = row![row.rank, as_text(&row.own_name), optional(&row.id), as_text(&row.status)];
    cells.extend(row![games, wins, draws, losses, forfeits, share(row.score)]);
    cells.extend(row.rating.map_or(row!["", "", ""], |it| row![it.rating, it.low, it.high]));
    cells.extend(row.against.iter().map(|score| score.map(share).unwrap_or_default()));
    cells.extend([optional(&row.hash), optional(&row.team)]);
    cells.extend(row![if row.late { "late" } else { "" }, as_text(&row.notes.join("; "))]);
    cells
}

fn share(score: f64) -> String {
    ((score * 10_000.0).round() / 10_000.0).to_string()
}

/// An apostrophe keeps a spreadsheet from running a text as a formula.
fn as_text(text: &str) -> String {
    let text = one_line(text);
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}
