//! `parlor check-game`: is a script sound, and what is its game like?

use std::path::PathBuf;

use anyhow::Context;
use parlor_rules::Survey;
use serde_json::json;

use super::file::display;
use super::{print, print_json, scripts};
use parlor_text::table::{one_line, row, table};

/// Play random games of a script, and explain its first mistake
#[derive(clap::Args)]
#[command(after_help = "A server runs the same check before it offers a script.

Example:
  parlor check-game kalah.js")]
pub(crate) struct CheckGame {
    /// The script
    file: PathBuf,
    /// The most games for the figures, at each size of table; slow ones are fewer
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: usize,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

impl CheckGame {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let script = scripts::load(&self.file)?;
        let tables = script
            .check()
            .and_then(|()| script.survey(self.games))
            .with_context(|| display(&self.file))?;
        if self.json {
            let report = json!({"name": script.name(), "sha256": script.sha256(), "hidden": script.is_hidden(), "chance": script.has_chance(), "tables": tables});
            return Ok(print_json(&report)?);
        }
        let mut rows = vec![row![
            "Seats",
            "Games",
            "Length",
            "Longest",
            "Branching",
            "Widest",
            "Draws",
            "First-mover advantage (95%)"
        ]];
        rows.extend(tables.iter().map(line));
        let information = if script.is_hidden() { "Hidden information" } else { "Nothing hidden" };
        let chance = if script.has_chance() { "with chance" } else { "no chance" };
        Ok(print(format_args!(
            "{} is sound. {information}, {chance}. In random games:\n\n{}",
            one_line(script.title()),
            table(&rows, &[])
        ))?)
    }
}

fn line(it: &Survey) -> Vec<String> {
    let mean = |sum: usize, count: usize| format!("{:.1}", sum as f64 / count.max(1) as f64);
    let draws = format!("{:.0}%", 100.0 * it.draws as f64 / it.games as f64);
    row![
        it.seats,
        it.games,
        mean(it.entries, it.games),
        it.longest,
        mean(it.choices, it.decisions),
        it.most_choices,
        draws,
        advantage(it)
    ]
}

/// The first mover's share of the wins, beside a fair one.
fn advantage(it: &Survey) -> String {
    if it.seats == 1 {
        return "-".to_owned();
    }
    let share = it.first_mover_wins / it.games as f64;
    let fair = 1.0 / f64::from(it.seats);
    let margin = 1.96 * (fair * (1.0 - fair) / it.games as f64).sqrt();
    format!(
        "wins {:.0}% ± {:.0}, where {:.0}% is fair",
        100.0 * share,
        100.0 * margin,
        100.0 * fair
    )
}
