//! From what `draw` returns, with its short forms, to a [`Picture`].

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::error::plain;
use super::picture::{Cell, Color, Part, Picture, Shape};

const MOST_PARTS: usize = 40;
const LONGEST_SIDE: usize = 30;
const LONGEST_ROW: usize = 200;
const MOST_CELLS: usize = 2000;
const LONGEST_TEXT: usize = 200;

type Result<T> = std::result::Result<T, String>;

pub(super) fn read(drawn: &Json) -> Result<Picture> {
    let parts = drawn.as_array().map_or(std::slice::from_ref(drawn), Vec::as_slice);
    // So that a part can be written `isOver && "…"`.
    let parts = parts.iter().filter(|part| !matches!(part, Json::Null | Json::Bool(false)));
    let picture = Picture { parts: parts.map(part).collect::<Result<_>>()? };
    if picture.parts.len() > MOST_PARTS || picture.cells().count() > MOST_CELLS {
        return Err(format!("it has over {MOST_PARTS} parts or {MOST_CELLS} cells"));
    }
    Ok(picture)
}

fn part(written: &Json) -> Result<Part> {
    if written.is_string() {
        return Ok(Part::Text { text: text(written)?, color: None });
    }
    if let Some(grid) = written.get("grid") {
        let fields = Fields::of(written, &["grid", "fill", "columns", "rows"])?;
        let row = |row: &Json| list(row, "a grid's row", LONGEST_SIDE, cell);
        let cells = list(grid, "a grid", LONGEST_SIDE, row)?;
        let width = cells.first().map_or(0, Vec::len);
        if width == 0 || cells.iter().any(|row| row.len() != width) {
            return Err("a grid's rows must be of one length, and not empty".to_owned());
        }
        let columns = fields.labels("columns", width)?;
        let rows = fields.labels("rows", cells.len())?;
        Ok(Part::Grid { cells, fill: fields.read("fill", color)?, columns, rows })
    } else if let Some(row) = written.get("row") {
        let fields = Fields::of(written, &["row", "label", "color"])?;
        let cells = list(row, "a row", LONGEST_ROW, cell)?;
        Ok(Part::Row {
            cells,
            label: fields.read("label", text)?,
            color: fields.read("color", color)?,
        })
    } else if let Some(line) = written.get("text") {
        let fields = Fields::of(written, &["text", "color"])?;
        Ok(Part::Text { text: text(line)?, color: fields.read("color", color)? })
    } else {
        Err(format!(
            "{:.60} is no part; write a string, {{ text }}, {{ grid }} or {{ row }}",
            written.to_string()
        ))
    }
}

fn cell(written: &Json) -> Result<Cell> {
    match written {
        Json::Null => return Ok(Cell::default()),
        Json::Number(number) => {
            let color = color(written).map_err(|_| {
                format!("a number in a cell is a seat's disc; write String({number}) to show it")
            })?;
            return Ok(Cell { shape: Some(Shape::Disc), color: Some(color), ..Cell::default() });
        }
        Json::String(_) => return Ok(Cell { text: Some(text(written)?), ..Cell::default() }),
        _ => {}
    }
    let fields =
        Fields::of(written, &["shape", "text", "color", "fill", "move", "label", "highlight"])?;
    let shape = |name: &Json| Shape::deserialize(name).map_err(|cause| format!("shape: {cause}"));
    Ok(Cell {
        shape: fields.read("shape", shape)?,
        text: fields.read("text", text)?,
        color: fields.read("color", color)?,
        fill: fields.read("fill", color)?,
        entry: fields.read("move", text)?,
        label: fields.read("label", text)?,
        highlight: fields.read("highlight", |_| Ok(()))?.is_some(),
    })
}

fn text(written: &Json) -> Result<String> {
    match written {
        Json::String(text) => Ok(plain(text, LONGEST_TEXT)),
        Json::Number(number) => Ok(number.to_string()),
        _ => Err(format!("{:.60} should be a string or a number", written.to_string())),
    }
}

fn color(written: &Json) -> Result<Color> {
    let of_seat = written.as_u64().and_then(|seat| Color::OF_SEATS.get(seat as usize).copied());
    of_seat.or_else(|| Color::deserialize(written).ok()).ok_or_else(|| {
        format!(
            "{:.60} is no colour; write a seat's number, or ink, muted, red, orange, yellow, green, blue, purple, black or white",
            written.to_string()
        )
    })
}

fn list<T>(
    written: &Json,
    what: &str,
    longest: usize,
    item: impl Fn(&Json) -> Result<T>,
) -> Result<Vec<T>> {
    let items = written.as_array().filter(|items| items.len() <= longest);
    items
        .ok_or_else(|| format!("{what} should be an array of at most {longest}"))?
        .iter()
        .map(item)
        .collect()
}

struct Fields<'a>(&'a Map<String, Json>);

impl<'a> Fields<'a> {
    /// A mistyped key would otherwise draw nothing, and say nothing.
    fn of(written: &'a Json, known: &[&str]) -> Result<Fields<'a>> {
        let fields =
            written.as_object().ok_or_else(|| format!("{:.60} is no cell", written.to_string()))?;
        match fields.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(format!("the key {key:.40?} is none of {}", known.join(", "))),
            None => Ok(Fields(fields)),
        }
    }

    /// Null and false are the same as nothing.
    fn read<T>(&self, key: &str, read: impl Fn(&Json) -> Result<T>) -> Result<Option<T>> {
        self.0
            .get(key)
            .filter(|value| !matches!(value, Json::Null | Json::Bool(false)))
            .map(read)
            .transpose()
    }

    fn labels(&self, key: &str, count: usize) -> Result<Vec<String>> {
        match self.read(key, |labels| list(labels, key, LONGEST_SIDE, text))? {
            Some(labels) if labels.len() != count => {
                Err(format!("{key} should have {count} labels"))
            }
            labels => Ok(labels.unwrap_or_default()),
        }
    }
}
