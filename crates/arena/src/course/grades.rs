//! The grades CSV, which the workbench and leagues both write.

use parlor_bots::printable;

/// The byte order mark tells Excel that it is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FIRST_COLUMNS: [&str; 13] = [
    "rank",
    "name",
    "id",
    "status",
    "games",
    "wins",
    "draws",
    "losses",
    "forfeits",
    "score",
    "rating",
    "rating_low",
    "rating_high",
];

/// A grades CSV that is being written.
pub struct Grades(csv::Writer<Vec<u8>>);

impl Grades {
    /// After the usual columns come one for each fixed opponent, the hash, and `last`.
    pub fn new(against: &[String], last: &[&str]) -> anyhow::Result<Grades> {
        let mut heading = FIRST_COLUMNS.map(String::from).to_vec();
        heading.extend(against.iter().map(|name| format!("score_against_{name}")));
        heading.extend(["hash"].iter().chain(last).map(|&name| name.to_owned()));
        let mut format = csv::WriterBuilder::new();
        format.terminator(csv::Terminator::CRLF);
        let mut head = format.from_writer(Vec::from(BYTE_ORDER_MARK));
        head.write_record(&heading)?;
        // Quotes keep a `;` in a name from parting it where that is the separator.
        Ok(Grades(format.quote_style(csv::QuoteStyle::NonNumeric).from_writer(head.into_inner()?)))
    }

    /// Adds a row.
    pub fn add(&mut self, cells: &[String]) -> anyhow::Result<()> {
        Ok(self.0.write_record(cells)?)
    }

    /// The whole file.
    pub fn finish(self) -> anyhow::Result<Vec<u8>> {
        Ok(self.0.into_inner()?)
    }

    /// The cell for a share of the points.
    pub fn share(score: f64) -> String {
        ((score * 10_000.0).round() / 10_000.0).to_string()
    }

    /// The cell for someone's text. An apostrophe keeps a spreadsheet from running it as a formula.
    pub fn text(text: &str) -> String {
        let text = printable(text).replace(['\n', '\t'], " ");
        if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            format!("'{text}")
        } else {
            text
        }
    }
}
