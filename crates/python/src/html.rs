//! A board for notebooks. It brings its own background, so it reads in a light or a dark one.

use html_escape::encode_text;
use parlor_rules::games::tictactoe::TicTacToeState;
use parlor_rules::games::uttt::UtttState;
use parlor_rules::{Cell, Color, Part, Picture, Position, Seat, Shape, State};
use parlor_text::board;

const PAPER: &str = "#fffdf8";
const INK: &str = "#23202b";
const RULE: &str = "#cfc4ae";
const PLAY_HERE: &str = "#ffe9a8";
const SEAT_COLORS: [&str; 6] = ["#c8412b", "#14747e", "#7a4fb0", "#3d7a2e", "#a3620a", "#2f5fb8"];
/// Of a small board that a seat has won.
const WON: [&str; 2] = ["#f8d9d2", "#cfe8ea"];
const KEY: &str = "<div>X is seat 0, and O seat 1.<br>Point at a cell to see its move.</div>";

pub(crate) fn draw(position: &Position) -> String {
    let audience = position.turn().seat().into();
    let picture = match (position.state(), position.picture(audience)) {
        (State::Uttt(state), _) => nested(&state, &position.legal()) + KEY,
        (State::TicTacToe(state), _) => flat(&state) + KEY,
        (_, Ok(Some(picture))) => scripted(picture),
        _ => {
            let text = anstream::adapter::strip_str(&board::picture(position, &[])).to_string();
            format!(
                "<pre style='margin:0;background:none;color:inherit'>{}</pre>",
                encode_text(&text)
            )
        }
    };
    let status = board::status(position, &[]);
    format!(
        "<div style='display:inline-block;padding:12px;border-radius:8px;background:{PAPER};\
         color:{INK};font:14px sans-serif'>{picture}<div style='margin-top:8px'>{}</div></div>",
        encode_text(&status)
    )
}

/// `cells` are in reading order.
fn grid(columns: usize, gap: u8, cells: impl Iterator<Item = String>) -> String {
    format!(
        "<div style='display:grid;grid-template-columns:repeat({columns},max-content);gap:{gap}px;\
         margin:4px 0'>{}</div>",
        cells.collect::<String>()
    )
}

/// `title` shows under the pointer.
fn square(text: &str, color: &str, fill: &str, title: &str) -> String {
    format!(
        "<div title='{}' style='min-width:28px;height:28px;line-height:28px;text-align:center;\
         font-size:20px;color:{color};background:{fill};outline:1px solid {RULE}'>{}</div>",
        html_escape::encode_quoted_attribute(title),
        encode_text(text)
    )
}

fn mark(owner: Option<Seat>, fill: &str, notation: &str) -> String {
    match owner {
        Some(seat) => {
            square(["X", "O"][seat.index() % 2], SEAT_COLORS[seat.index() % 2], fill, notation)
        }
        None => square("", INK, fill, notation),
    }
}

fn flat(state: &TicTacToeState) -> String {
    let size = usize::from(state.size);
    let cell = |(index, &owner)| mark(owner, PAPER, &format!("{},{}", index / size, index % size));
    grid(size, 1, state.cells.iter().enumerate().map(cell))
}

fn nested(state: &UtttState, legal: &[String]) -> String {
    let small = |(board, cells): (usize, &[Option<Seat>; 9])| {
        let cell = |(index, &owner)| {
            let notation = format!("{},{};{},{}", board / 3, board % 3, index / 3, index % 3);
            let fill = match state.winners[board] {
                Some(winner) => WON[winner.index() % 2],
                None if legal.contains(&notation) => PLAY_HERE,
                None => PAPER,
            };
            mark(owner, fill, &notation)
        };
        format!(
            "<div style='margin:-4px 0'>{}</div>",
            grid(3, 1, cells.iter().enumerate().map(cell))
        )
    };
    grid(3, 8, state.cells.iter().enumerate().map(small))
}

fn scripted(picture: &Picture) -> String {
    let line = |text: &str, color| {
        format!("<div style='color:{}'>{}</div>", hue(color), encode_text(text))
    };
    let part = |part: &Part| match part {
        Part::Text { text, color, .. } => line(text, *color),
        Part::Row { cells, label, color, .. } => {
            line(label.as_deref().unwrap_or_default(), *color)
                + &grid(cells.len().max(1), 4, cells.iter().map(piece))
        }
        Part::Grid { cells, columns, rows, .. } => labelled(cells, columns, rows),
        _ => String::new(),
    };
    picture.parts.iter().map(part).collect()
}

fn labelled(cells: &[Vec<Cell>], columns: &[String], rows: &[String]) -> String {
    let label = |text: Option<&String>| {
        format!(
            "<div style='place-self:center;padding:0 4px'>{}</div>",
            encode_text(text.map_or("", String::as_str))
        )
    };
    let width = cells.first().map_or(0, Vec::len);
    let mut all = vec![label(None)];
    all.extend((0..width).map(|column| label(columns.get(column))));
    for (index, row) in cells.iter().enumerate() {
        all.push(label(rows.get(index)));
        all.extend(row.iter().map(piece));
    }
    grid(width + 1, 1, all.into_iter())
}

fn piece(cell: &Cell) -> String {
    let text = cell.text.as_deref();
    let sign = match cell.shape {
        Some(Shape::Disc) if cell.color == Some(Color::White) => "○",
        Some(Shape::Disc) => "●",
        Some(Shape::Ring) => "◎",
        Some(Shape::Cross) => "×",
        Some(Shape::Square) => "■",
        Some(Shape::Triangle) => "▲",
        Some(Shape::Diamond) => "◆",
        Some(Shape::Star) => "★",
        Some(_) if text.is_none() => "?",
        _ => "",
    };
    let fill = if cell.highlight { PLAY_HERE } else { PAPER };
    let title = cell.entry.as_deref().unwrap_or_default();
    square(&format!("{sign}{}", text.unwrap_or_default()), hue(cell.color), fill, title)
}

fn hue(color: Option<Color>) -> &'static str {
    let seat = Color::OF_SEATS.iter().position(|&own| Some(own) == color);
    match (seat, color) {
        (Some(seat), _) => SEAT_COLORS[seat],
        (_, Some(Color::Muted)) => "#665f70",
        (_, Some(Color::Red)) => "#c8412b",
        (_, Some(Color::Orange)) => "#b85c00",
        (_, Some(Color::Yellow)) => "#9a7b00",
        (_, Some(Color::Green)) => "#3d7a2e",
        (_, Some(Color::Blue)) => "#2f5fb8",
        (_, Some(Color::Purple)) => "#7a4fb0",
        _ => INK,
    }
}
