use indicatif::{ProgressBar, ProgressStyle};
use parlor_engine::{Analysis, Decision, Grade, Level, Outlook, Unit};
use parlor_rules::{RecordPlayer, Seat};
use rayon::prelude::*;
use serde::Serialize;

use super::file::{Game, GameFile};
use super::{print, print_json};
use parlor_text::result;
use parlor_text::table::{row, table};

const GRADES: [(Grade, &str); 4] = [
    (Grade::Best, "best"),
    (Grade::Inaccuracy, "inaccuracy"),
    (Grade::Mistake, "mistake"),
    (Grade::Blunder, "blunder"),
];

/// Grade every decision of recorded games
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor analyze games.jsonl --game 3
  parlor analyze games.jsonl --json")]
pub(crate) struct Analyze {
    #[command(flatten)]
    file: GameFile,
    /// Print one analysis a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    game: usize,
    ruleset: &'a str,
    players: &'a [RecordPlayer],
    #[serde(flatten)]
    analysis: Analysis,
}

impl Analyze {
    pub(super) fn run(self) -> anyhow::Result<()> {
        for (index, game) in self.file.read()?.iter().enumerate() {
            let (record, analysis) = (&game.record, analyze(game)?);
            if self.json {
                let (ruleset, players) = (game.ruleset(), &record.players[..]);
                print_json(&Line { game: game.number, ruleset, players, analysis })?;
            } else {
                let (gap, names) = (if index == 0 { "" } else { "\n" }, game.names());
                let (decisions, totals) = (decisions(&analysis, &names), totals(&analysis, &names));
                print(format_args!("{gap}{}\n\n{decisions}\n{totals}", game.heading()))?;
            }
        }
        Ok(())
    }
}

fn analyze(game: &Game) -> anyhow::Result<Analysis> {
    Analysis::ensure_offered(&game.record.position()?)?;
    // Built before the threads below all wait for it, since building it needs them.
    parlor_engine::prepare(game.record.ruleset, Level::Hard);
    let plies = game.record.moves.len();
    let progress = ProgressBar::new(plies as u64 + 1)
        .with_style(ProgressStyle::with_template("Game {msg} {bar:30} {pos}/{len} positions")?)
        .with_message(game.number.to_string());
    let outlook = |ply| {
        let outlook = Outlook::of(&game.position_at(ply)?);
        progress.inc(1);
        Ok(outlook)
    };
    let outlooks: anyhow::Result<_> = (0..=plies).into_par_iter().map(outlook).collect();
    progress.finish_and_clear();
    let analysis = Analysis::from_outlooks(&game.record.position()?, outlooks?);
    Ok(analysis.after_opening(game.record.opening_plies.unwrap_or(0)))
}

fn decisions(analysis: &Analysis, names: &[String]) -> String {
    let is_points = analysis.unit == Unit::Points;
    let amount = |value: f64| match is_points {
        true => format!("{value:.2}"),
        false => format!("{:.0}%", 100.0 * value),
    };
    let worth = |outlook: &Outlook, seat: Seat| {
        let value = outlook.values.get(seat.index()).copied().unwrap_or_default();
        match value {
            _ if is_points || !outlook.exact => amount(value),
            ..0.25 => "lost".to_owned(),
            ..0.75 => "drawn".to_owned(),
            _ => "won".to_owned(),
        }
    };
    let line = |Decision { ply, seat, played, best, loss, grade, .. }: &Decision| {
        let after = analysis.outlooks.get(ply + 1).map(|outlook| worth(outlook, *seat));
        let label = GRADES.iter().find(|(it, _)| it == grade).map_or("", |(_, label)| label);
        let mut row =
            row![ply, result::name(names, *seat), played, after.unwrap_or_default(), label];
        if *grade != Grade::Best {
            row.extend([amount(*loss), best.clone()]);
        }
        row
    };
    let measure = if is_points { "Expected" } else { "Chances" };
    let mut rows = vec![row!["Ply", "Player", "Move", measure, "Grade", "Cost", "Better"]];
    rows.extend(analysis.decisions.iter().map(line));
    let is_estimated = !is_points && analysis.outlooks.iter().skip(1).any(|outlook| !outlook.exact);
    let key = "\nA percentage is an estimate; won, drawn and lost are proven.\n";
    table(&rows, &[1, 2, 4, 6]) + if is_estimated { key } else { "" }
}

fn totals(analysis: &Analysis, names: &[String]) -> String {
    let mut rows = vec![row!["Player", "Best", "Inaccuracies", "Mistakes", "Blunders"]];
    if !analysis.splits.is_empty() {
        rows[0].extend(row!["Expected", "Luck", "Given up", "Score"]);
    }
    for (seat, name) in names.iter().enumerate() {
        let own = || analysis.decisions.iter().filter(|decision| decision.seat.index() == seat);
        let mut row = row![name];
        row.extend(
            GRADES.map(|(grade, _)| own().filter(|it| it.grade == grade).count().to_string()),
        );
        if let Some(split) = analysis.splits.get(seat) {
            row.extend([format!("{:.2}", split.expected), format!("{:+.2}", split.luck)]);
            row.extend([split.mistakes, split.score].map(|points| format!("{points:.2}")));
        }
        rows.push(row);
    }
    table(&rows, &[0])
}
