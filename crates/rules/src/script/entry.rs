//! A script's move, as a value that can be copied.

use std::fmt;

pub(super) const LONGEST_ENTRY: usize = 63;

/// A move or a chance entry of a script.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScriptMove {
    length: u8,
    bytes: [u8; LONGEST_ENTRY],
}

impl ScriptMove {
    /// None unless the text could travel as a line, before any comment, and come back the same.
    pub(super) fn new(text: &str) -> Option<ScriptMove> {
        let is_canonical =
            text.trim() == text && !text.chars().any(|c| c.is_control() || c.is_uppercase());
        if text.is_empty() || !is_canonical || text.contains(" #") {
            return None;
        }
        let mut bytes = [0; LONGEST_ENTRY];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(ScriptMove { length: text.len() as u8, bytes })
    }

    pub(super) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl fmt::Display for ScriptMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for ScriptMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
