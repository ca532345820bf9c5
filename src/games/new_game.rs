//! `parlor new-game`: a working script to start from.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use parlor_rules::{Rules, Script};

use super::file::{display, shell_word};
use super::{is_a_script_file, print, usage};

const STARTER: &str = include_str!("../../starters/game.js");
const TYPES: &str = include_str!("../../starters/parlor.d.ts");

/// Write a short working game in JavaScript, to make your own
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor new-game kalah
  parlor new-game games/kalah")]
pub(crate) struct NewGame {
    /// Lower-case letters, digits and hyphens, perhaps after a folder
    name: PathBuf,
}

impl NewGame {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let written = self.name.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name =
            if is_a_script_file(&written) { &written[..written.len() - 3] } else { &written };
        if name.parse::<Rules>().is_ok() {
            return Err(usage(format!("the name {name} is one of Parlor's own; choose another")));
        }
        let source = STARTER
            .replace("\"my-game\"", &format!("{name:?}"))
            .replace("\"My game\"", &format!("{:?}", title_of(name)));
        Script::load(&source).map_err(|cause| usage(format!("the {}", cause.message)))?;

        let path = self.name.with_file_name(format!("{name}.js"));
        let shown = display(&path);
        let folder = path.parent().unwrap_or("".as_ref());
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder of {shown}"))?;
        match File::create_new(&path).and_then(|mut file| file.write_all(source.as_bytes())) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{shown} exists and is left as it is; choose another name")
            }
            written => written.with_context(|| format!("cannot write {shown}"))?,
        }
        let types = folder.join("parlor.d.ts");
        if !types.exists() {
            fs::write(&types, TYPES)
                .with_context(|| format!("cannot write {}", display(&types)))?;
        }

        let file = shell_word(&shown);
        let folder = if folder.as_os_str().is_empty() {
            ".".to_owned()
        } else {
            shell_word(&display(folder))
        };
        Ok(print(format_args!(
            "Wrote {shown}, with parlor.d.ts for your editor. Test it, play it and serve it:\n\n  \
             parlor check-game {file}\n  parlor play {file}\n  parlor serve --games {folder}\n"
        ))?)
    }
}

fn title_of(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '-' { ' ' } else { c });
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
