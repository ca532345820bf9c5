//! The grades, as a CSV.

use std::path::Path;

use parlor_arena::Grades;

use super::standings::{Count, Row, Standings};
use parlor_text::table::row;

pub(super) fn write(path: &Path, standings: &Standings) -> anyhow::Result<()> {
    let mut grades = Grades::new(&standings.against, &["team", "late", "notes"])?;
    standings.rows.iter().try_for_each(|row| grades.add(&cells(row)))?;
    Ok(std::fs::write(path, grades.finish()?)?)
}

fn cells(row: &Row) -> Vec<String> {
    let Count { games, wins, draws, losses, forfeits } = row.count;
    let optional = |text: &Option<String>| text.as_deref().map(Grades::text).unwrap_or_default();
    let mut cells =
        row![row.rank, Grades::text(&row.own_name), optional(&row.id), Grades::text(&row.status)];
    cells.extend(row![games, wins, draws, losses, forfeits, Grades::share(row.score)]);
    cells.extend(row.rating.map_or(row!["", "", ""], |it| row![it.rating, it.low, it.high]));
    cells.extend(row.against.iter().map(|score| score.map(Grades::share).unwrap_or_default()));
    cells.extend([optional(&row.hash), optional(&row.team)]);
    cells.extend(row![if row.late { "late" } else { "" }, Grades::text(&row.notes.join("; "))]);
    cells
}
