//! Commands that run outside the sandbox, with our own rights.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

/// None if there are no words.
pub(super) fn command(words: &[String], folder: &Path, path: &OsStr) -> Option<Command> {
    let (program, arguments) = words.split_first()?;
    let program = if program.contains('/') { folder.join(program) } else { program.into() };
    let mut command = Command::new(program);
    add_arguments(&mut command, arguments);
    command.current_dir(folder).env("PATH", path);
    Some(command)
}

#[cfg(not(windows))]
fn add_arguments(command: &mut Command, arguments: &[String]) {
    command.args(arguments);
}

/// `cmd` does not know the escapes that other programs read. With `/S` it only takes off the outer quotes.
#[cfg(windows)]
fn add_arguments(command: &mut Command, arguments: &[String]) {
    use std::os::windows::process::CommandExt;
    match arguments {
        [flag, line] if command.get_program() == "cmd" => {
            command.raw_arg(format!("/S {flag} \"{line}\""))
        }
        _ => command.args(arguments),
    };
}
