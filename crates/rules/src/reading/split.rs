//! Cuts a text into JSON objects and the damage between them, in linear time.
//!
//! A record that was cut short can swallow the records after it, so after an error the search goes
//! back to the next line that opens an object. Every object that was still open at the error would
//! run into the same error. Those are remembered and never parsed, or a file of cut records would
//! be read to its end once for each of them.

use serde::de::IgnoredAny;

use super::is_blank;

/// A stretch of the text.
pub(super) enum Piece<'a> {
    /// A well-formed JSON object.
    Object(&'a str),
    /// It begins as an object does, but is not well formed.
    Broken,
    /// It does not begin as an object does.
    Foreign,
}

/// The pieces of a text, each with the line on which it begins.
pub(super) struct Pieces<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    /// The margin of the latest line that began with a piece.
    indent: usize,
    /// The offsets of the objects that were open at the latest syntax error, in rising order.
    unclosed: Vec<usize>,
    #[cfg(test)]
    bytes_parsed: usize,
}

impl<'a> Iterator for Pieces<'a> {
    type Item = (usize, Piece<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_separators();
        let line = self.line;
        let rest = self.rest();
        let piece = match rest.bytes().next()? {
            b'{' if self.unclosed.binary_search(&self.offset).is_ok() => Piece::Broken,
            b'{' => self.parse_object(),
            _ => Piece::Foreign,
        };
        let length = match piece {
            Piece::Object(json) => json.len(),
            Piece::Broken | Piece::Foreign => up_to_next_record(rest, self.indent),
        };
        self.advance(length);
        Some((line, piece))
    }
}

impl<'a> Pieces<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Pieces {
            text,
            offset: 0,
            line: 1,
            indent: 0,
            unclosed: Vec::new(),
            #[cfg(test)]
            bytes_parsed: 0,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Moves on by `length` bytes, and returns them.
    fn advance(&mut self, length: usize) -> &'a str {
        let passed = &self.rest()[..length];
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.offset += length;
        passed
    }

    fn skip_separators(&mut self) {
        let rest = self.rest();
        let next = rest.trim_start_matches(|c| is_blank(c) || matches!(c, '[' | ']' | ','));
        let skipped = self.advance(rest.len() - next.len());
        if let Some((_, margin)) = skipped.rsplit_once('\n') {
            self.indent = margin.len();
        }
    }

    fn parse_object(&mut self) -> Piece<'a> {
        let rest = self.rest();
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let error = values.next().and_then(Result::err);
        let length = match &error {
            Some(error) => length_before(error, rest),
            None => values.byte_offset(),
        };
        #[cfg(test)]
        {
            self.bytes_parsed += length;
        }
        if error.is_some() {
            self.unclosed = unclosed_objects(&rest.as_bytes()[..length], self.offset);
            return Piece::Broken;
        }
        Piece::Object(&rest[..length])
    }
}

/// How many bytes of `text` the parser accepted before it gave this error.
fn length_before(error: &serde_json::Error, text: &str) -> usize {
    if error.is_eof() {
        return text.len();
    }
    let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start: usize = earlier_lines.map(str::len).sum();
    // A column counts bytes, from 1.
    (line_start + error.column()).saturating_sub(1).min(text.len())
}

/// The offsets of the braces left open by `json`, which is well formed as far as it goes and
/// begins at the offset `start`.
fn unclosed_objects(json: &[u8], start: usize) -> Vec<usize> {
    let mut open = Vec::new();
    let mut in_string = false;
    let mut index = 0;
    while let Some(byte) = json.get(index) {
        match byte {
            // The parser takes all four digits before it looks at any.
            b'\\' if json.get(index + 1) == Some(&b'u') => index += "u0000".len(),
            b'\\' => index += 1,
            b'"' => in_string = !in_string,
            b'{' if !in_string => open.push(start + index),
            b'}' if !in_string => drop(open.pop()),
            _ => {}
        }
        index += 1;
    }
    open
}

/// The length of the text before the next line that opens an object no deeper than `indent`.
fn up_to_next_record(text: &str, indent: usize) -> usize {
    let opens = |&(at, _): &(usize, &str)| {
        let line = text[at + 1..].trim_start_matches('\u{feff}');
        line.bytes().take(indent + 1).find(|byte| !b" \t".contains(byte)) == Some(b'{')
    };
    text.match_indices('\n').find(opens).map_or(text.len(), |(at, _)| at)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const TOKENS: &[&str] = &[
        "\n{\"a\":",
        "\n{\"a\":[",
        "\n {\"a\":",
        "{\"}\":",
        "{\"\\\"{\":[",
        "\n{}",
        "{}",
        "}",
        "]",
        ",",
        "\n",
        "1",
        "\"",
        "\"\\u",
        "é",
    ];

    fn tokens() -> impl Strategy<Value = String> {
        prop::collection::vec(prop::sample::select(TOKENS), 0..5).prop_map(|it| it.concat())
    }

    /// Two runs of a repeated phrase, which can nest deeply and then unwind.
    fn texts() -> impl Strategy<Value = String> {
        (tokens(), tokens(), tokens(), 1..40_usize)
            .prop_map(|(head, middle, tail, n)| head.repeat(n) + &middle + &tail.repeat(n))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_parser_visits_at_most_three_times_the_text(text in texts()) {
            let mut pieces = Pieces::new(&text);
            pieces.by_ref().for_each(drop);
            prop_assert!(pieces.bytes_parsed <= 3 * text.len(), "{} bytes", pieces.bytes_parsed);
        }

        #[test]
        fn every_object_remembered_as_unclosed_is_broken(text in texts()) {
            let mut pieces = Pieces::new(&text);
            pieces.next();
            for &offset in &pieces.unclosed {
                let first = Pieces::new(&text[offset..]).next();
                prop_assert!(matches!(first, Some((_, Piece::Broken))), "at {offset}");
            }
        }
    }
}
