//! The list of a class, from a CSV as spreadsheets and course sites save it.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::folding::fold;
use crate::text;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A title and a few notes may stand above the header.
const ROWS_BEFORE_THE_HEADER: usize = 20;
const MOST_STUDENTS: usize = 10_000;

// Headings, without their blanks and in lower case. Where a list has several, the first counts.
const FULL_NAME: &[&str] = &["name", "fullname", "student", "studentname", "participant"];
const GIVEN_NAME: &[&str] = &["firstname", "givenname", "forename", "first"];
const SURNAME: &[&str] = &["lastname", "surname", "familyname", "last"];
const TEAM: &[&str] = &["team", "teamname", "group", "groupname", "groups"];
const ID: &[&str] = &[
    "id",
    "studentid",
    "idnumber",
    "studentnumber",
    "userid",
    "identifier",
    "sisuserid",
    "sisloginid",
    "username",
    "githubusername",
    "github",
    "login",
    "email",
    "emailaddress",
];

/// Everyone who is to have a mark.
pub struct Roster {
    /// In the file's order.
    pub students: Vec<Student>,
}

/// One row of a roster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Student {
    /// As the roster has it.
    pub name: String,
    /// Every id and login that the roster has, the one to show first.
    pub ids: Vec<String>,
    /// Those of one team share an entry.
    pub team: Option<String>,
}

struct Columns {
    /// One column, or two to be joined.
    name: Vec<usize>,
    ids: Vec<usize>,
    team: Option<usize>,
}

impl Roster {
    /// Reads a file with a header that has a name or an id.
    pub fn read(path: &Path) -> anyhow::Result<Roster> {
        Roster::parse(&text::read(path)?)
    }

    fn parse(text: &str) -> anyhow::Result<Roster> {
        let headers = SEPARATORS
            .iter()
            .rev()
            .filter_map(|&separator| Some((separator, find_header(text, separator)?)));
        let Some((separator, (place, columns))) =
            headers.max_by_key(|(_, (_, columns))| columns.count())
        else {
            bail!(
                "no row is a header with a column such as `name`, `first name` and `last name`, or `id`"
            );
        };
        let mut rows = rows(text, separator).skip(place);
        let width = rows.next().transpose()?.map_or(0, |header| header.len());
        let mut students = Vec::new();
        let mut known = HashSet::new();
        for row in rows {
            let row = row?;
            let line = row.position().map_or(0, csv::Position::line);
            let is_split_wrongly = row.iter().skip(width).any(|cell| !cell.is_empty());
            ensure!(
                !is_split_wrongly,
                "line {line} has more cells than the header; put quotes around a name that holds the separator"
            );
            let is_header_again =
                Columns::of(&row).is_some_and(|again| again.count() == columns.count());
            let student = columns.student(&row).with_context(|| format!("line {line}"))?;
            // Without an id, two rows that are alike may be two people.
            students.extend(
                student.filter(|it| {
                    !is_header_again && (it.ids.is_empty() || known.insert(it.clone()))
                }),
            );
            ensure!(students.len() <= MOST_STUDENTS, "it has over {MOST_STUDENTS} students");
        }
        ensure!(!students.is_empty(), "it has a header and no students");
        Ok(Roster { students })
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<csv::StringRecord>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
    reader.from_reader(text.as_bytes()).into_records()
}

/// The first of the rows that have the most headings, by its place.
fn find_header(text: &str, separator: u8) -> Option<(usize, Columns)> {
    let first_rows = rows(text, separator).take(ROWS_BEFORE_THE_HEADER).enumerate();
    let headers = first_rows.filter_map(|(place, row)| Some((place, Columns::of(&row.ok()?)?)));
    headers.min_by_key(|(place, columns)| (std::cmp::Reverse(columns.count()), *place))
}

impl Columns {
    fn of(row: &csv::StringRecord) -> Option<Columns> {
        // A cell that holds a separator is several headings, read with the wrong one.
        let heading = |cell: &str| {
            if cell.bytes().any(|byte| SEPARATORS.contains(&byte)) {
                String::new()
            } else {
                fold(cell)
            }
        };
        let headings: Vec<String> = row.iter().map(heading).collect();
        let all = |names: &[&str]| -> Vec<usize> {
            names
                .iter()
                .filter_map(|name| headings.iter().position(|heading| heading == name))
                .collect()
        };
        let first = |names| all(names).first().copied();
        let name = match (first(GIVEN_NAME), first(SURNAME), first(FULL_NAME)) {
            (Some(given), Some(surname), _)
            | (Some(given), None, Some(surname))
            | (None, Some(surname), Some(given)) => vec![given, surname],
            (given, surname, full) => full.or(surname).or(given).into_iter().collect(),
        };
        let columns = Columns { name, ids: all(ID), team: first(TEAM) };
        (!columns.name.is_empty() || !columns.ids.is_empty()).then_some(columns)
    }

    fn count(&self) -> usize {
        self.name.len() + self.ids.len() + usize::from(self.team.is_some())
    }

    fn student(&self, row: &csv::StringRecord) -> anyhow::Result<Option<Student>> {
        let cell = |column: &usize| row.get(*column).filter(|cell| !cell.is_empty());
        // Moodle's grading worksheet writes an id as `Participant 4711`.
        let id = |text: &str| text.trim_start_matches("Participant ").to_owned();
        let ids: Vec<String> = self.ids.iter().filter_map(cell).map(id).collect();
        let name = self.name.iter().filter_map(cell).collect::<Vec<_>>().join(" ");
        // Moodle puts those who have no team in this one.
        let team = self
            .team
            .as_ref()
            .and_then(cell)
            .filter(|&team| team != "Default group")
            .map(String::from);
        ensure!(!name.contains('\n'), "a name runs over two lines, or its quote is never closed");
        // Canvas's gradebook has these two rows of its own.
        if name == "Points Possible" || name == "Student, Test" {
            return Ok(None);
        }
        // A rule such as `---` under the header is nobody.
        let is_a_name = |name: &String| name.contains(char::is_alphanumeric);
        let name = Some(name).filter(is_a_name).or_else(|| ids.first().cloned().filter(is_a_name));
        Ok(name.map(|name| Student { name: crate::entry::naming::composed(&name), ids, team }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(text: &str) -> Vec<String> {
        let text = text::decode(text.as_bytes()).unwrap();
        let describe = |it: &Student| {
            format!("{}|{}|{}", it.name, it.ids.join("+"), it.team.as_deref().unwrap_or(""))
        };
        Roster::parse(&text).unwrap().students.iter().map(describe).collect()
    }

    #[test]
    fn every_way_to_save_it_reads_alike() {
        for text in [
            "name,id,team\nAnn Lee,7,Red\nBo Ng,8,\n",
            "\u{feff}sep=;\r\nAI 101, spring;;\r\n;;\r\n TEAM ;Student ID;Full name\r\nRed;7;Ann Lee\r\n;;\r\n;8;\"Bo Ng\"\r\n",
            "First name\tSurname\tIdentifier\tGroup\rAnn\tLee\tParticipant 7\tRed\rBo\tNg\tParticipant 8",
            "```\nname|id|team\n---|---|---\nAnn Lee|7|Red\nBo Ng|8|\n```\n",
            "Student,ID,Team\n    Points Possible,,\nAnn Lee,7,Red\nBo Ng,8,\nBo Ng,8,\n",
        ] {
            assert_eq!(outline(text), ["Ann Lee|7|Red", "Bo Ng|8|"], "{text}");
        }
    }

    #[test]
    fn what_cannot_be_told_is_refused() {
        for (text, cause) in [
            ("Ann Lee,7\n", "no row is a header"),
            ("name,id\nLee, Ann,7\n", "line 2 has more cells"),
            ("name,id\n\"Ann,7\nBo,8\n", "never closed"),
        ] {
            assert!(format!("{:#}", Roster::parse(text).err().unwrap()).contains(cause), "{text}");
        }
    }
}
