//! A Parlor bot for any ruleset: it reads one position a line and prints one move a turn.

use std::hash::{BuildHasher, RandomState};
use std::iter::Peekable;
use std::ops::Index;
use std::str::Chars;

fn choose(turn: &Json) -> &str {
    // Make it smarter here. turn["state"] is the board and turn["time_ms"].number() your time.
    // In uttt, turn["state"]["cells"][4][0].number() is the seat that has that cell, if one has.
    // To log, use eprintln!: standard output is only for moves.
    let legal = turn["legal"].list();
    let random = RandomState::new().hash_one(0) as usize;
    legal[random % legal.len()].text()
}

fn main() -> std::io::Result<()> {
    for line in std::io::stdin().lines() {
        let message = Json::read(&mut line?.chars().peekable());
        if message["type"].text() == "turn" {
            println!("{}", choose(&message));
        }
    }
    Ok(())
}

// The rest reads JSON as Parlor writes it, with no blanks between tokens.

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn number(&self) -> Option<f64> {
        match self {
            Json::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Json::Text(text) => text,
            _ => "",
        }
    }

    pub fn list(&self) -> &[Json] {
        match self {
            Json::List(items) => items,
            _ => &[],
        }
    }

    fn read(input: &mut Peekable<Chars>) -> Json {
        match input.next() {
            Some('"') => Json::Text(read_text(input)),
            Some('[') => Json::List(read_until(']', input, Json::read)),
            Some('{') => Json::Object(read_until('}', input, |input| {
                let key = Json::read(input).text().to_owned();
                input.next();
                (key, Json::read(input))
            })),
            first => {
                let rest = std::iter::from_fn(|| input.next_if(|c| !",]}".contains(*c)));
                match first.into_iter().chain(rest).collect::<String>().as_str() {
                    "true" => Json::Bool(true),
                    "false" => Json::Bool(false),
                    word => word.parse().map_or(Json::Null, Json::Number),
                }
            }
        }
    }
}

fn read_until<T>(
    end: char,
    input: &mut Peekable<Chars>,
    read: fn(&mut Peekable<Chars>) -> T,
) -> Vec<T> {
    let mut items = Vec::new();
    while input.peek().is_some() && input.next_if_eq(&end).is_none() {
        items.push(read(input));
        input.next_if_eq(&',');
    }
    items
}

fn read_text(input: &mut Peekable<Chars>) -> String {
    let mut text = String::new();
    while let Some(c) = input.next().filter(|&c| c != '"') {
        text.push(match (c == '\\').then(|| input.next()).flatten() {
            None => c,
            Some('b') => '\x08',
            Some('f') => '\x0c',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            // Parlor writes only control characters in this way.
            Some('u') => {
                let digits: String = input.take(4).collect();
                u8::from_str_radix(&digits, 16).map_or('?', char::from)
            }
            Some(other) => other,
        });
    }
    text
}

impl Index<&str> for Json {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        let Json::Object(fields) = self else { return &Json::Null };
        fields.iter().find(|(name, _)| name == key).map_or(&Json::Null, |(_, value)| value)
    }
}

impl Index<usize> for Json {
    type Output = Json;

    fn index(&self, index: usize) -> &Json {
        self.list().get(index).unwrap_or(&Json::Null)
    }
}
