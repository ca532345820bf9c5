//! The results as one web page that needs nothing else.
//!
//! The page knows no rules: each game comes as the pictures that the terminal would show, compressed.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use parlor_rules::Position;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::archive::{Archive, Place};
use super::contest::Contest;
use super::standings::{OK, Row, Standings};
use super::text;
use crate::workbench::progress::Progress;
use parlor_text::{board, result};

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// Games that are drawn side by side.
const AT_ONCE: usize = 256;

/// Every game of a contest, ready for a page.
pub(super) struct Pages<'a> {
    contest: &'a Contest,
    archive: Archive,
    /// By match, then by game.
    places: Vec<Vec<Place>>,
}

#[derive(Serialize, Deserialize)]
struct PageGame {
    title: String,
    /// By seat.
    entrants: [usize; 2],
    result: String,
    /// A list of [`Frame`]s in JSON, gzip and base 64.
    frames: String,
}

#[derive(Serialize)]
struct Frame {
    picture: String,
    /// What led to it.
    caption: String,
}

#[derive(Serialize)]
struct Table<'a> {
    title: String,
    headings: Vec<String>,
    rows: Vec<TableRow<'a>>,
    alike: Vec<String>,
}

#[derive(Serialize)]
struct TableRow<'a> {
    cells: Vec<String>,
    problem: Option<&'a str>,
    entrant: Option<usize>,
}

impl<'a> Pages<'a> {
    pub(super) fn prepare(contest: &'a Contest) -> anyhow::Result<Pages<'a>> {
        let games = all_games(contest);
        let progress = Progress::new(Some(games.len() as u64), "games drawn")?;
        let mut pages = Pages {
            contest,
            archive: Archive::new()?,
            places: vec![Vec::new(); contest.matches.len()],
        };
        for some in games.chunks(AT_ONCE) {
            let drawn: Vec<_> =
                some.par_iter().map(|&(place, index)| draw(contest, place, index)).collect();
            for (&(place, _), game) in some.iter().zip(drawn) {
                pages.places[place].push(pages.archive.store(&game?)?);
                progress.advance(String::new);
            }
        }
        Ok(pages)
    }

    pub(super) fn write_report(&self, path: &Path, standings: &Standings) -> anyhow::Result<()> {
        let alike = standings.remarks.clone();
        let table = Table { alike, ..self.table(standings, standings.rows.iter()) };
        self.write(path, &table, &all_games(self.contest))
    }

    pub(super) fn write_own(
        &self,
        path: &Path,
        standings: &Standings,
        row: &Row,
        games: &[(usize, usize)],
    ) -> anyhow::Result<()> {
        self.write(path, &self.table(standings, [row].into_iter()), games)
    }

    fn table<'b>(&self, standings: &Standings, rows: impl Iterator<Item = &'b Row>) -> Table<'b> {
        let table_row = |row: &'b Row| TableRow {
            cells: if text::is_ranked(row) {
                text::cells(row)
            } else {
                vec![String::new(), row.name.clone()]
            },
            problem: Some(row.status.as_str()).filter(|status| *status != OK),
            entrant: row.entrant.filter(|_| row.count.games > 0),
        };
        let headings = text::headings(self.contest, standings);
        Table {
            title: text::heading(self.contest),
            headings,
            rows: rows.map(table_row).collect(),
            alike: Vec::new(),
        }
    }

    fn write(&self, path: &Path, table: &Table, games: &[(usize, usize)]) -> anyhow::Result<()> {
        let mut page = BufWriter::new(File::create(path)?);
        write!(page, "{PAGE}<style>\n{STYLE}</style>\n")?;
        writeln!(
            page,
            r#"<script type="application/json" id="table">{}</script>"#,
            as_data(table)?
        )?;
        for &(place, index) in games {
            let game: PageGame = self.archive.load(self.places[place][index])?;
            writeln!(
                page,
                r#"<script type="application/json" class="game">{}</script>"#,
                as_data(&game)?
            )?;
        }
        write!(page, "<script type=\"module\">\n{SCRIPT}</script>\n")?;
        Ok(page.flush()?)
    }
}

fn all_games(contest: &Contest) -> Vec<(usize, usize)> {
    let matches = contest.matches.iter().enumerate();
    matches
        .flat_map(|(place, meeting)| (0..meeting.games.len()).map(move |index| (place, index)))
        .collect()
}

/// JSON that cannot end the element that holds it.
fn as_data(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}

/// A scorecard has a column for each name, and must fit a phone.
fn shortened(name: &str) -> String {
    const LONGEST: usize = 9;
    if name.chars().count() <= LONGEST {
        name.to_owned()
    } else {
        name.chars().take(LONGEST - 1).chain(['…']).collect()
    }
}

fn draw(contest: &Contest, place: usize, index: usize) -> anyhow::Result<PageGame> {
    let game = contest.load(place, index)?;
    let record = &game.record;
    let names: Vec<String> = record.players.iter().map(|player| player.name.clone()).collect();
    let short_names: Vec<String> = names.iter().map(|name| shortened(name)).collect();
    let mut position = Position::start(record.rules()?, 2)?;
    let mut frames = vec![Frame {
        picture: board::picture(&position, &short_names),
        caption: "The start".to_owned(),
    }];
    for (ply, played) in record.moves.iter().enumerate() {
        position.play(played)?;
        let mover =
            position.mover(ply).map_or("Chance".to_owned(), |seat| result::name(&names, seat));
        let caption = format!("{mover}: {played}  {}", crate::games::remark(record, ply));
        frames.push(Frame { picture: board::picture(&position, &short_names), caption });
    }
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(&serde_json::to_vec(&frames)?)?;

    let meeting = &contest.matches[place];
    let scores = position.scores().filter(|_| game.forfeits.is_empty()).unwrap_or_default();
    let mut ending = result::sentence(&meeting.games[index].result, &names, &scores);
    ending.extend(record.failure.iter().map(|failure| format!(" The script failed: {failure}")));
    // Only a limit's name is told: the rest of a report is the bot's own output, and private.
    for limit in game.forfeits.iter().filter_map(|forfeit| forfeit.limit) {
        ending += &format!(" The {limit} limit was passed.");
    }
    let entrants = meeting.seating(index).map(|player| contest.players[player]);
    Ok(PageGame {
        title: game.title,
        entrants,
        result: ending,
        frames: STANDARD.encode(packed.finish()?),
    })
}
