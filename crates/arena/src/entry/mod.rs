//! One version of a bot's code, read from a file, a folder or a zip.

mod files;
mod language;
mod main_file;
mod manifest;
mod member;
pub(crate) mod naming;
mod recipe;
mod source;
mod unpack;

use std::collections::HashSet;
use std::io::{self, Cursor, Write};
use std::path::Path;

use files::Files;
pub(crate) use language::Language;
pub use language::is_source_file;
use main_file::Sources;
use manifest::Manifest;
pub(crate) use member::{extension, is_clutter};
use naming::Label;
use parlor_bots::Protocol;
pub(crate) use recipe::Recipe;
pub(crate) use source::Node;
pub use source::Source;

use crate::problem::refuse;
use crate::{Problem, python};

/// An entry's files, and how to build and run them.
pub struct Entry {
    files: Files,
    /// From its `bot.toml`.
    pub name: Option<String>,
    /// From its `bot.toml`.
    pub protocol: Option<Protocol>,
    /// Of its files' paths and contents, however they were packed.
    pub hash: String,
    /// The same for programs whose code differs only in file names and blanks.
    pub likeness: Option<String>,
    /// Which file was taken for the program, if another could have been.
    pub doubt: Option<String>,
    /// Files can be read and still hold no program.
    pub(crate) recipe: Result<Recipe, Problem>,
}

impl Entry {
    /// Reads it into memory, within the limits on an entry.
    pub fn read(source: &Source) -> Result<Entry, Problem> {
        let mut files = unpack::unpack(source.members()?)?;
        if files.paths().filter_map(student_of).collect::<HashSet<_>>().len() > 1 {
            refuse!("holds the work of several students; give a whole download to --entries");
        }
        let hash = files.hash();
        files.mend();
        let manifest = Manifest::read(&files)?;
        let recipe = match &source.command {
            Some(words) => Ok(Recipe::running(words.clone())),
            None => Recipe::work_out(&files, &manifest),
        };
        let doubt = (recipe.is_ok() && source.command.is_none() && manifest.run.is_none())
            .then(|| doubt(&files))
            .flatten();
        let likeness = recipe.is_ok().then(|| files.likeness());
        Ok(Entry {
            files,
            name: manifest.name,
            protocol: manifest.protocol,
            hash,
            likeness,
            doubt,
            recipe,
        })
    }

    /// The same, for a file or a zip that has been sent under this name. The outer error is the machine's.
    pub fn of_upload(name: &str, bytes: &[u8]) -> io::Result<Result<Entry, Problem>> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        let mut source = Source::default();
        source.add(name.to_owned(), Node::OnDisk(file.path().to_owned()));
        Ok(Entry::read(&source))
    }

    /// That of its main file. An error says why it holds no program.
    pub fn language(&self) -> Result<parlor_api::Language, Problem> {
        self.recipe.as_ref().map_err(Clone::clone)?;
        if self.files.has("Cargo.toml") {
            return Ok(Language::Rust.into());
        }
        Ok(Sources::of(&self.files)
            .main_file()
            .map_or(parlor_api::Language::Other, |main| main.language.into()))
    }

    /// Its files without the clutter, always packed alike.
    pub fn to_zip(&self) -> io::Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for path in self.files.paths() {
            zip.start_file(path, zip::write::SimpleFileOptions::DEFAULT)?;
            zip.write_all(self.files.bytes(path))?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Whether it imports Parlor's Python module, and has no copy of its own.
    pub fn needs_python_module(&self) -> bool {
        let mut sources = self.files.paths().filter(|path| extension(path) == "py");
        !self.files.has(&format!("{}/__init__.py", python::MODULE))
            && sources.any(|path| python::needs_the_module(&self.files.code(path)))
    }

    pub(crate) fn write_to(&self, folder: &Path) -> io::Result<()> {
        self.files.write_to(folder)
    }
}

pub(crate) use files::open_to_all;

/// The id in a path that a course site has named.
fn student_of(path: &str) -> Option<String> {
    let (name, rest) = path.split_once('/').unwrap_or((path, ""));
    Some(Label::of(name, !rest.is_empty())?.id)
}

fn doubt(files: &Files) -> Option<String> {
    let sources = Sources::of(files);
    let main = sources.main_file().ok().filter(|_| !files.has("Cargo.toml"))?;
    let rival = *sources.rivals_of(&main).first()?;
    Some(
        Problem::new(format_args!("{} was run, and {rival} could be the program too", main.path))
            .summary,
    )
}
