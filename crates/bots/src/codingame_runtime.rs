//! What programs can count on at CodinGame, besides its lines.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempPath;

const NODE_PRELUDE: &str = include_str!("codingame_prelude.cjs");

/// The variables by which `stdbuf` makes C's standard output leave at each newline. Asking for them,
/// in place of running the program under it, leaves a program that cannot be started its own error.
static LINE_BUFFERING: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let mut stdbuf = Command::new("stdbuf");
    stdbuf.args(["-oL", "env"]).env_clear().env("PATH", "/usr/bin:/bin");
    let printed = stdbuf.output().map(|output| output.stdout).unwrap_or_default();
    let printed = String::from_utf8_lossy(&printed);
    let variables = printed.lines().filter_map(|line| line.split_once('='));
    let added = variables.filter(|(name, _)| *name != "PATH");
    added.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
});

/// Output that needs no flushing, and JavaScript's `readline`, `print` and `printErr`.
#[derive(Debug)]
pub struct CodingameRuntime {
    prelude: TempPath,
}

impl CodingameRuntime {
    /// Writes a temporary file, which lasts as long as this value.
    pub fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        let mut file = builder.prefix("parlor-").suffix(".cjs").tempfile()?;
        file.write_all(NODE_PRELUDE.as_bytes())?;
        // A sandboxed program runs as another user.
        #[cfg(unix)]
        file.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644))?;
        Ok(Self { prelude: file.into_temp_path() })
    }

    /// The file that a program must be able to read.
    pub fn file(&self) -> &Path {
        &self.prelude
    }

    /// The environment variables for a program that sees that file at `seen_at`.
    pub fn variables(&self, seen_at: &Path) -> Vec<(String, String)> {
        let own = [
            ("NODE_OPTIONS", format!("--require {seen_at:?}")),
            ("PYTHONUNBUFFERED", "1".to_owned()),
            // Otherwise a program built with AddressSanitizer refuses the library of `stdbuf`.
            ("ASAN_OPTIONS", "verify_asan_link_order=0".to_owned()),
        ];
        let own = own.into_iter().map(|(name, value)| (name.to_owned(), value));
        own.chain(LINE_BUFFERING.iter().cloned()).collect()
    }
}
