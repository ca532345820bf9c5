//! What a script draws, as plain data.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A script's board, for one audience.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Picture {
    /// From top to bottom.
    pub parts: Vec<Part>,
}

/// One band of a picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Part {
    /// A line of text.
    #[non_exhaustive]
    Text {
        /// What it says.
        text: String,
        /// Of the text.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<Color>,
    },
    /// Squares in rows and columns.
    #[non_exhaustive]
    Grid {
        /// Rows of one length, from the top.
        cells: Vec<Vec<Cell>>,
        /// Of the board.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        fill: Option<Color>,
        /// A label for each column.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        columns: Vec<String>,
        /// A label for each row.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rows: Vec<String>,
    },
    /// Things side by side, such as a hand of cards.
    #[non_exhaustive]
    Row {
        /// From the left.
        cells: Vec<Cell>,
        /// What they are, or whose.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        label: Option<String>,
        /// Of the label.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        color: Option<Color>,
    },
}

/// A place that may hold a piece or a text, and may stand for a move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Cell {
    /// The piece on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// On the piece, or alone. A die or a card with none is face down.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Of the piece or the text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    /// Of its background.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<Color>,
    /// What choosing it plays, while that is legal.
    #[serde(rename = "move", default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// What a screen reader says in place of its own description.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Whether it stands out, as the last move or a winning line does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub highlight: bool,
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is what it is called")]
pub enum Shape {
    Disc,
    Ring,
    Cross,
    Square,
    Triangle,
    Diamond,
    Star,
    Die,
    Card,
}

/// One of the theme's colours: a seat's, that of text, that of faint text, or a hue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is what it is called")]
pub enum Color {
    Seat0,
    Seat1,
    Seat2,
    Seat3,
    Seat4,
    Seat5,
    Ink,
    Muted,
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    Black,
    White,
}

impl Color {
    /// By seat.
    pub const OF_SEATS: [Color; 6] =
        [Color::Seat0, Color::Seat1, Color::Seat2, Color::Seat3, Color::Seat4, Color::Seat5];
}

impl Picture {
    /// Those of every grid and row.
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        let rows = self.parts.iter().flat_map(|part| match part {
            Part::Text { .. } => &[],
            Part::Grid { cells, .. } => &cells[..],
            Part::Row { cells, .. } => std::slice::from_ref(cells),
        });
        rows.flatten()
    }
}
