//! What entries need of a runner, and what runners have.

use std::ops::BitOr;

use parlor_api::Language;

use crate::text;

/// By bit, so a new one goes last. Any runner may try an entry in another.
const KNOWN: [Language; 7] = [
    Language::Python,
    Language::Javascript,
    Language::Java,
    Language::C,
    Language::Cpp,
    Language::Rust,
    Language::Shell,
];
/// Parlor's Python module counts as a language. Its bit leaves room for more real ones.
const PYTHON_MODULE: Languages = Languages(1 << 30);

/// A set of languages, as the bits that are stored.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Languages(pub(super) i64);

impl Languages {
    pub(super) fn of(languages: impl IntoIterator<Item = Language>) -> Languages {
        let bit = |language| KNOWN.iter().position(|&it| it == language);
        Languages(languages.into_iter().filter_map(bit).fold(0, |bits, bit| bits | 1 << bit))
    }

    pub(super) fn and_python_module_if(self, is_included: bool) -> Languages {
        if is_included { self | PYTHON_MODULE } else { self }
    }

    pub(super) fn union(sets: impl IntoIterator<Item = Languages>) -> Languages {
        sets.into_iter().fold(Languages::default(), BitOr::bitor)
    }

    pub(super) fn without(self, other: Languages) -> Languages {
        Languages(self.0 & !other.0)
    }

    pub(super) fn covers(self, other: Languages) -> bool {
        other.without(self) == Languages::default()
    }

    pub(super) fn list(self) -> Vec<Language> {
        KNOWN.into_iter().filter(|&it| self.covers(Languages::of([it]))).collect()
    }

    /// For a sentence.
    pub(super) fn names(self) -> Vec<String> {
        let module = self.covers(PYTHON_MODULE).then(|| "the Python module parlor_games".into());
        self.list().iter().map(text::word).chain(module).collect()
    }
}

impl BitOr for Languages {
    type Output = Languages;

    fn bitor(self, other: Languages) -> Languages {
        Languages(self.0 | other.0)
    }
}
