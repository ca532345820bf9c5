//! Who each entrant is, by the roster, and the names under which they play.

use std::collections::HashMap;

use parlor_arena::{Roster, Student, Work};
use parlor_bots::unique_names;

use super::entrant::{Entrant, Person};
use parlor_text::table::one_line;

/// A student on the roster who has no entry of their own.
pub(crate) struct Bystander {
    pub(crate) person: Person,
    /// The entrant that plays for their team, or else what is wrong.
    pub(crate) team_entry: Result<usize, String>,
}

pub(super) fn apply_roster(roster: &Roster, entrants: &mut [Entrant]) -> Vec<Bystander> {
    let students = entrants.iter().take_while(|entrant| !entrant.is_fixed).count();
    let entrants = &mut entrants[..students];
    let labels: Vec<_> =
        entrants.iter().map(|it| (it.person.name.as_str(), it.person.id.as_deref())).collect();
    let assigned = roster.assign(&labels);
    for (place, entrant) in entrants.iter_mut().enumerate() {
        if !assigned.contains(&Work::Own(place)) && !assigned.contains(&Work::Teams(place)) {
            entrant.notes.push("not on the roster".to_owned());
        }
    }

    let mut bystanders = Vec::new();
    for (student, work) in roster.students.iter().zip(assigned) {
        let team_entry = match work {
            Work::Own(place) => {
                claim(&mut entrants[place], student);
                continue;
            }
            Work::Teams(place) => {
                entrants[place].person.team.clone_from(&student.team);

                Ok(place)
            }
            Work::Nothing => Err("handed in nothing".to_owned()),
            Work::Unclear(places) => {
                let some: Vec<&str> =
                    places.iter().take(3).map(|&place| entrants[place].key.as_str()).collect();
                Err(format!(
                    "ambiguous: their entry may be {}; put the download's id in the roster, and keep one entry for a team",
                    some.join(" or ")
                ))
            }
        };
        bystanders.push(Bystander { person: person_of(student), team_entry });
    }
    bystanders
}

fn person_of(student: &Student) -> Person {
    Person {
        name: student.name.clone(),
        id: student.ids.first().cloned(),
        team: student.team.clone(),
        is_late: false,
    }
}

fn claim(entrant: &mut Entrant, student: &Student) {
    let known = person_of(student);
    entrant.person = Person {
        id: known.id.or(entrant.person.id.take()),
        is_late: entrant.person.is_late,
        ..known
    };
    entrant.name.clone_from(&student.name);
}

/// Gives each a name and a key that no other has. Namesakes are told apart by their ids.
pub(super) fn settle(entrants: &mut [Entrant]) {
    let mut uses = HashMap::<String, usize>::new();
    for entrant in entrants.iter_mut() {
        // Renamed by its `bot.toml`, it must still be traced to its file.
        if entrant.name != entrant.person.name {
            let file = std::mem::replace(&mut entrant.person.name, entrant.name.clone());
            entrant.person.id.get_or_insert(file);
        }
        *uses.entry(entrant.name.clone()).or_default() += 1;
    }
    let shown = |it: &Entrant| {
        one_line(&if uses[&it.name] > 1 { it.person.name_and_id() } else { it.name.clone() })
    };
    let names = unique_names(entrants.iter().map(shown));
    let keys = unique_names(entrants.iter().map(|entrant| &entrant.key));
    for ((entrant, name), key) in entrants.iter_mut().zip(names).zip(keys) {
        if let Ok(contestant) = &mut entrant.ready {
            contestant.name.clone_from(&name);
        }
        if entrant.person.id.is_none() {
            entrant.person.name.clone_from(&name);
        }
        entrant.name = name;
        entrant.key = key;
    }
}
