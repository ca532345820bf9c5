//! Puts the web app inside the binary.
//!
//! It is taken from the folder that `PARLOR_WEB_DIST` names (none, if that is empty), or from
//! `web/prebuilt`, which the source archive has, or else it is built with npm.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// All that the app is built from. Nothing that a build or a test writes is among them.
const SOURCES: [&str; 7] =
    ["app", "ui", "wire", "package.json", "package-lock.json", "tsconfig.json", "vite.config.ts"];
const NO_NODE: &str = "Parlor's web app is built with Node.js 20.19 or later, so install that (https://nodejs.org) and try again.";

fn main() {
    if let Err(cause) = embed() {
        println!("cargo::error={cause}");
    }
}

fn embed() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=PARLOR_WEB_DIST");
    let (out, web) =
        (PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()), std::path::absolute("web")?);
    let ready = env::var_os("PARLOR_WEB_DIST")
        .map(PathBuf::from)
        .or_else(|| Some(web.join("prebuilt")).filter(|it| it.is_dir()));
    let mut entries = String::new();
    match ready {
        Some(folder) if folder.as_os_str().is_empty() => {}
        Some(folder) => {
            println!("cargo::rerun-if-changed={}", folder.display());
            list(&std::path::absolute(folder)?, "", &mut entries)?;
        }
        None => list(&build(&web, &out.join("web"))?, "", &mut entries)?,
    }
    fs::write(out.join("web_app.rs"), format!("&[{entries}]"))
}

/// Builds in a copy, since a build script must leave its sources as they are.
fn build(web: &Path, copy: &Path) -> io::Result<PathBuf> {
    let lock = |folder: &Path| fs::read(folder.join("package-lock.json")).ok();
    let installed = copy.join("node_modules/.package-lock.json");
    let is_installed = installed.exists() && lock(web) == lock(copy);
    for name in SOURCES {
        println!("cargo::rerun-if-changed=web/{name}");
        let _ = fs::remove_dir_all(copy.join(name));
        copy_all(&web.join(name), &copy.join(name))?;
    }
    if !is_installed {
        let _ = fs::remove_file(installed);
        npm(copy, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
    }
    npm(copy, &["run", "build"])?;
    Ok(copy.join("dist"))
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let output = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .output()
        .map_err(|_| io::Error::other(NO_NODE))?;
    if output.status.success() {
        return Ok(());
    }
    String::from_utf8_lossy(&output.stderr)
        .lines()
        .for_each(|line| println!("cargo::warning={line}"));
    Err(io::Error::other(format!(
        "`npm {}` failed for the web app, which needs Node.js 20.19 or later.",
        arguments.join(" ")
    )))
}

fn copy_all(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        return fs::copy(from, to).map(drop);
    }
    fs::read_dir(from)?.try_for_each(|entry| {
        entry.and_then(|entry| copy_all(&entry.path(), &to.join(entry.file_name())))
    })
}

fn list(folder: &Path, prefix: &str, entries: &mut String) -> io::Result<()> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().to_string_lossy());
        match path.is_dir() {
            true => list(&path, &format!("{name}/"), entries)?,
            false => entries.push_str(&format!("({name:?}, include_bytes!({path:?})),")),
        }
    }
    Ok(())
}
