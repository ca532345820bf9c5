//! Stored boards.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use parlor_api::PlayerId;
use serde::Deserialize;
use serde_json::{Value, json};

use super::form::{Fields, text};
use super::users::{User, hex_id};
use super::{Refusal, Result, iso_time};
use crate::accounts::tokens::Caller;
use crate::http::AppState;
use crate::http::extract::{Id, Params};
use crate::limits::Limit;
use crate::problem::refuse;
use crate::store::{self, Db, columns, sql};
use crate::{ids, time};

/// The list is not paged, so it has to be bounded.
const MOST_BOARDS: u32 = 10_000;
const LONGEST_MARK: usize = 100;

pub(super) struct Board {
    id: String,
    player_x: PlayerId,
    pub(super) player_o: Option<PlayerId>,
    pub(super) cells: [String; 9],
    pub(super) is_over: bool,
    pub(super) version: u32,
    /// When it was made, in microseconds.
    ordinal: i64,
    pub(super) updated_at: i64,
}
columns!(Board { id, player_x, player_o, cells as json, is_over, version, ordinal, updated_at });

impl Board {
    pub(super) async fn load(db: &mut Db, id: &str) -> Result<Board> {
        if id.len() != 24 || !id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Refusal::MalformedId);
        }
        let statement = "SELECT id, player_x, player_o, cells, is_over, version, ordinal, updated_at FROM boards WHERE id = $1";
        sql!(statement, id.to_ascii_lowercase()).first(db).await?.ok_or(Refusal::NotFound)
    }

    /// Another's board is not found, so that nobody learns that it exists.
    pub(super) fn of(self, caller: &Caller) -> Result<Board> {
        let is_theirs =
            self.player_x == *caller.id() || self.player_o.as_ref() == Some(caller.id());
        if is_theirs { Ok(self) } else { Err(Refusal::NotFound) }
    }

    fn describe(&self, caller: &Caller) -> Value {
        let user = |player: &PlayerId| {
            let email =
                caller.email.as_deref().filter(|_| player == caller.id()).unwrap_or("opponent");
            json!({"id": hex_id(player), "_id": hex_id(player), "email": email})
        };
        json!({
            "id": self.id, "_id": self.id, "cells": self.cells, "over": self.is_over, "owner": hex_id(&self.player_x),
            "player_x": user(&self.player_x), "player_o": self.player_o.as_ref().map(user),
            "createdAt": iso_time(self.ordinal / 1000), "updatedAt": iso_time(self.updated_at), "__v": self.version,
        })
    }

    fn apply(&mut self, change: &Value) -> Result<()> {
        let over = match change.get("over") {
            None => None,
            Some(Value::Bool(over)) => Some(*over),
            Some(over) if over == "" => None,
            Some(over) => match text(over).as_deref() {
                Some("true" | "1") => Some(true),
                Some("false" | "0") => Some(false),
                _ => return Err(Refusal::Validation),
            },
        };
        match change.get("cell") {
            None if over.is_none() => return Err(Refusal::Unprocessable),
            None => {}
            Some(cell) => {
                let place = text(&cell["index"])
                    .and_then(|index| self.cells.get_mut(index.trim().parse::<usize>().ok()?));
                let mark = text(&cell["value"]).filter(|mark| mark.chars().count() <= LONGEST_MARK);
                let (place, mark) = place.zip(mark).ok_or(Refusal::Unprocessable)?;
                *place = mark;
            }
        }
        self.is_over = over.unwrap_or(self.is_over);
        Ok(())
    }
}

#[derive(Deserialize)]
pub(super) struct Filter {
    over: Option<String>,
}

pub(super) async fn list(
    State(app): AppState,
    User(caller): User,
    Params(filter): Params<Filter>,
) -> Result<Json<Value>> {
    let statement = "SELECT id, player_x, player_o, cells, is_over, version, ordinal, updated_at FROM boards
        WHERE (player_x = $1 OR player_o = $1) AND is_over = COALESCE($2, is_over) ORDER BY ordinal LIMIT $3";
    let over = filter.over.and_then(|over| over.parse::<bool>().ok());
    let boards: Vec<Board> =
        sql!(statement, caller.id(), over, 2 * MOST_BOARDS).list(&app.store).await?;
    Ok(Json(
        json!({"games": boards.iter().map(|board| board.describe(&caller)).collect::<Vec<_>>()}),
    ))
}

pub(super) async fn create(
    State(app): AppState,
    User(caller): User,
    _: Fields,
) -> Result<(StatusCode, Json<Value>)> {
    app.limits.spend(Limit::Creations, caller.id())?;
    let (id, ordinal, mut db) = (ids::secret::<12>(), ids::ordinal(), app.store.write().await?);
    if sql!("SELECT COUNT(*) FROM boards WHERE player_x = $1", caller.id())
        .one::<u32>(&mut db)
        .await?
        >= MOST_BOARDS
    {
        refuse!(Invalid, "An account may keep {MOST_BOARDS} games. Delete some first.");
    }
    let statement = "INSERT INTO boards (id, player_x, cells, is_over, version, ordinal, updated_at) VALUES ($1, $2, $3, 0, 0, $4, $5)";
    sql!(statement, id, caller.id(), store::Json([""; 9]), ordinal, ordinal / 1000)
        .run(&mut db)
        .await?;
    Ok((
        StatusCode::CREATED,
        Json(json!({"game": Board::load(&mut db, &id).await?.describe(&caller)})),
    ))
}

pub(super) async fn show(
    State(app): AppState,
    User(caller): User,
    Id(id): Id<String>,
) -> Result<Json<Value>> {
    let board = Board::load(&mut *app.store.read().await?, &id).await?.of(&caller)?;
    Ok(Json(json!({"game": board.describe(&caller)})))
}

/// With no change in the body, the caller joins as O.
pub(super) async fn update(
    State(app): AppState,
    User(caller): User,
    Id(id): Id<String>,
    Fields(fields): Fields,
) -> Result<Json<Value>> {
    let mut tx = app.store.begin().await?;
    // Counting the update first also locks the row.
    sql!(
        "UPDATE boards SET version = version + 1, updated_at = $2 WHERE id = $1",
        id.to_ascii_lowercase(),
        time::now()
    )
    .run(&mut tx)
    .await?;
    let mut board = Board::load(&mut tx, &id).await?;
    let change = &fields["game"];
    if change.is_null() || change == "" || *change == json!({}) {
        if board.player_o.is_some() || board.player_x == *caller.id() {
            return Err(Refusal::Unprocessable);
        }
        board.player_o = Some(caller.id().clone());
    } else {
        board = board.of(&caller)?;
        board.apply(change)?;
    }
    let statement = "UPDATE boards SET player_o = $2, cells = $3, is_over = $4 WHERE id = $1";
    sql!(statement, board.id, board.player_o, store::Json(&board.cells), board.is_over)
        .run(&mut tx)
        .await?;
    tx.commit().await?;
    app.board_changes.send_replace(());
    Ok(Json(json!({"game": board.describe(&caller)})))
}

pub(super) async fn remove(
    State(app): AppState,
    User(caller): User,
    Id(id): Id<String>,
) -> Result<StatusCode> {
    let mut db = app.store.write().await?;
    let board = Board::load(&mut db, &id).await?;
    match sql!("DELETE FROM boards WHERE id = $1 AND player_x = $2", board.id, caller.id())
        .run(&mut db)
        .await?
    {
        0 => Err(Refusal::NotFound),
        _ => Ok(StatusCode::NO_CONTENT),
    }
}
