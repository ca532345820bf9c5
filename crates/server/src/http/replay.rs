//! Routes for games that the server does not hold. Nothing here is stored.

use axum::Json;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use parlor_api::{AnalysisProgress, ErrorCode, Frame, Frames, FramesWanted, Upload, UploadProblem};
use parlor_rules::{Audience, Position, Rules, RulesError, Script, Turn, read_games};
use utoipa_axum::routes;

use super::Routes;
use crate::edge::{AppState, Body, Export, json_response, read_body};
use crate::ids;
use crate::limits::{Address, Limit};
use crate::problem::{Problem, Result, refuse};

const LARGEST_UPLOAD: usize = 8 << 20;
const LARGEST_FRAMES: usize = 32 << 20;
const MOST_PROBLEMS: usize = 200;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(positions)).routes(routes!(analyse)).routes(routes!(read_records))
}

fn start_of(wanted: &FramesWanted, rules: Rules) -> Result<Position> {
    let seats = wanted.seats.unwrap_or(*rules.seats().start());
    Position::start(rules, seats)
        .map_err(|cause| Problem::new(ErrorCode::Invalid, cause.to_string()))
}

/// The position at every ply of a list of moves.
#[utoipa::path(post, path = "/positions", request_body = FramesWanted, responses((status = 200, body = Frames)))]
async fn positions(State(app): AppState, Body(wanted): Body<FramesWanted>) -> Result<Response> {
    let rules = app.scripts.ever_offered(wanted.ruleset, wanted.script.as_ref())?;
    if rules.script().is_none() {
        return Ok(Json(frames(&wanted, rules)?).into_response());
    }
    let key = format!("frames {}", ids::ordinal());
    let export =
        app.exports.make(key, async move { Export::json(&frames(&wanted, rules)?) }).await?;
    Ok(json_response(export.body))
}

fn frames(wanted: &FramesWanted, rules: Rules) -> Result<Frames> {
    let mut position = start_of(wanted, rules)?;
    let mut frames = Vec::new();
    let mut bytes = 0;
    loop {
        let ply = position.ply();
        let text = wanted.moves.get(ply);
        let rolls = text.is_none() && wanted.roll && position.turn() == Turn::Chance;
        let is_last = text.is_none() && !rolls;
        if ply >= wanted.from || is_last {
            let frame = frame(&position, wanted.seat.into());
            bytes += rules
                .script()
                .map_or(0, |_| serde_json::to_vec(&frame).map_or(0, |json| json.len()));
            frames.push(frame);
        }
        if bytes > LARGEST_FRAMES {
            refuse!(
                Invalid,
                "These positions come to over {} MiB. Ask for fewer with `from`.",
                LARGEST_FRAMES >> 20
            );
        }
        match text {
            Some(text) => position
                .play(text)
                .map_err(|error| RulesError::AtPly { ply, error: Box::new(error) })?,
            None if rolls && position.play_chance(&mut rand::rng()) => {}
            None => return Ok(Frames { moves: position.moves().to_vec(), frames }),
        }
    }
}

fn frame(position: &Position, audience: Audience) -> Frame {
    let view = position.revealed_view();
    Frame {
        ply: position.ply(),
        turn: view.turn,
        legal: view.legal,
        state: view.state,
        result: view.result,
        picture: position.picture(audience).ok().flatten().cloned(),
        scores: view.scores,
    }
}

/// As much of the analysis of a list of moves as is ready.
#[utoipa::path(post, path = "/analysis", request_body = FramesWanted, responses((status = 200, body = AnalysisProgress)))]
async fn analyse(
    State(app): AppState,
    address: Address,
    Body(wanted): Body<FramesWanted>,
) -> Result<Json<AnalysisProgress>> {
    let opening_plies = wanted.opening_plies.unwrap_or(0);
    let rules = app.scripts.ever_offered(wanted.ruleset, wanted.script.as_ref())?;
    let last = Position::after(rules, start_of(&wanted, rules)?.seats(), &wanted.moves)?;
    app.analyser.game(address, &last, opening_plies).await.map(Json)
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
    let reading = Script::pooling(|| read_games(file));
    let damage = reading.damage.into_iter().take(MOST_PROBLEMS);
    let problems = damage.map(|it| UploadProblem { line: it.line, message: it.message });
    Upload { problems: problems.collect(), records: reading.records }
}
