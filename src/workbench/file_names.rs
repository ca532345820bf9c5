//! Players' names as the names of files.

use std::collections::HashSet;

const LONGEST: usize = 60;

/// Names that every system takes, that lead nowhere else, and that differ even where case does not count.
pub(crate) fn file_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let make_unique = |name: String| {
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut choices = std::iter::once(name.clone()).chain(numbered);
        choices.find(|choice| taken.insert(choice.to_lowercase())).unwrap_or_default()
    };
    names.into_iter().map(harmless).map(make_unique).collect()
}

fn harmless(name: &str) -> String {
    let kept = |c: char| if c.is_alphanumeric() || " ',()-".contains(c) { c } else { '_' };
    let name: String = name.chars().take(LONGEST).map(kept).collect();
    let name = name.trim_matches([' ', '-']);
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase();
    let is_a_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.as_str());
    if name.is_empty() || is_a_device { format!("_{name}") } else { name.to_owned() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_leaves_its_folder_or_meets_another() {
        let names = super::file_names(["../x", "Zoë O'Neil", "zoë o'neil", "", "NUL", "-rf"]);
        assert_eq!(names, ["___x", "Zoë O'Neil", "zoë o'neil 2", "_", "_NUL", "rf"]);
    }
}
