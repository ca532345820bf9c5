//! The commands that build and run an entry, in its own folder.

use super::files::Files;
use super::language::Language;
use super::main_file::{SourceFile, Sources};
use super::manifest::Manifest;
use crate::problem::refuse;
use crate::{Problem, python};

const BINARY: &str = if cfg!(windows) { "./bot.exe" } else { "./bot" };
const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };

/// Each command is a program and its arguments.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub(crate) build: Option<Vec<String>>,
    pub(crate) run: Vec<String>,
}

impl Recipe {
    pub(super) fn running(run: Vec<String>) -> Recipe {
        Recipe { build: None, run }
    }

    /// What the manifest leaves out is worked out from the files.
    pub(super) fn work_out(files: &Files, manifest: &Manifest) -> Result<Recipe, Problem> {
        let in_shell = |line: &str| words(&[SHELL[0], SHELL[1], line]);
        let build = manifest.build.as_deref().map(in_shell);
        let Some(run) = &manifest.run else {
            let usual = Recipe::usual(files)?;
            return Ok(Recipe { build: build.or(usual.build), run: usual.run });
        };
        let is_there_already =
            run.split_whitespace().any(|word| files.has(word.trim_start_matches("./")));
        let usual_build = || Recipe::usual(files).ok().filter(|_| !is_there_already)?.build;
        Ok(Recipe { build: build.or_else(usual_build), run: in_shell(run) })
    }

    fn usual(files: &Files) -> Result<Recipe, Problem> {
        if files.has("Cargo.toml") {
            return cargo(files);
        }
        let sources = Sources::of(files);
        let is_runnable = |path: &&str| {
            files.bytes(path).starts_with(b"#!") || files.bytes(path).starts_with(b"\x7fELF")
        };
        if sources.all.is_empty()
            && let [program] = files.paths().filter(is_runnable).collect::<Vec<_>>()[..]
        {
            return Ok(Recipe::running(vec![argument(program)]));
        }
        let main = sources.main_file()?;
        let path = argument(main.path);
        let compiled = |build| Recipe { build: Some(build), run: words(&[BINARY]) };
        Ok(match main.language {
            Language::Python => Recipe::running(words(&[python::name_for_entries(), &path])),
            Language::JavaScript => Recipe::running(words(&["node", &path])),
            Language::Shell => Recipe::running(words(&["bash", &path])),
            Language::Java => java(files, &sources, main),
            Language::C => compiled(c_family(files, &sources, main, &["cc"])),
            Language::Cpp => compiled(c_family(files, &sources, main, &["c++", "-std=gnu++20"])),
            Language::Rust => compiled(words(&[
                "rustc",
                "-O",
                "--edition=2021",
                "--crate-name=bot",
                "-o",
                BINARY,
                &path,
            ])),
        })
    }
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

/// No file's name can then pass for an option.
fn argument(path: &str) -> String {
    format!("./{path}")
}

/// The main file, and every other that is neither a program of its own nor included by it.
fn c_family(files: &Files, sources: &Sources, main: SourceFile, compiler: &[&str]) -> Vec<String> {
    let code = files.code(main.path);
    let includes: Vec<&str> = code.lines().filter(|line| line.contains("#include")).collect();
    let is_part = |file: &&SourceFile| {
        let name = file.path.rsplit('/').next().unwrap_or(file.path);
        let is_included = includes.iter().any(|line| line.contains(&format!("{name}\"")));
        let is_akin = file.language == main.language || file.language == Language::C;
        file.path != main.path
            && is_akin
            && !file.is_test()
            && !is_included
            && !sources.has_main_function(file)
    };
    let mut build = [words(compiler), words(&["-O2", "-I.", "-Iinclude", "-o", BINARY])].concat();
    build.push(argument(main.path));
    build.extend(sources.all.iter().filter(is_part).map(|file| argument(file.path)));
    build.extend(words(&["-lm", "-pthread"]));
    build
}

fn java(files: &Files, sources: &Sources, main: SourceFile) -> Recipe {
    let is_part = |file: &&SourceFile| {
        file.path == main.path || (file.language == Language::Java && !file.is_test())
    };
    let mut build = words(&["javac", "-encoding", "UTF-8", "-d", "."]);
    build.extend(sources.all.iter().filter(is_part).map(|file| argument(file.path)));
    let code = files.code(main.path);
    let package =
        code.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    let class = main_class(&code).unwrap_or(main.stem());
    let class = package.map_or(class.to_owned(), |package| format!("{}.{class}", package.trim()));
    Recipe { build: Some(build), run: words(&["java", "-cp", ".", &class]) }
}

/// The last top-level class to begin before `main`. One that is not public may be in a file of any name.
fn main_class(code: &str) -> Option<&str> {
    let before = &code[..code.find("void main")?];
    let top_level = before.lines().rev().filter(|line| line.starts_with(char::is_alphabetic));
    top_level
        .filter_map(|line| {
            let words = line
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| !word.is_empty());
            words.take_while(|&word| word != "static").skip_while(|&word| word != "class").nth(1)
        })
        .next()
}

fn cargo(files: &Files) -> Result<Recipe, Problem> {
    let manifest: toml::Table =
        toml::from_str(files.code("Cargo.toml").trim_start_matches('\u{feff}'))
            .map_err(|error| Problem::new(format_args!("Cargo.toml: {}", error.message())))?;
    let target = manifest.get("bin").and_then(|bins| bins.get(0)).or(manifest.get("package"));
    let Some(name) = target.and_then(|target| target.get("name")?.as_str()) else {
        refuse!("its Cargo.toml names no program; give `run` in a bot.toml");
    };
    let build = words(&["cargo", "build", "--release", "--offline", "--target-dir", "target"]);
    Ok(Recipe {
        build: Some(build),
        run: vec![format!("./target/release/{}", name.replace('\0', ""))],
    })
}
