//! Where each game goes as it ends: the file of `--out`, the folder of `--logs`, and a forfeit's report.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use parlor_arena::{Forfeit, Log, PlayedGame};
use parlor_rules::{Record, Seat};

use super::file_names::file_names;
use super::journal::{Journal, Line};
use super::progress::Progress;
use crate::games::file::display;
use parlor_text::table::one_line;

pub(crate) struct Output {
    journal: Option<Journal>,
    /// By player's name.
    log_files: HashMap<String, PathBuf>,
    pub(crate) progress: Progress,
}

impl Output {
    pub(crate) fn new(
        journal: Option<Journal>,
        logs: Option<&Path>,
        names: &[&str],
        progress: Progress,
    ) -> anyhow::Result<Output> {
        let mut log_files = HashMap::new();
        if let Some(folder) = logs {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", display(folder)))?;
            let files = file_names(names.iter().copied())
                .into_iter()
                .map(|name| folder.join(name + ".log"));
            log_files.extend(names.iter().map(|&name| name.to_owned()).zip(files));
        }
        Ok(Output { journal, log_files, progress })
    }

    pub(crate) fn write(
        &mut self,
        title: &str,
        game: &PlayedGame,
        line: impl FnOnce() -> Line,
    ) -> anyhow::Result<()> {
        if let Some(journal) = &mut self.journal {
            journal.append(line())?;
        }
        for (seat, player) in (0..).map(Seat).zip(&game.record.players) {
            let Some(path) = self.log_files.get(&player.name) else { continue };
            let text = log_of(seat, title, &game.record, &game.logs);
            if !text.is_empty() {
                let file = File::options().append(true).create(true).open(path);
                let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
                written.map_err(|cause| anyhow!("cannot write to {}: {cause}", display(path)))?;
            }
        }
        Ok(())
    }

    /// Reports a forfeit of the game just written, with its evidence.
    pub(crate) fn report(&self, title: &str, game: &PlayedGame, forfeit: &Forfeit) {
        let again = self.journal.as_ref().map(Journal::how_to_ask).unwrap_or_default();
        self.progress.tell(forfeit_report(title, &game.record, forfeit) + &again);
    }
}

pub(crate) fn forfeit_report(title: &str, record: &Record, forfeit: &Forfeit) -> String {
    let name = record.players.get(forfeit.seat.index()).map_or("", |player| &player.name);
    format!("{title} forfeited ({}): {name} {}", forfeit.reason, forfeit.report)
}

/// What one seat logged, under a heading for each move.
pub(crate) fn log_of(seat: Seat, title: &str, record: &Record, logs: &[Log]) -> String {
    let entry = |log: &Log| {
        let was_its_own = !record.automatic.contains(&log.ply);
        let played =
            record.moves.get(log.ply).filter(|_| was_its_own).map_or("no move", String::as_str);
        format!("== {title}, ply {}: {played}\n{}\n", log.ply, log.text.trim_end())
    };
    logs.iter().filter(|log| log.seat == seat).map(entry).collect()
}

/// The warning for games in which a script failed.
pub(crate) fn broken_games(count: u64, first_failure: &str) -> String {
    format!(
        "the script failed in {count} of the games, which count for nobody. First: {}",
        one_line(first_failure)
    )
}
