//! Which submission is whose.

use std::collections::{BTreeSet, HashMap};

use super::folding::fold;
use super::roster::{Roster, Student};

/// What a student on the roster is marked for. Submissions are given by their places.
#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// What they handed in.
    Own(usize),
    /// What was handed in for their team.
    Teams(usize),
    /// They handed in nothing.
    Nothing,
    /// It cannot be told which of these is theirs, if any is.
    Unclear(Vec<usize>),
}

/// A name's words from each in turn, since Canvas and many rosters put the surname first.
fn spellings(name: &str) -> BTreeSet<String> {
    let words: Vec<String> =
        name.split([' ', ',']).map(fold).filter(|word| !word.is_empty()).take(12).collect();
    (0..words.len()).map(|first| [&words[first..], &words[..first]].concat().concat()).collect()
}

/// A submission's name, and its ends after each hyphen: a clone is called `ASSIGNMENT-LOGIN`.
fn endings(name: &str) -> BTreeSet<String> {
    let starts = name.match_indices('-').map(|(hyphen, _)| hyphen + 1);
    std::iter::once(0).chain(starts).map(|start| fold(&name[start..])).collect()
}

/// A spreadsheet drops the zeros before a number.
fn id_key(id: &str) -> String {
    fold(id).trim_start_matches('0').to_owned()
}

#[derive(Default)]
struct Index(HashMap<String, BTreeSet<usize>>);

impl Index {
    fn of<Keys: IntoIterator<Item = String>>(keys: impl Iterator<Item = Keys>) -> Index {
        let mut index = Index::default();
        for (place, keys) in keys.enumerate() {
            for key in keys.into_iter().filter(|key| !key.is_empty()) {
                index.0.entry(key).or_default().insert(place);
            }
        }
        index
    }

    fn find(&self, keys: impl IntoIterator<Item = String>) -> BTreeSet<usize> {
        keys.into_iter().filter_map(|key| self.0.get(&key)).flatten().copied().collect()
    }
}

impl Roster {
    /// Each student's work among submissions with these names and ids: by id, by name, then by team.
    pub fn assign(&self, submissions: &[(&str, Option<&str>)]) -> Vec<Work> {
        let by_id = Index::of(submissions.iter().map(|(name, id)| [id_key(id.unwrap_or(name))]));
        let by_name = Index::of(submissions.iter().map(|(name, _)| [fold(name)]));
        let by_ending = Index::of(
            submissions
                .iter()
                .map(|(name, id)| if id.is_none() { endings(name) } else { BTreeSet::new() }),
        );

        let mut work = vec![Work::Nothing; self.students.len()];
        self.settle(&mut work, |student| by_id.find(student.ids.iter().map(|id| id_key(id))));
        self.settle(&mut work, |student| by_name.find(spellings(&student.name)));
        self.settle(&mut work, |student| by_ending.find(student.ids.iter().map(|id| fold(id))));

        let mut by_team = HashMap::<String, BTreeSet<usize>>::new();
        for (student, work) in self.students.iter().zip(&work) {
            let Some(team) = student.team.as_deref().map(fold) else { continue };
            let of_team = by_team.entry(team.clone()).or_insert_with(|| by_ending.find([team]));
            if let Work::Own(place) = work {
                of_team.insert(*place);
            }
        }
        for (student, work) in
            self.students.iter().zip(&mut work).filter(|(_, work)| **work == Work::Nothing)
        {
            let of_team = student.team.as_deref().and_then(|team| by_team.get(&fold(team)));
            *work = match of_team.into_iter().flatten().copied().collect::<Vec<_>>()[..] {
                [] => Work::Nothing,
                [only] => Work::Teams(only),
                ref several => Work::Unclear(several.to_vec()),
            };
        }
        work
    }

    /// Gives a submission that is nobody's yet to a student who has none, if they fit only each other.
    fn settle(&self, work: &mut [Work], candidates: impl Fn(&Student) -> BTreeSet<usize>) {
        let owned = |work: &Work| if let Work::Own(place) = work { Some(*place) } else { None };
        let taken: BTreeSet<usize> = work.iter().filter_map(owned).collect();
        let mut claims = HashMap::<usize, usize>::new();
        let mut open = Vec::new();
        for (student, work) in
            self.students.iter().zip(work).filter(|(_, work)| owned(work).is_none())
        {
            let free: Vec<usize> = candidates(student).difference(&taken).copied().collect();
            free.iter().for_each(|&place| *claims.entry(place).or_default() += 1);
            open.push((work, free));
        }
        for (work, free) in open {
            match free[..] {
                [] => {}
                [only] if claims[&only] == 1 => *work = Work::Own(only),
                _ => *work = Work::Unclear(free),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_are_found_by_id_name_login_or_team_and_never_guessed() {
        let submissions = [
            ("Sam Li", Some("1")),
            ("Sam Li", Some("2")),
            ("oneilzoe", Some("3")),
            ("hw1-octo-cat", None),
            ("Jo Wu", Some("5")),
            ("hw1-blue", None),
        ];
        let (students, expected): (Vec<Student>, Vec<Work>) = [
            ("Sam Li", "002", "", Work::Own(1)),
            ("Li, Sam", "s77", "", Work::Own(0)),
            ("Zoë O'Neil", "", "Red", Work::Own(2)),
            ("Red Mate", "", "red", Work::Teams(2)),
            ("Cat", "Octo-Cat", "", Work::Own(3)),
            ("Jo Wu", "", "", Work::Unclear(vec![4])),
            ("Jo Wu", "", "", Work::Unclear(vec![4])),
            ("Blue Mate", "", "Blue", Work::Teams(5)),
            ("Nobody", "9", "Green", Work::Nothing),
        ]
        .into_iter()
        .map(|(name, id, team, work)| {
            let team = Some(team.to_owned()).filter(|team| !team.is_empty());
            (Student { name: name.into(), ids: vec![id.into()], team }, work)
        })
        .unzip();
        assert_eq!(Roster { students }.assign(&submissions), expected);
    }
}
