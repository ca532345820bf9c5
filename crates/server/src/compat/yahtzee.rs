//! The stateless Yahtzee REST API: the client sends the whole game, and gets the next.

use std::sync::Arc;

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use parlor_rules::Row;
use parlor_rules::games::yahtzee::{BONUS_THRESHOLD, UPPER_BONUS};
use rand::RngExt;
use serde_json::{Map, Value, json};

use crate::edge::{App, Id, read_body};
use crate::problem::{Problem, refuse};

const LARGEST_BODY: usize = 2 << 20;
const BAD_SELECTION: &str = "Invalid attempt to select an invalid score item";

/// Each row's id, name and description, in the order of the card.
const ROWS: [(&str, &str, &str); 16] = [
    ("ones", "Ones", "One point for each die that shows 1"),
    ("twos", "Twos", "Two points for each die that shows 2"),
    ("threes", "Threes", "Three points for each die that shows 3"),
    ("fours", "Fours", "Four points for each die that shows 4"),
    ("fives", "Fives", "Five points for each die that shows 5"),
    ("sixes", "Sixes", "Six points for each die that shows 6"),
    ("sum", "Sum", "The six boxes above, added up"),
    ("bonus", "Bonus", "35 points once that sum reaches 63"),
    ("three-of-a-kind", "Three of a kind", "All five dice added up, if three are alike"),
    ("four-of-a-kind", "Four of a kind", "All five dice added up, if four are alike"),
    ("full-house", "Full house", "25 points for three of one face and two of another"),
    ("small-straight", "Small straight", "30 points for four faces in a row"),
    ("large-straight", "Large straight", "40 points for five faces in a row"),
    ("chance", "Chance", "All five dice added up, whatever they show"),
    ("yahtzee", "Yahtzee", "50 points for five alike"),
    ("total", "Total", "Every filled box, and the bonus"),
];

/// This API's errors are bare text, which its page shows as it is.
struct Refusal(Problem);
type Result<T> = std::result::Result<T, Refusal>;

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Refusal {
        Refusal(problem)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        self.0.respond_with(self.0.to_string())
    }
}

#[derive(Default)]
struct Game {
    turn: u64,
    dice: [u8; 5],
    held: [bool; 5],
    /// By place in [`ROWS`]: a filled box's points, or a summary's.
    points: [Option<u64>; 16],
    /// The client's object, whose other fields go back to it.
    rest: Map<String, Value>,
}

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/game", get(new_game))
        .route("/api/game/roll", post(roll))
        .route("/api/game/select/{id}", put(select))
}

async fn new_game() -> Json<Value> {
    let mut game = Game { turn: 1, ..Game::default() };
    game.throw();
    game.show()
}

async fn roll(request: Request) -> Result<Json<Value>> {
    let mut game = Game::read(json_of(request).await?)?;
    if game.turn >= 3 {
        refuse!(Invalid, "Only allowed 3 turns per round");
    }
    game.turn += 1;
    game.throw();
    Ok(game.show())
}

async fn select(Id(id): Id<String>, request: Request) -> Result<Json<Value>> {
    let body = json_of(request).await?;
    let Some(row) = Row::from_id(&id).filter(|_| body != json!({})) else {
        refuse!(Invalid, "{BAD_SELECTION}")
    };
    let mut game = Game::read(body)?;
    if game.points[place(row.id())].replace(row.score(game.dice).into()).is_some() {
        refuse!(Invalid, "{BAD_SELECTION}");
    }
    let filled = |rows: &[Row]| {
        rows.iter().filter_map(|row| game.points[place(row.id())]).collect::<Vec<_>>()
    };
    let upper = filled(&Row::ALL[..6]);
    let all = filled(&Row::ALL);
    let sum = upper.iter().sum::<u64>();
    let bonus = if sum >= BONUS_THRESHOLD.into() {
        Some(UPPER_BONUS.into())
    } else {
        (upper.len() == 6).then_some(0)
    };
    game.points[place("sum")] = (!upper.is_empty()).then_some(sum);
    game.points[place("bonus")] = bonus;
    game.points[place("total")] = Some(all.iter().sum::<u64>() + bonus.unwrap_or(0));
    let is_over = all.len() == Row::ALL.len();
    game.held = [is_over; 5];
    game.turn = if is_over { game.turn } else { 1 };
    game.throw();
    Ok(game.show())
}

fn place(id: &str) -> usize {
    ROWS.iter().position(|row| row.0 == id).unwrap_or(0)
}

async fn json_of(request: Request) -> Result<Value> {
    match serde_json::from_slice(&read_body(request, LARGEST_BODY).await?) {
        Ok(body) => Ok(body),
        Err(cause) => refuse!(BadRequest, "The body must be the game as JSON: {cause}"),
    }
}

impl Game {
    fn read(body: Value) -> Result<Game> {
        let mut game = Game::default();
        let Some(turn) = body["round"]["turn"].as_u64().filter(|&turn| turn > 0) else {
            refuse!(Invalid, "round.turn must be 1, 2 or 3")
        };
        game.turn = turn;
        let Some(dice) = body["round"]["dice"].as_array().filter(|dice| dice.len() == 5) else {
            refuse!(Invalid, "round.dice must be a list of five dice")
        };
        for (index, die) in dice.iter().enumerate() {
            let Some(value @ 1..=6) = die["value"].as_u64() else {
                refuse!(Invalid, "round.dice[{index}].value must be from 1 to 6")
            };
            let Some(locked) = die["locked"].as_bool() else {
                refuse!(Invalid, "round.dice[{index}].locked must be true or false")
            };
            game.dice[index] = value as u8;
            game.held[index] = locked;
        }
        let Some(rows) = body["scorecard"].as_array().filter(|rows| rows.len() == ROWS.len())
        else {
            refuse!(Invalid, "scorecard must be a list of 16 rows")
        };
        for (index, (row, (id, ..))) in rows.iter().zip(ROWS).enumerate() {
            if row["id"] != id {
                refuse!(Invalid, "scorecard[{index}].id must be {id}");
            }
            let points = row["points"].as_u64();
            game.points[index] = match (Row::from_id(id), row["locked"].as_bool()) {
                (None, _) => points,
                (Some(_), None) => {
                    refuse!(Invalid, "scorecard[{index}].locked must be true or false")
                }
                (Some(_), Some(false)) => None,
                (Some(_), Some(true)) if points.is_some_and(|points| points <= 50) => points,
                (Some(_), Some(true)) => refuse!(
                    Invalid,
                    "scorecard[{index}].points must be from 0 to 50 in a locked row"
                ),
            };
        }
        if let Value::Object(rest) = body {
            game.rest = rest;
        }
        Ok(game)
    }

    fn throw(&mut self) {
        for (die, _) in self.dice.iter_mut().zip(self.held).filter(|(_, held)| !held) {
            *die = rand::rng().random_range(1..=6);
        }
    }

    fn show(mut self) -> Json<Value> {
        let rows = ROWS.iter().zip(self.points).map(|(&(id, name, description), points)| match Row::from_id(id) {
            Some(row) => {
                // An open upper row shows 0 for nothing, and an open lower row null.
                let projected = Some(u64::from(row.score(self.dice))).filter(|&points| points > 0 || row.is_upper());
                json!({"id": id, "name": name, "description": description, "points": points.or(projected), "locked": points.is_some(), "type": "score"})
            }
            None => json!({"id": id, "name": name, "description": description, "points": points, "type": "summary"}),
        });
        let dice: Vec<_> = self
            .dice
            .iter()
            .zip(self.held)
            .map(|(value, locked)| json!({"locked": locked, "value": value}))
            .collect();
        self.rest.insert("scorecard".into(), rows.collect());
        self.rest.insert("round".into(), json!({"turn": self.turn, "dice": dice}));
        Json(self.rest.into())
    }
}
