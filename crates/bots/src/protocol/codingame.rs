//! CodinGame's protocol: the opponent's move and the legal moves, as `row col` on the whole grid.

use parlor_rules::{Position, Ruleset};

use super::Grid;

/// Stands for the opponent's move before there is one.
pub(crate) const NO_MOVE: &str = "-1 -1";

pub(super) fn write_turn(out: &mut Vec<u8>, position: &Position, legal: &[String]) {
    let last = position.moves().last().map_or(NO_MOVE.into(), |text| write_move(text));
    let head = [last, legal.len().to_string()];
    out.extend(super::lines(head.into_iter().chain(legal.iter().map(|text| write_move(text)))));
}

/// A canonical move as `row col`.
pub(crate) fn write_move(text: &str) -> String {
    let digits: Vec<u32> = text.chars().filter_map(|c| c.to_digit(10)).collect();
    match digits[..] {
        [board_row, board_column, row, column] => {
            format!("{} {}", 3 * board_row + row, 3 * board_column + column)
        }
        _ => text.replace(',', " "),
    }
}

/// The `row col` of an answer, and the text after it.
pub(super) fn split_message(line: &str) -> (&str, &str) {
    let is_digit = |c: char| c.is_ascii_digit();
    let column = line.trim_start_matches(is_digit).trim_start();
    let message = column.trim_start_matches(is_digit);
    if message.starts_with(char::is_whitespace) {
        line.split_at(line.len() - message.len())
    } else {
        (line, "")
    }
}

/// `row col`, with any text after it, in Parlor's notation.
pub(crate) fn read_move(line: &str, ruleset: Ruleset) -> Option<String> {
    let mut numbers = line.split_whitespace().map(str::parse::<u8>);
    let (row, column) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    Some(match Grid::of(ruleset)? {
        Grid::Flat => format!("{row},{column}"),
        Grid::Nested => format!("{},{};{},{}", row / 3, column / 3, row % 3, column % 3),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coordinates_span_the_whole_grid() {
        assert_eq!(write_move("0,2;1,0"), "1 6");
        assert_eq!(read_move("1\t 6 good luck", Ruleset::UtttCount).unwrap(), "0,2;1,0");
        assert_eq!(read_move("2 1", Ruleset::TicTacToe).unwrap(), "2,1");
        assert_eq!(read_move(NO_MOVE, Ruleset::Uttt), None);
    }

    #[test]
    fn a_turn_lists_the_last_move_and_the_legal_ones() {
        let position = Position::from_moves(Ruleset::Uttt, 2, ["0,2;1,0"]).unwrap();
        let mut out = Vec::new();
        write_turn(&mut out, &position, &position.legal());
        assert_eq!(out, b"1 6\n9\n3 0\n3 1\n3 2\n4 0\n4 1\n4 2\n5 0\n5 1\n5 2\n");
    }
}
