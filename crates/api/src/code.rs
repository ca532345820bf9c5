use std::fmt;

const LONGEST_CODE: usize = 64;

/// The three words that let their holder join a lobby. It displays as `kitten sky lamp`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code(String);

impl Code {
    /// Reads three words in any letter case, parted by blanks, hyphens or the like.
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() > LONGEST_CODE {
            return None;
        }
        let is_separator = |c: char| c.is_whitespace() || "-_+.,".contains(c);
        let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        let is_word = |word: &&str| word.bytes().all(|byte| byte.is_ascii_alphabetic());
        (words.len() == 3 && words.iter().all(is_word))
            .then(|| Self(words.join("-").to_ascii_lowercase()))
    }

    /// The form for paths and command lines: `kitten-sky-lamp`.
    pub fn slug(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.replace('-', " "))
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn any_case_and_separator_reads_as_the_same_code() {
        for text in ["kitten sky lamp", "Kitten-SKY-lamp", " kitten_sky  lamp\n", "kitten+sky+lamp"]
        {
            let code = Code::parse(text).unwrap();
            assert_eq!(
                (code.slug(), code.to_string().as_str()),
                ("kitten-sky-lamp", "kitten sky lamp")
            );
        }
    }

    #[test]
    fn anything_but_three_words_is_no_code() {
        for text in ["", "kitten sky", "a b c d", "kitten sky l4mp", "kitten sky \0"] {
            assert_eq!(Code::parse(text), None);
        }
    }
}
