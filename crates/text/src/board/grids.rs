//! The boards of tic-tac-toe and Ultimate Tic-Tac-Toe.

use parlor_rules::games::tictactoe::TicTacToeState;
use parlor_rules::games::uttt::UtttState;
use parlor_rules::{Position, Seat};

use super::{BOLD, DIM, OPEN, colour, name, paint};

const MARKS: [&str; 2] = ["X", "O"];
/// What covers a board that a seat has won.
const LARGE_MARKS: [[&str; 3]; 2] = [[r" \ / ", "  X  ", r" / \ "], [" .-. ", "( O )", " '-' "]];

pub(super) fn flat(position: &Position, state: &TicTacToeState, names: &[String]) -> String {
    let size = usize::from(state.size);
    let labels: String = (0..size).map(|column| format!("   {column}")).collect();
    let rows = state.cells.chunks(size).enumerate().map(|(row, cells)| {
        let cells = cells.iter().enumerate().map(|(column, &owner)| match owner {
            Some(seat) => mark(seat, is_last(position, &format!("{row},{column}"))),
            None => " ".to_owned(),
        });
        format!("{}   {}\n", paint(DIM, row), cells.collect::<Vec<_>>().join(&paint(DIM, " | ")))
    });
    let rule = format!("   {}\n", paint(DIM, vec!["---"; size].join("+")));
    let grid = rows.collect::<Vec<_>>().join(&rule);
    format!(" {}\n{grid}\n{}", paint(DIM, labels), legend(position, names))
}

pub(super) fn nested(position: &Position, state: &UtttState, names: &[String]) -> String {
    let is_on = position.result().is_none();
    let is_playable = |board: usize| {
        is_on && state.next.map_or(!state.closed[board], |next| usize::from(next) == board)
    };
    let strip = |board: usize, row: usize| {
        if let Some(seat) = state.winners[board] {
            return format!("  {}  ", paint(colour(seat), LARGE_MARKS[seat.index() % 2][row]));
        }
        let cells = [0, 1, 2].map(|column| match state.cells[board][3 * row + column] {
            Some(seat) => {
                let text = format!("{},{};{row},{column}", board / 3, board % 3);
                mark(seat, is_last(position, &text))
            }
            None => paint(if is_playable(board) { OPEN } else { DIM }, "."),
        });
        match is_playable(board) {
            true => format!("{} {} {}", paint(OPEN, "["), cells.join(" "), paint(OPEN, "]")),
            false => format!("  {}  ", cells.join(" ")),
        }
    };
    let band = |band: usize| {
        let line = |row| {
            let label = if row == 1 { paint(BOLD, band) } else { " ".to_owned() };
            let strips = [0, 1, 2].map(|column| strip(3 * band + column, row));
            let line = format!("{label} {} {}", paint(DIM, row), strips.join(&paint(DIM, "|")));
            format!("{}\n", line.trim_end())
        };
        (0..3).map(line).collect::<String>()
    };
    let target = match state.next {
        _ if !is_on => String::new(),
        Some(board) => format!("Play in board {},{}, marked [ ].\n", board / 3, board % 3),
        None => "Play in any board marked [ ].\n".to_owned(),
    };
    format!(
        "{}\n{}\n{}\n{}{target}",
        paint(BOLD, "        0         1         2"),
        paint(DIM, "      0 1 2     0 1 2     0 1 2"),
        [0, 1, 2].map(band).join(&format!("    {}\n", paint(DIM, ["---------"; 3].join("+")))),
        legend(position, names),
    )
}

fn is_last(position: &Position, text: &str) -> bool {
    position.moves().last().is_some_and(|last| last == text)
}

fn mark(seat: Seat, is_last: bool) -> String {
    let style = if is_last { colour(seat).underline() } else { colour(seat) };
    paint(style, MARKS[seat.index() % 2])
}

fn legend(position: &Position, names: &[String]) -> String {
    let [x, o] =
        [Seat(0), Seat(1)].map(|seat| format!("{}: {}", mark(seat, false), name(names, seat)));
    let last = position.moves().last().map(|text| format!("   Last move: {text}"));
    format!("{x}   {o}{}\n", last.unwrap_or_default())
}
