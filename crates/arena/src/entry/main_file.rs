//! Which of an entry's files is its program.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::files::Files;
use super::language::Language;
use super::member::extension;
use crate::Problem;
use crate::problem::refuse;

const USUAL_NAMES: [&str; 5] = ["bot", "main", "player", "index", "__main__"];

const READING: [&str; 4] = ["stdin", "input(", "readline", "Sync(0"];

static MAIN_FUNCTION: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?m)(^|\b(int|void|auto|signed|int32_t|fn)\s+)main\s*\(").ok());

#[derive(Clone, Copy)]
pub(super) struct SourceFile<'a> {
    pub(super) path: &'a str,
    pub(super) language: Language,
}

/// An entry's own source files, and what they import.
pub(super) struct Sources<'a> {
    files: &'a Files,
    pub(super) all: Vec<SourceFile<'a>>,
    /// Every word on a line that imports something.
    imported: HashSet<String>,
}

impl<'a> SourceFile<'a> {
    pub(super) fn stem(&self) -> &'a str {
        let name = self.path.rsplit('/').next().unwrap_or(self.path);
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    pub(super) fn is_test(&self) -> bool {
        let path = self.path.to_ascii_lowercase();
        let has_the_word =
            path.split(['/', '_', '-', '.']).any(|word| word == "test" || word == "tests");
        has_the_word || self.stem().ends_with("Test")
    }

    fn depth(&self) -> usize {
        self.path.matches('/').count()
    }
}

impl<'a> Sources<'a> {
    pub(super) fn of(files: &'a Files) -> Sources<'a> {
        let own = files.paths().filter(|path| !path.split('/').any(|name| name == "node_modules"));
        let all: Vec<_> = own
            .filter_map(|path| Some(SourceFile { path, language: Language::of(path)? }))
            .collect();
        let mut imported = HashSet::new();
        for file in all.iter().filter(|file| !file.is_test() && !file.language.is_compiled()) {
            for line in files.code(file.path).lines().filter(|line| is_import(line)) {
                let words = line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
                imported.extend(words.filter(|&word| word != file.stem()).map(String::from));
            }
        }
        Sources { files, all, imported }
    }

    pub(super) fn has_main_function(&self, file: &SourceFile) -> bool {
        MAIN_FUNCTION.as_ref().is_some_and(|main| main.is_match(&self.files.code(file.path)))
    }

    /// Each sign narrows the choice, unless no file shows it.
    pub(super) fn main_file(&self) -> Result<SourceFile<'a>, Problem> {
        let mut candidates = self.all.clone();
        let signs: [&dyn Fn(&SourceFile) -> bool; 7] = [
            &|file| !file.language.is_compiled() || self.has_main_function(file),
            &|file| !file.is_test(),
            &|file| !self.is_imported(file) || self.mentions(file, &["__main__", "require.main"]),
            &|file| USUAL_NAMES.iter().any(|name| file.stem().eq_ignore_ascii_case(name)),
            &|file| file.language != Language::Shell,
            &|file| file.language.is_compiled() || self.mentions(file, &READING),
            &|file| !self.is_imported(file),
        ];
        for sign in signs {
            if candidates.len() > 1 && candidates.iter().any(sign) {
                candidates.retain(sign);
            }
        }
        let shallowest = candidates.iter().map(SourceFile::depth).min();
        candidates.retain(|file| Some(file.depth()) == shallowest);
        match candidates[..] {
            [] => Err(self.no_program()),
            [file] => Ok(file),
            [one, other, ..] => refuse!(
                "is ambiguous: both {} and {} could be the program; keep one, or give `run` in a bot.toml",
                one.path,
                other.path
            ),
        }
    }

    /// Other files that read their input as a program does, such as a later version of it.
    pub(super) fn rivals_of(&self, main: &SourceFile) -> Vec<&'a str> {
        let is_a_program = |file: &&SourceFile| match file.language.is_compiled() {
            true => self.has_main_function(file),
            false => !self.is_imported(file) && self.mentions(file, &READING),
        };
        let others = self.all.iter().filter(|file| file.path != main.path && !file.is_test());
        others.filter(is_a_program).map(|file| file.path).collect()
    }

    fn is_imported(&self, file: &SourceFile) -> bool {
        !file.language.is_compiled() && self.imported.contains(file.stem())
    }

    fn mentions(&self, file: &SourceFile, phrases: &[&str]) -> bool {
        let code = self.files.code(file.path);
        phrases.iter().any(|phrase| code.contains(phrase))
    }

    fn no_program(&self) -> Problem {
        let some: Vec<&str> = self.files.paths().take(3).collect();
        let is_archive =
            |path: &&&str| ["rar", "7z", "tar", "gz", "tgz"].contains(&extension(path).as_str());
        Problem::new(match some.iter().find(is_archive) {
            _ if some.is_empty() => "holds no files".to_owned(),
            Some(archive) => {
                format!("{archive} is an archive that Parlor does not open; hand in a zip")
            }
            None => format!(
                "holds no program in Python, JavaScript, Java, C, C++ or Rust, and no bot.toml with `run`; it has {}",
                some.join(", ")
            ),
        })
    }
}

fn is_import(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("import ")
        || line.starts_with("from ")
        || line.contains("require(")
        || line.contains("import(")
}
