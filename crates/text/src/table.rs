//! Text in aligned columns.

use unicode_width::UnicodeWidthStr;

/// A wider cell sticks out of its column. Padding every row to it would multiply one endless name
/// by the number of rows.
const WIDEST_COLUMN: usize = 200;

/// Someone's text as one line that a terminal shows and does not obey.
pub fn one_line(text: &str) -> String {
    let shown = |c: char| match c {
        '\r' => None,
        '\n' | '\t' => Some(' '),
        _ if c.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(c),
    };
    text.chars().filter_map(shown).collect()
}

/// Lays out rows, which may hold colour codes. The columns listed in `left` are text; the others
/// are numbers, and align to the right.
pub fn table(rows: &[Vec<String>], left: &[usize]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| width(cell)).filter(|&width| width <= WIDEST_COLUMN).max()
    };
    let widths: Vec<usize> = (0..columns).map(|column| widest(column).unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let padding = " ".repeat(widths[column].saturating_sub(width(cell)));
            if left.contains(&column) { format!("{cell}{padding}") } else { padding + cell }
        });
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

fn width(cell: &str) -> usize {
    anstream::adapter::strip_str(cell).map(UnicodeWidthStr::width).sum()
}

/// One row of a [`table`], from anything that displays.
#[macro_export]
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub use row;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_takes_no_room_and_wide_letters_take_two() {
        let rows = [row!["\x1b[1ma\x1b[0m", 1], row!["名前", 100]];
        assert_eq!(table(&rows, &[0]), "\x1b[1ma\x1b[0m       1\n名前  100\n");
    }

    #[test]
    fn an_endless_cell_widens_only_its_own_row() {
        let endless = "x".repeat(10_000);
        let rows = [row![endless, 1], row!["ab", 2], row!["c", 3]];
        assert_eq!(table(&rows, &[0]), format!("{endless}  1\nab  2\nc   3\n"));
    }
}
