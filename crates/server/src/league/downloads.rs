//! Code to download: a starter, one entry, or all of them.

use std::fs::File;
use std::io::{self, Cursor, Seek, Write};

use parlor_api::PlayerId;
use parlor_arena::Starter;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::rows::LeagueRow;
use super::{Insider, Leagues, Staff, queries};
use crate::problem::{Problem, Result, refuse};

/// Keeps what every system allows in a file's name.
fn plain_name(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " ._-".contains(c);
    name.replace(|c| !is_plain(c), "_").trim_matches(['.', ' ']).to_owned()
}

fn add_file(zip: &mut ZipWriter<impl Write + Seek>, path: &str, bytes: &[u8]) -> io::Result<()> {
    // Most are small, and the large ones are zips already.
    zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored))?;
    zip.write_all(bytes)
}

fn readme(league: &LeagueRow, starter: &Starter, url: &str) -> String {
    let file = starter.file;
    let script = league.ruleset.script().map(|script| format!("{}.js", script.name()));
    let ruleset = script.unwrap_or_else(|| league.ruleset.name().to_owned());
    let time = league.settings.move_time_ms;
    let trial = match league.is_solo() {
        true => format!("parlor check {ruleset} {file} --move-time {time}ms"),
        false => {
            format!("parlor match {ruleset} {file} house:easy --move-time {time}ms --games 10")
        }
    };
    format!(
        "# A bot for {title}

{file} is a working bot. Make it smarter: its function `choose` is given a position, and returns a move.
It has {time} ms of CPU time for a move and {memory} MiB of memory, and no network.

Install Parlor as {url}/write-a-bot says, and try the bot on your own machine:

    {trial}

Submit it on {url}/league/{code}, or by:

    parlor submit {code} {file} --server {url}
",
        title = league.ruleset.title(),
        memory = league.settings.memory_mib,
        code = league.code,
    )
}

impl Leagues {
    /// A zip with a bot, how to try and submit it, and the league's script if it has one.
    pub(crate) fn starter(&self, insider: &Insider, starter: &Starter) -> Result<Vec<u8>> {
        let league = &insider.league;
        let write = || {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            add_file(&mut zip, starter.file, starter.source.as_bytes())?;
            add_file(
                &mut zip,
                "README.md",
                readme(league, starter, &self.services.site.url).as_bytes(),
            )?;
            if let Some(script) = league.ruleset.script() {
                add_file(&mut zip, &format!("{}.js", script.name()), script.source().as_bytes())?;
            }
            io::Result::Ok(zip.finish()?.into_inner())
        };
        write().map_err(Problem::internal)
    }

    /// The bytes as they were sent, with a name for them in ASCII.
    pub(crate) async fn source(&self, id: &str, player: &PlayerId) -> Result<(String, Vec<u8>)> {
        let (_, entry) = self.own_entry(id, player).await?;
        if entry.size == 0 {
            refuse!(NotFound, "This entry has no file.");
        }
        let bytes = queries::file_of(&mut self.services.store.read_for_export().await?, id).await?;
        Ok((plain_name(&entry.file_name).replace(|c: char| !c.is_ascii(), "_"), bytes))
    }

    /// A zip of every entry, in a temporary file. One entry is in memory at a time.
    pub(crate) async fn all_code(&self, Staff(staff): &Staff) -> Result<File> {
        let store = &self.services.store;
        let teams = queries::teams(&mut store.read_for_export().await?, &staff.league.id).await?;
        let entries =
            queries::all_entries(&mut store.read_for_export().await?, &staff.league.id).await?;
        let mut zip = ZipWriter::new(tempfile::tempfile().map_err(Problem::internal)?);
        for entry in entries.into_iter().filter(|entry| entry.size > 0) {
            let Some(team) = teams.iter().find(|team| team.id == entry.team) else { continue };
            let counting =
                if staff.league.final_began_at.is_some() { &team.final_entry } else { &team.entry };
            let mark = if counting.as_ref() == Some(&entry.id) { "-counts" } else { "" };
            let path = format!(
                "{} {}/v{}{mark}/{}",
                team.number,
                plain_name(&team.name),
                entry.version,
                plain_name(&entry.file_name)
            );
            let bytes = queries::file_of(&mut store.read_for_export().await?, &entry.id).await?;
            let added =
                self.pool.run(move || add_file(&mut zip, &path, &bytes).map(|()| zip)).await?;
            zip = added.map_err(Problem::internal)?;
        }
        let mut file = zip.finish().map_err(Problem::internal)?;
        file.rewind().map_err(Problem::internal)?;
        Ok(file)
    }
}
