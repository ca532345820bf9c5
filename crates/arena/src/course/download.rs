//! Many entries in one folder or zip: Moodle's or Canvas's download, clones, or loose files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;

use crate::Source;
use crate::entry::naming::{Label, composed};
use crate::entry::{Node, extension, is_clutter};

const MOST_SUBMISSIONS: usize = 10_000;
/// What an organiser keeps beside the entries.
const PAPERWORK: [&str; 9] = ["md", "txt", "csv", "tsv", "xlsx", "json", "jsonl", "html", "log"];

/// What a folder or zip of entries holds.
pub struct Download {
    /// In the order of their names.
    pub submissions: Vec<Submission>,
    /// The names of the files that were taken for paperwork.
    pub passed_over: Vec<String>,
}

/// What one student handed in.
pub struct Submission {
    /// The student's, or else the file's or folder's.
    pub name: String,
    /// The course site's id for the student.
    pub id: Option<String>,
    /// Whether the site says so.
    pub is_late: bool,
    /// The files.
    pub source: Source,
}

impl Download {
    /// Lists it, and reads no entry. The files `left_out`, by their canonical paths, are no part of it.
    pub fn read(path: &Path, left_out: &Arc<[PathBuf]>) -> anyhow::Result<Download> {
        let mut items = contents(&Node::open(path)?, left_out)?;
        while let Some(inner) = inside_the_wrapping(&items, left_out)? {
            items = inner;
        }
        ensure!(
            items.len() <= MOST_SUBMISSIONS,
            "it holds over {MOST_SUBMISSIONS} files and folders"
        );

        let mut download = Download { submissions: Vec::new(), passed_over: Vec::new() };
        let mut by_student = BTreeMap::<(String, String), Vec<(Label, Node)>>::new();
        let mut loose = Vec::new();
        for (name, node) in items {
            match Label::of(&name, node.is_folder()) {
                Some(label) => by_student
                    .entry((label.student.clone(), label.id.clone()))
                    .or_default()
                    .push((label, node)),
                None if is_paperwork(&name, &node) => download.passed_over.push(name),
                None => loose.push((name, node)),
            }
        }
        for ((name, id), parts) in by_student {
            download.submissions.push(of_student(name, id, parts, left_out));
        }
        download.submissions.extend(of_loose(loose, left_out));
        download.submissions.sort_by_cached_key(|submission| submission.name.to_lowercase());
        ensure!(!download.submissions.is_empty(), "it holds no entries");
        Ok(download)
    }
}

fn contents(folder: &Node, left_out: &[PathBuf]) -> anyhow::Result<BTreeMap<String, Node>> {
    let mut items = folder.children()?;
    let is_left_out =
        |node: &Node| node.on_disk().is_some_and(|path| left_out.iter().any(|it| it == path));
    items.retain(|name, node| !is_clutter(name) && !is_left_out(node));
    Ok(items)
}

fn is_paperwork(name: &str, node: &Node) -> bool {
    let is_named_so =
        PAPERWORK.contains(&extension(name).as_str()) || ["README", "LICENSE"].contains(&name);
    let is_feedback = || {
        node.on_disk().is_some_and(|path| path.join("report.html").is_file() && has_summaries(path))
    };
    if node.is_folder() { is_feedback() } else { is_named_so }
}

fn has_summaries(folder: &Path) -> bool {
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .any(|child| child.path().join("forfeits.txt").is_file())
}

/// The contents of a lone folder, unless that is itself one student's entry.
fn inside_the_wrapping(
    items: &BTreeMap<String, Node>,
    left_out: &[PathBuf],
) -> anyhow::Result<Option<BTreeMap<String, Node>>> {
    let mut others = items.iter().filter(|(name, node)| !is_paperwork(name, node));
    let (Some((name, folder)), None) = (others.next(), others.next()) else { return Ok(None) };
    if !folder.is_folder() || Label::of(name, true).is_some() || name == ".." || name == "/" {
        return Ok(None);
    }
    let marks_an_entry = |name: &String| {
        let name = name.to_ascii_lowercase();
        name == ".git"
            || name == "cargo.toml"
            || name.starts_with("bot.")
            || name.starts_with("main.")
    };
    let is_an_entry = folder.children()?.keys().any(marks_an_entry);
    let inner = contents(folder, left_out)?;
    let is_one_file = inner.len() == 1
        && inner.iter().all(|(name, node)| !node.is_folder() && Label::of(name, false).is_none());
    Ok((!is_an_entry && !is_one_file && !inner.is_empty()).then_some(inner))
}

fn of_student(
    name: String,
    id: String,
    mut parts: Vec<(Label, Node)>,
    left_out: &Arc<[PathBuf]>,
) -> Submission {
    let is_late = parts.iter().any(|(label, _)| label.is_late);
    parts.sort_by_key(|(label, _)| label.version);
    let mut source = Source::leaving_out(left_out);
    for (label, node) in parts.into_iter().filter(|(label, _)| label.is_work) {
        source.add(label.original, node);
    }
    Submission { name, id: Some(id), is_late, source }
}

/// Each is named without its extension, unless two would then be alike.
fn of_loose(items: Vec<(String, Node)>, left_out: &Arc<[PathBuf]>) -> Vec<Submission> {
    let stem = |(name, node): &(String, Node)| match name.rsplit_once('.') {
        Some((stem, _)) if !node.is_folder() && !stem.is_empty() => stem.to_owned(),
        _ => name.clone(),
    };
    let mut uses = BTreeMap::<String, usize>::new();
    items.iter().for_each(|item| *uses.entry(stem(item)).or_default() += 1);
    let submission = |item: (String, Node)| {
        let short = stem(&item);
        let name = composed(if uses[&short] > 1 { &item.0 } else { &short });
        let mut source = Source::leaving_out(left_out);
        source.add(item.0, item.1);
        Submission { name, id: None, is_late: false, source }
    };
    items.into_iter().map(submission).collect()
}
