//! Whatever a script draws.

use anstyle::{AnsiColor, Style};
use parlor_rules::{Audience, Cell, Color, Part, Picture, Position, Seat, Shape};
use unicode_width::UnicodeWidthStr;

use super::{BOLD, DIM, OPEN, paint};
use crate::result::name;
use crate::table::one_line;

/// Each seat's disc, so that seats differ without colour too.
const SEAT_MARKS: [&str; 6] = ["X", "O", "A", "B", "C", "D"];
const SEAT_COLOURS: [AnsiColor; 6] = [
    AnsiColor::Cyan,
    AnsiColor::Yellow,
    AnsiColor::Magenta,
    AnsiColor::Green,
    AnsiColor::Red,
    AnsiColor::Blue,
];
const LISTED_MOVES: usize = 24;

pub(super) fn draw(audience: Audience, position: &Position, names: &[String]) -> String {
    let view = position.view_for(audience);
    let mut lines = match position.picture(audience) {
        Ok(Some(picture)) => {
            let parts = picture.parts.iter().flat_map(|part| lines_of(part, &view.legal));
            parts.chain(legend(picture, names)).collect()
        }
        no_picture => {
            let state = serde_json::to_string(&view.state).unwrap_or_default();
            no_picture.err().into_iter().chain([one_line(&state)]).collect::<Vec<_>>()
        }
    };
    lines.extend(view.failure.map(|failure| format!("The script failed: {failure}")));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// A line that lists the audience's moves, since a picture need not show them. Empty if it has none.
pub(super) fn moves(audience: Audience, position: &Position) -> String {
    let legal = position.view_for(audience).legal;
    if legal.is_empty() {
        return String::new();
    }
    let more = legal.len().checked_sub(LISTED_MOVES).filter(|&more| more > 0);
    let listed =
        legal.into_iter().take(LISTED_MOVES).chain(more.map(|more| format!("and {more} more")));
    format!("Moves: {}\n", listed.collect::<Vec<_>>().join(", "))
}

fn lines_of(part: &Part, legal: &[String]) -> Vec<String> {
    match part {
        Part::Text { text, color, .. } => vec![paint(style(*color), one_line(text))],
        Part::Row { cells, label, color, .. } => {
            let label =
                label.iter().map(|label| paint(style(*color), format!("{}:", one_line(label))));
            let cells = cells.iter().map(|cell| Glyph::of(cell, legal).painted(0));
            vec![label.chain(cells).collect::<Vec<_>>().join(" ")]
        }
        Part::Grid { cells, columns, rows, .. } => grid(cells, columns, rows, legal),
        _ => Vec::new(),
    }
}

fn grid(cells: &[Vec<Cell>], columns: &[String], rows: &[String], legal: &[String]) -> Vec<String> {
    let label = |text: Option<&String>| Glyph {
        text: text.map(|text| one_line(text)).unwrap_or_default(),
        style: DIM,
    };
    let mut table: Vec<Vec<Glyph>> = Vec::new();
    if !columns.is_empty() {
        table.push([None].into_iter().chain(columns.iter().map(Some)).map(label).collect());
    }
    for (index, row) in cells.iter().enumerate() {
        table.push(
            [label(rows.get(index))]
                .into_iter()
                .chain(row.iter().map(|cell| Glyph::of(cell, legal)))
                .collect(),
        );
    }
    let widest = |glyphs: &mut dyn Iterator<Item = &Glyph>| {
        glyphs.map(|glyph| glyph.text.width()).max().unwrap_or(0)
    };
    let margin = widest(&mut table.iter().filter_map(|row| row.first()));
    let width = widest(&mut table.iter().flat_map(|row| row.iter().skip(1)));
    let line = |row: &Vec<Glyph>| {
        let painted = row
            .iter()
            .enumerate()
            .map(|(index, glyph)| glyph.painted(if index == 0 { margin } else { width }));
        painted.collect::<Vec<_>>().join(" ")
    };
    table.iter().map(line).collect()
}

/// Says whose the lettered discs are.
fn legend(picture: &Picture, names: &[String]) -> Option<String> {
    let discs = || picture.cells().filter(|cell| cell.shape == Some(Shape::Disc));
    let seats = (0..6).filter(|&seat| discs().any(|cell| seat_of(cell.color) == Some(seat)));
    let entry = |seat: usize| {
        let mark = paint(style(Some(Color::OF_SEATS[seat])), SEAT_MARKS[seat]);
        format!("{mark}: {}", name(names, Seat(seat as u8)))
    };
    Some(seats.map(entry).collect::<Vec<_>>().join("   ")).filter(|line| !line.is_empty())
}

struct Glyph {
    text: String,
    style: Style,
}

impl Glyph {
    fn of(cell: &Cell, legal: &[String]) -> Glyph {
        let text = cell.text.as_deref().map(one_line);
        let is_open = cell.entry.as_ref().is_some_and(|entry| legal.contains(entry));
        let (text, style) = match (cell.shape, text) {
            (None, None) if is_open => ("+".to_owned(), OPEN),
            (None, None) => (".".to_owned(), DIM),
            (None, Some(text)) => (text, style(cell.color)),
            (Some(Shape::Die | Shape::Card), text) => {
                (format!("[{}]", text.as_deref().unwrap_or("?")), style(cell.color))
            }
            (Some(shape), text) => {
                (sign(shape, cell.color) + text.as_deref().unwrap_or_default(), style(cell.color))
            }
        };
        Glyph { text, style: if cell.highlight { style.invert() } else { style } }
    }

    fn painted(&self, width: usize) -> String {
        " ".repeat(width.saturating_sub(self.text.width())) + &paint(self.style, &self.text)
    }
}

/// A disc is told by its colour's letter, and any other shape has that after it.
fn sign(shape: Shape, color: Option<Color>) -> String {
    let letter = match (seat_of(color), color) {
        (Some(seat), _) => SEAT_MARKS[seat].to_owned(),
        (_, None | Some(Color::Ink | Color::Muted)) => String::new(),
        (_, Some(Color::Blue)) => "U".to_owned(),
        (_, Some(hue)) => format!("{hue:?}").chars().take(1).collect(),
    };
    let outline = match shape {
        Shape::Disc if !letter.is_empty() => "",
        Shape::Ring => "○",
        Shape::Cross => "×",
        Shape::Square => "■",
        Shape::Triangle => "▲",
        Shape::Diamond => "◆",
        Shape::Star => "★",
        _ => "●",
    };
    format!("{outline}{letter}")
}

fn seat_of(color: Option<Color>) -> Option<usize> {
    Color::OF_SEATS.iter().position(|&own| Some(own) == color)
}

/// Black and white are left to the terminal, whose background may be either.
fn style(color: Option<Color>) -> Style {
    let hue = match color {
        Some(Color::Muted) => return DIM,
        Some(Color::Black) => return BOLD,
        Some(Color::Red) => Some(AnsiColor::Red),
        Some(Color::Orange | Color::Yellow) => Some(AnsiColor::Yellow),
        Some(Color::Green) => Some(AnsiColor::Green),
        Some(Color::Blue) => Some(AnsiColor::Blue),
        Some(Color::Purple) => Some(AnsiColor::Magenta),
        other => seat_of(other).map(|seat| SEAT_COLOURS[seat]),
    };
    hue.map_or(Style::new(), |hue| hue.on_default().bold())
}
