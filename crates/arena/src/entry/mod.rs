//! One version of a bot's code, read from a file, a folder or a zip.

mod files;
mod language;
mod main_file;
mod manifest;
mod member;
mod recipe;
mod source;
mod unpack;

use std::io;
use std::path::Path;

use files::Files;
pub use language::is_source_file;
use manifest::Manifest;
pub(crate) use member::{extension, is_clutter};
use parlor_bots::Protocol;
pub(crate) use recipe::Recipe;
pub(crate) use source::Node;
pub use source::Source;

use crate::Problem;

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
    /// Files can be read and still hold no program.
    pub(crate) recipe: Result<Recipe, Problem>,
}

impl Entry {
    /// Reads it into memory, within the limits on an entry.
    pub fn read(source: &Source) -> Result<Entry, Problem> {
        let mut files = unpack::unpack(source.members()?)?;
        let hash = files.hash();
        files.mend();
        let manifest = Manifest::read(&files)?;
        let recipe = match &source.command {
            Some(words) => Ok(Recipe::running(words.clone())),
            None => Recipe::work_out(&files, &manifest),
        };
        let likeness = recipe.is_ok().then(|| files.likeness());
        Ok(Entry {
            files,
            name: manifest.name,
            protocol: manifest.protocol,
            hash,
            likeness,
            recipe,
        })
    }

    pub(crate) fn write_to(&self, folder: &Path) -> io::Result<()> {
        self.files.write_to(folder)
    }
}

pub(crate) use files::open_to_all;
