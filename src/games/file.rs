//! A file of games named on the command line.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use parlor_rules::{Position, Record, read_games};

use super::{scripts, tell};
use parlor_text::table::one_line;

/// Over half a million games, all of which are held in memory.
const LARGEST_MIB: u64 = 512;
const SHOWN_DAMAGE: usize = 20;

#[derive(clap::Args)]
pub(crate) struct GameFile {
    /// Records or a uabc log; - for standard input
    file: PathBuf,
    /// Only this game, counting from 1 as `parlor replay FILE` lists them
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// The script of its games, if the file does not hold that
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Or a server that has it
    #[arg(long, env = "PARLOR_SERVER", value_name = "URL")]
    server: Option<String>,
}

/// A record and its place among the sound games of its file, from 1.
pub(crate) struct Game {
    pub(crate) number: usize,
    pub(crate) record: Record,
}

impl GameFile {
    /// The chosen game, or all; at least one. Damaged games are reported and left out.
    pub(crate) fn read(&self) -> anyhow::Result<Vec<Game>> {
        let name = display(&self.file);
        let bytes = match self.file == Path::new("-") {
            true => read_bounded(io::stdin()),
            false => File::open(&self.file).and_then(read_bounded),
        };
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        self.load_scripts(&bytes)?;
        let reading = read_games(&bytes);
        for damage in reading.damage.iter().take(SHOWN_DAMAGE) {
            tell(format!("warning: {name}, line {}: {}", damage.line, one_line(&damage.message)));
        }
        let damaged = reading.damage.len() + reading.unlisted_damage;
        if let Some(more @ 1..) = damaged.checked_sub(SHOWN_DAMAGE) {
            tell(format!("warning: {name} has {more} more damaged games"));
        }
        let begun =
            reading.records.into_iter().filter(|it| !it.moves.is_empty() || it.result.is_some());
        let mut games: Vec<Game> =
            (1..).zip(begun).map(|(number, record)| Game { number, record }).collect();
        ensure!(!games.is_empty(), "{name} holds no game that can be read");
        match self.game.map(NonZeroUsize::get) {
            None => Ok(games),
            Some(number) if number <= games.len() => Ok(vec![games.swap_remove(number - 1)]),
            Some(number) => bail!("there is no game {number}; {name} has 1 to {}", games.len()),
        }
    }

    fn load_scripts(&self, file: &[u8]) -> anyhow::Result<()> {
        self.script.as_deref().map(scripts::load).transpose()?;
        for missing in scripts::load_scripts_in(file) {
            let Some(server) = &self.server else {
                tell(
                    "note: a script is not at hand; give that version with --script FILE, or --server URL",
                );
                break;
            };
            if let Err(cause) = scripts::fetch_now(server, &missing) {
                tell(format!(
                    "warning: cannot fetch the script {}: {cause:#}",
                    one_line(&missing.name)
                ));
            }
        }
        Ok(())
    }

    /// The chosen game, which goes without saying in a file of one.
    pub(crate) fn read_one(&self) -> anyhow::Result<Game> {
        match <[Game; 1]>::try_from(self.read()?) {
            Ok([game]) => Ok(game),
            Err(games) => Err(super::usage(format!(
                "{} holds {} games; choose one with --game N",
                display(&self.file),
                games.len()
            ))),
        }
    }
}

impl Game {
    pub(crate) fn names(&self) -> Vec<String> {
        self.record.players.iter().map(|player| one_line(&player.name)).collect()
    }

    pub(crate) fn ruleset(&self) -> &str {
        self.record.script.as_ref().map_or(self.record.ruleset.name(), |script| &script.name)
    }

    pub(crate) fn heading(&self) -> String {
        format!("Game {}: {}, {}", self.number, self.ruleset(), self.names().join(" v "))
    }

    /// The position after the first `ply` entries.
    pub(crate) fn position_at(&self, ply: usize) -> anyhow::Result<Position> {
        let Record { players, moves, .. } = &self.record;
        let Some(played) = moves.get(..ply) else {
            bail!("there is no ply {ply}; game {} has 0 to {}", self.number, moves.len());
        };
        Ok(Position::after(self.record.rules()?, players.len().try_into()?, played)?)
    }
}

/// A path, safe to print.
pub(crate) fn display(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}

/// Text quoted, if need be, for a command that we suggest.
pub(crate) fn shell_word(text: &str) -> String {
    // Its command prompt knows only double quotes, and a backslash escapes nothing there.
    if cfg!(windows) {
        let is_plain = text.chars().all(|c| c.is_alphanumeric() || r"\/:._-".contains(c));
        return if is_plain { text.to_owned() } else { format!("\"{text}\"") };
    }
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), String::from)
}

pub(crate) fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut source = source.take((LARGEST_MIB << 20) + 1);
    source.read_to_end(&mut bytes)?;
    match source.limit() {
        0 => Err(io::Error::other(format!("it is over {LARGEST_MIB} MiB; split it between lines"))),
        _ => Ok(bytes),
    }
}
