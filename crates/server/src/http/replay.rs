//! Routes for games that the server does not hold. Nothing here is stored.

use axum::Json;
use axum::extract::{Request, State};
use axum::response::Response;
use parlor_api::{AnalysisProgress, Frame, Frames, FramesWanted, Upload, UploadProblem};
use parlor_rules::{Position, read_games};
use utoipa_axum::routes;

use super::Routes;
use crate::edge::{AppState, Body, Export, json_response, read_body};
use crate::ids;
use crate::limits::{Address, Limit};
use crate::problem::{Result, refuse};

const LARGEST_UPLOAD: usize = 8 << 20;
const MOST_PROBLEMS: usize = 200;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(positions)).routes(routes!(analyse)).routes(routes!(read_records))
}

fn last_position(wanted: &FramesWanted) -> Result<Position> {
    let seats = wanted.seats.unwrap_or(*wanted.ruleset.seats().start());
    if let Err(cause) = Position::new(wanted.ruleset, seats) {
        refuse!(Invalid, "{cause}");
    }
    Ok(Position::from_moves(wanted.ruleset, seats, &wanted.moves)?)
}

/// The position at every ply of a list of moves.
#[utoipa::path(post, path = "/positions", request_body = FramesWanted, responses((status = 200, body = Frames)))]
async fn positions(Body(wanted): Body<FramesWanted>) -> Result<Json<Frames>> {
    let mut last = last_position(&wanted)?;
    while wanted.roll && last.play_chance(&mut rand::rng()) {}
    let (passed, rest) = last.moves().split_at(wanted.from.min(last.ply()));
    let mut position = Position::from_moves(last.ruleset(), last.seats(), passed)?;
    let frame = |it: &Position| Frame {
        ply: it.ply(),
        turn: it.turn().seat(),
        legal: it.legal(),
        state: it.state(),
        result: it.result(),
    };
    let mut frames = vec![frame(&position)];
    for text in rest {
        position.play(text)?;
        frames.push(frame(&position));
    }
    Ok(Json(Frames { moves: last.moves().to_vec(), frames }))
}

/// As much of the analysis of a list of moves as is ready.
#[utoipa::path(post, path = "/analysis", request_body = FramesWanted, responses((status = 200, body = AnalysisProgress)))]
async fn analyse(
    State(app): AppState,
    address: Address,
    Body(wanted): Body<FramesWanted>,
) -> Result<Json<AnalysisProgress>> {
    let opening_plies = wanted.opening_plies.unwrap_or(0);
    app.analyser.game(address, &last_position(&wanted)?, opening_plies).await.map(Json)
}

/// Reads a file of records or a `uabc` log.
#[utoipa::path(post, path = "/records", request_body(content = String, content_type = "text/plain"), responses((status = 200, body = Upload)))]
async fn read_records(
    State(app): AppState,
    address: Address,
    request: Request,
) -> Result<Response> {
    app.limits.spend(Limit::Uploads, address)?;
    let file = read_body(request, LARGEST_UPLOAD).await?;
    // No two uploads are taken for the same.
    let key = format!("upload {}", ids::ordinal());
    let export = app.exports.make(key, async move { Export::json(&read_upload(&file)) }).await?;
    Ok(json_response(export.body))
}

fn read_upload(file: &[u8]) -> Upload {
    let reading = read_games(file);
    let damage = reading.damage.into_iter().take(MOST_PROBLEMS);
    let problems = damage.map(|it| UploadProblem { line: it.line, message: it.message });
    Upload { problems: problems.collect(), records: reading.records }
}
