//! From what was handed in to the bot's own files: no clutter, no needless folder, no zip around them.

use std::collections::{BTreeSet, HashSet};
use std::io::Cursor;
use std::path::{Component, Path};

use zip::result::ZipError;

use super::files::Files;
use super::language::is_source_file;
use super::manifest;
use super::member::{
    Content, DEEPEST, MADE_BY_A_TOOL, MOST_LISTED, Member, extension, is_clutter, list_zip,
};
use crate::Problem;
use crate::problem::refuse;

const LARGEST_MIB: u64 = 64;
const MOST_FILES: usize = 2000;
const MOST_NESTED_ZIPS: usize = 3;
/// What file systems allow.
const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 1000;
/// It begins each line of a zip's table of contents.
const ZIP_LISTING_MARK: &[u8] = b"PK\x01\x02";

pub(super) fn unpack(mut members: Vec<Member>) -> Result<Files, Problem> {
    for _ in 0..=MOST_NESTED_ZIPS {
        members = tidy(members)?;
        let Some(zip) = only_zip(&members)? else { return read_all(&members) };
        let bytes = zip.read()?;
        // Counted first, since reading the table takes many times its size in memory.
        if bytes.windows(4).filter(|&bytes| bytes == ZIP_LISTING_MARK).count() > MOST_LISTED {
            refuse!("{} holds over {MOST_LISTED} files", zip.shown());
        }
        members = match list_zip(Cursor::new(bytes)) {
            Ok(members) => members,
            Err(ZipError::InvalidArchive(_)) => refuse!("{} is damaged, or is no zip", zip.shown()),
            Err(cause) => refuse!("{} cannot be unzipped: {cause}", zip.shown()),
        };
    }
    refuse!("has zips inside zips more than {MOST_NESTED_ZIPS} deep")
}

/// Leaves out the clutter, and holds the rest to the limits before any of it is read.
fn tidy(mut members: Vec<Member>) -> Result<Vec<Member>, Problem> {
    members.iter().try_for_each(check_path)?;
    let is_mark =
        |member: &&Member| MADE_BY_A_TOOL.contains(&member.name()) && member.path.len() > 1;
    let folder_of = |member: &Member| member.path[..member.path.len() - 1].to_vec();
    let made_by_tools: HashSet<Vec<String>> =
        members.iter().filter(is_mark).map(folder_of).collect();
    members.retain(|Member { path, .. }| {
        let is_a_tools = (1..path.len()).any(|depth| made_by_tools.contains(&path[..depth]));
        !is_a_tools && !path.iter().any(|name| is_clutter(name))
    });

    if let Some(link) = members.iter().find(|member| matches!(member.content, Content::Link)) {
        refuse!("holds a link, {}", link.shown());
    } else if members.len() > MOST_FILES {
        refuse!("holds {} files, and the limit is {MOST_FILES}", members.len());
    }
    let size = members.iter().fold(0_u64, |size, member| size.saturating_add(member.size));
    if size > LARGEST_MIB << 20 {
        refuse!(
            "is {} MiB when unpacked, and the limit is {LARGEST_MIB} MiB",
            size.div_ceil(1 << 20)
        );
    }
    while has_needless_folder(&members) {
        members.retain(|member| member.path.len() > 1);
        members.iter_mut().for_each(|member| drop(member.path.remove(0)));
    }
    Ok(members)
}

fn check_path(member: &Member) -> Result<(), Problem> {
    let is_plain = |name: &String| {
        let is_a_drive = name.len() == 2 && name.ends_with(':');
        let mut parts = Path::new(name).components();
        !is_a_drive && matches!((parts.next(), parts.next()), (Some(Component::Normal(_)), None))
    };
    let is_too_long = member.path.iter().any(|name| name.len() > LONGEST_NAME)
        || member.shown().len() > LONGEST_PATH;
    if !member.path.iter().all(is_plain) {
        refuse!("holds a path that climbs out of its folder, {}", member.shown());
    } else if member.path.len() > DEEPEST {
        refuse!("has folders more than {DEEPEST} deep");
    } else if is_too_long || member.path.iter().any(|name| name.contains('\0')) {
        refuse!("holds a name that no file can have, {}", member.shown());
    }
    Ok(())
}

/// Whether all but a report or a README lies in one folder.
fn has_needless_folder(members: &[Member]) -> bool {
    let (nested, loose): (Vec<&Member>, Vec<&Member>) =
        members.iter().partition(|member| member.path.len() > 1);
    let folders: BTreeSet<&String> = nested.iter().map(|member| &member.path[0]).collect();
    folders.len() == 1 && loose.iter().all(|member| is_document(member.name()))
}

fn is_document(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_prose = ["md", "pdf", "doc", "docx", "odt"].contains(&extension(&name).as_str());
    is_prose
        || (!is_source_file(&name) && (name.starts_with("readme") || name.starts_with("licen")))
}

/// The zip that holds the program. One that lies beside a program is that program's data.
fn only_zip(members: &[Member]) -> Result<Option<&Member>, Problem> {
    let is_code =
        |member: &Member| is_source_file(member.name()) || manifest::is_manifest(member.name());
    if members.iter().any(is_code) {
        return Ok(None);
    }
    let zips: Vec<&Member> =
        members.iter().filter(|member| extension(member.name()) == "zip").collect();
    match zips[..] {
        [] => Ok(None),
        [zip] => Ok(Some(zip)),
        [one, other, ..] => {
            refuse!("holds both {} and {}; hand in one zip", one.shown(), other.shown())
        }
    }
}

fn read_all(members: &[Member]) -> Result<Files, Problem> {
    let mut files = Files::default();
    for member in members {
        files.insert(member.shown(), member.read()?)?;
    }
    Ok(files)
}
