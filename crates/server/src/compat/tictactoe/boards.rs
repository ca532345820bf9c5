//! Routes for boards.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use parlor_api::PlayerId;
use serde::Deserialize;
use serde_json::{Value, json};

use super::form::{Fields, text};
use super::users::{User, hex_id};
use super::{Refusal, Result, iso_time};
use crate::accounts::Caller;
use crate::boards::Board;
use crate::edge::{App, AppState, Export, Id, Params, json_response};
use crate::limits::Limit;

const LONGEST_MARK: usize = 100;

/// An id as it is stored.
fn parse_id(id: &str) -> Result<String> {
    if id.len() != 24 || !id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(Refusal::MalformedId);
    }
    Ok(id.to_ascii_lowercase())
}

/// Another's board is not found, so that nobody learns that it exists.
pub(super) async fn own_board(app: &App, caller: &Caller, id: &str) -> Result<Board> {
    let board = app.boards.find(&parse_id(id)?).await?;
    board.filter(|board| board.is_played_by(caller.id())).ok_or(Refusal::NotFound)
}

fn describe(board: &Board, caller: &Caller) -> Value {
    let user = |player: &PlayerId| {
        let own_email = caller.email.as_deref().filter(|_| player == caller.id());
        let id = hex_id(player);
        json!({"id": id, "_id": id, "email": own_email.unwrap_or("opponent")})
    };
    json!({
        "id": board.id, "_id": board.id, "__v": board.version,
        "cells": board.cells, "over": board.is_over, "owner": hex_id(&board.player_x),
        "player_x": user(&board.player_x), "player_o": board.player_o.as_ref().map(user),
        "createdAt": iso_time(board.created_at()), "updatedAt": iso_time(board.updated_at),
    })
}

#[derive(Deserialize)]
pub(super) struct Filter {
    over: Option<String>,
}

pub(super) async fn list(
    State(app): AppState,
    User(caller): User,
    Params(filter): Params<Filter>,
) -> Result<Response> {
    let over: Option<bool> = filter.over.and_then(|over| over.parse().ok());
    let key = format!("boards {} {over:?}", caller.id());
    let own = app.clone();
    let work = async move {
        let boards = own.boards.of_player(caller.id(), over).await?;
        // One at a time, since a `Value` takes many times the room of its text.
        let games: Vec<String> =
            boards.iter().map(|board| describe(board, &caller).to_string()).collect();
        Ok(Export::text(format!(r#"{{"games":[{}]}}"#, games.join(","))))
    };
    Ok(json_response(app.exports.make(key, work).await?.body))
}

pub(super) async fn create(
    State(app): AppState,
    User(caller): User,
    _: Fields,
) -> Result<(StatusCode, Json<Value>)> {
    app.limits.spend(Limit::Creations, caller.id())?;
    let board = app.boards.create(caller.id()).await?;
    Ok((StatusCode::CREATED, Json(json!({"game": describe(&board, &caller)}))))
}

pub(super) async fn show(
    State(app): AppState,
    User(caller): User,
    Id(id): Id<String>,
) -> Result<Json<Value>> {
    let board = own_board(&app, &caller, &id).await?;
    Ok(Json(json!({"game": describe(&board, &caller)})))
}

/// With no change in the body, the caller joins as O.
pub(super) async fn update(
    State(app): AppState,
    User(caller): User,
    Id(id): Id<String>,
    Fields(fields): Fields,
) -> Result<Json<Value>> {
    let change = &fields["game"];
    let is_empty = change.is_null() || change == "" || *change == json!({});
    let edit = |board: &mut Board| match is_empty {
        true => join(board, caller.id()),
        false => apply(board, caller.id(), change),
    };
    let board = app.boards.update(&parse_id(&id)?, edit).await?.ok_or(Refusal::NotFound)?;
    Ok(Json(json!({"game": describe(&board, &caller)})))
}

fn join(board: &mut Board, player: &PlayerId) -> Result<()> {
    if board.player_o.is_some() || board.player_x == *player {
        return Err(Refusal::Unprocessable);
    }
    board.player_o = Some(player.clone());
    Ok(())
}

fn apply(board: &mut Board, player: &PlayerId, change: &Value) -> Result<()> {
    if !board.is_played_by(player) {
        return Err(Refusal::NotFound);
    }
    let over = read_flag(change.get("over"))?;
    match change.get("cell") {
        Some(cell) => mark(board, cell).ok_or(Refusal::Unprocessable)?,
        None if over.is_none() => return Err(Refusal::Unprocessable),
        None => {}
    }
    board.is_over = over.unwrap_or(board.is_over);
    Ok(())
}

/// None unless `cell` has an index on the board and a mark.
fn mark(board: &mut Board, cell: &Value) -> Option<()> {
    let index: usize = text(&cell["index"])?.trim().parse().ok()?;
    let mark = text(&cell["value"]).filter(|mark| mark.chars().count() <= LONGEST_MARK)?;
    *board.cells.get_mut(index)? = mark;
    Some(())
}

/// A boolean, or one as a form would have sent it.
fn read_flag(value: Option<&Value>) -> Result<Option<bool>> {
    match value {
        None => Ok(None),
        Some(Value::Bool(flag)) => Ok(Some(*flag)),
        Some(blank) if blank == "" => Ok(None),
        Some(other) => match text(other).as_deref() {
            Some("true" | "1") => Ok(Some(true)),
            Some("false" | "0") => Ok(Some(false)),
            _ => Err(Refusal::Validation),
        },
    }
}

pub(super) async fn remove(
    State(app): AppState,
    User(caller): User,
    Id(id): Id<String>,
) -> Result<StatusCode> {
    if !app.boards.delete(&parse_id(&id)?, caller.id()).await? {
        return Err(Refusal::NotFound);
    }
    Ok(StatusCode::NO_CONTENT)
}
