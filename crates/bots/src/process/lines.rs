//! Joins a program's output into lines of bounded length.

/// A longer line is cut here, and the rest of it is dropped.
const MAX_LINE: usize = 4096;

/// A line of output, without the blanks around it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) text: &'a str,
    /// False while its newline has yet to come.
    pub(crate) complete: bool,
}

#[derive(Default)]
pub(super) struct Lines {
    unread: Vec<u8>,
    /// Whether we are inside the dropped part of a long line.
    dropping: bool,
}

impl Lines {
    pub(super) fn push(&mut self, mut bytes: &[u8]) {
        if self.dropping {
            let Some(end) = newline(bytes) else { return };
            self.dropping = false;
            bytes = &bytes[end + 1..];
        }
        self.unread.extend_from_slice(bytes);
    }

    /// The end of output also ends a line.
    pub(super) fn finish(&mut self) {
        if self.unread.last().is_some_and(|&byte| byte != b'\n') {
            self.unread.push(b'\n');
        }
    }

    /// Consumes lines up to the first in which `read` finds something. The others go to `skip`.
    pub(super) fn find(
        &mut self,
        mut read: impl FnMut(Line) -> Option<String>,
        mut skip: impl FnMut(&str),
    ) -> Option<String> {
        let mut start = 0;
        let mut found = None;
        while found.is_none() && start < self.unread.len() {
            let rest = &self.unread[start..];
            let end = newline(rest);
            let length = end.unwrap_or(rest.len());
            self.dropping = end.is_none() && length > MAX_LINE;
            let complete = end.is_some() || self.dropping;
            let text = String::from_utf8_lossy(&rest[..length.min(MAX_LINE)]);
            // Some Windows runtimes begin their output with a byte order mark.
            let text = text.trim_start_matches('\u{feff}').trim();
            found = read(Line { text, complete });
            match found {
                None if !complete => break,
                None => skip(text),
                Some(_) => {}
            }
            start += end.map_or(length, |end| end + 1);
        }
        self.unread.drain(..start);
        found
    }
}

fn newline(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|&byte| byte == b'\n')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read_all(bytes: &[u8], piece: usize) -> Vec<String> {
        let mut lines = Lines::default();
        let mut seen = Vec::new();
        for piece in bytes.chunks(piece) {
            lines.push(piece);
            lines.find(|_| None, |line| seen.push(line.to_owned()));
            assert!(lines.unread.len() <= MAX_LINE);
        }
        seen
    }

    #[test]
    fn a_long_line_is_cut_and_the_next_is_whole() {
        let text = format!("{}\n\u{feff} 1,1 \r\n", "x".repeat(10 * MAX_LINE));
        assert_eq!(read_all(text.as_bytes(), 1000), ["x".repeat(MAX_LINE), "1,1".into()]);
    }

    proptest! {
        #[test]
        fn lines_do_not_depend_on_how_they_arrive(
            bytes in prop::collection::vec(prop_oneof![Just(b'\n'), any::<u8>()], 0..200),
            piece in 1..20_usize,
        ) {
            assert_eq!(read_all(&bytes, piece), read_all(&bytes, usize::MAX));
        }
    }
}
