//! What Python is called on this machine, and where Parlor's own module is for it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

/// As it is imported.
pub(crate) const MODULE: &str = "parlor_games";

/// A virtual environment on Windows has only `python`, so there it goes first.
const NAMES: [&str; 3] =
    if cfg!(windows) { ["python", "py", "python3"] } else { ["python3", "py", "python"] };

/// The first name that really starts Python 3. Windows comes with a `python` and a `python3` that only
/// point to its Store.
pub(crate) fn working_name() -> &'static str {
    static NAME: LazyLock<&str> =
        LazyLock::new(|| NAMES.into_iter().find(|name| works(name)).unwrap_or(NAMES[0]));
    &NAME
}

/// The name that entries are run with. A server asks this too, and should start no program for it.
pub(crate) fn name_for_entries() -> &'static str {
    if cfg!(windows) { working_name() } else { "python3" }
}

fn works(name: &str) -> bool {
    let mut command = Command::new(name);
    command.args(["-I", "-c", ""]).stdin(Stdio::null());
    command.output().is_ok_and(|output| output.status.success())
}

/// The folder of the module that was installed together with this program. It suits any Python from
/// 3.10 on, whichever of them installed it.
pub(crate) fn module_beside_us() -> Option<PathBuf> {
    let program = env::current_exe().ok()?.canonicalize().ok()?;
    let prefix = program.parent()?.parent()?;
    let versions = fs::read_dir(prefix.join("lib")).into_iter().flatten().flatten();
    // The last two are where Windows has them, in an environment and for `pip install --user`.
    let libraries = versions.map(|it| it.path()).chain([prefix.join("Lib"), prefix.to_owned()]);
    let places = |library: PathBuf| {
        ["site-packages", "dist-packages"].map(|packages| library.join(packages).join(MODULE))
    };
    libraries.flat_map(places).find(|place| is_the_module(place))
}

pub(crate) fn is_the_module(folder: &Path) -> bool {
    folder.join("__init__.py").is_file()
}

/// Whether this code cannot run without the module. An indented import may be one that it only tries.
pub(crate) fn needs_the_module(code: &str) -> bool {
    code.lines().any(|line| {
        let statement = line.split('#').next().unwrap_or(line);
        let imported = statement.strip_prefix("import ").or(statement.strip_prefix("from "));
        imported.is_some_and(|names| {
            let mut words = names.split(|c: char| !c.is_alphanumeric() && c != '_');
            words.any(|word| word == MODULE)
        })
    })
}
