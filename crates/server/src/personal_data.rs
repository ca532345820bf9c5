//! All that is stored of a player, as one JSON file that is written a part at a time.

use std::sync::Arc;

use parlor_api::{LobbyId, PlayerId};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::accounts::{Accounts, Caller, queries as accounts};
use crate::admin::queries as admin;
use crate::boards::{Board, queries as boards};
use crate::game::queries as games;
use crate::league::queries as leagues;
use crate::lobby::queries as lobbies;
use crate::problem::{Problem, Result};
use crate::results::Results;
use crate::results::queries::{self as results, PlayedGame};
use crate::store::Store;
use crate::time::Timestamp;

/// How many lobbies or games are in memory at a time.
const ROWS_AT_ONCE: u32 = 256;

pub(crate) struct PersonalData {
    pub(crate) store: Store,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) results: Arc<Results>,
}

/// Where the next part begins. The file lists each player's lobbies, and then their games.
#[derive(Serialize, Deserialize)]
pub(crate) struct Cursor {
    /// Those still to come, the next one last.
    players: Vec<PlayerId>,
    stage: Stage,
}

#[derive(Serialize, Deserialize)]
enum Stage {
    Profile,
    LobbiesAfter(Option<LobbyId>),
    GamesAfter(Option<PlayedGame>),
}

impl PersonalData {
    pub(crate) async fn head(&self, caller: &Caller) -> Result<(String, Option<Cursor>)> {
        let id = caller.id();
        let me = self.accounts.me(id).await?;
        let devices = self.accounts.devices(caller).await?;
        let mut db = self.store.read_for_export().await?;
        let head = json!({
            "exported_at": Timestamp::now(),
            "account": me,
            "devices": devices,
            "sign_ons": accounts::identities_of(&mut db, id).await?,
            "boards": boards::of_player(&mut db, id, None, u32::MAX).await?.iter().map(board).collect::<Vec<_>>(),
            "league_memberships": leagues::memberships(&mut db, id).await?,
            "league_entries": leagues::own_entries(&mut db, id).await?,
            "reports_made": admin::reports_by(&mut db, id).await?,
        });
        let players = accounts::with_bots(&mut db, id).await?;
        Ok((open_list(&head, "players"), Some(Cursor { players, stage: Stage::Profile })))
    }

    pub(crate) async fn part(&self, cursor: Cursor) -> Result<(String, Option<Cursor>)> {
        let Cursor { mut players, stage } = cursor;
        let Some(player) = players.last() else { return Ok(("]}\n".into(), None)) };
        let (text, stage) = match stage {
            Stage::Profile => (self.profile(player).await?, Stage::LobbiesAfter(None)),
            Stage::LobbiesAfter(after) => match self.lobbies(player, after).await? {
                (text, Some(last)) => (text, Stage::LobbiesAfter(Some(last))),
                (_, None) => (r#"],"games":["#.into(), Stage::GamesAfter(None)),
            },
            Stage::GamesAfter(after) => match self.games(player, after).await? {
                (text, Some(last)) => (text, Stage::GamesAfter(Some(last))),
                (_, None) => {
                    players.pop();
                    (if players.is_empty() { "]}" } else { "]},\n" }.into(), Stage::Profile)
                }
            },
        };
        Ok((text, Some(Cursor { players, stage })))
    }

    async fn profile(&self, player: &PlayerId) -> Result<String> {
        let profile = self.results.profile(player, true).await?;
        let mut db = self.store.read_for_export().await?;
        let entries = admin::log_entries(&mut db, Some(player.as_str()), None, u32::MAX).await?;
        // Who did each is the administrator's data, not theirs.
        let acts: Vec<Value> = entries.iter().map(|it| json!({"at": it.at, "act": it.act, "name": it.subject_name, "detail": it.detail})).collect();
        Ok(open_list(
            &json!({"profile": profile, "acts_of_administrators": acts}),
            "lobbies_hosted",
        ))
    }

    async fn lobbies(
        &self,
        host: &PlayerId,
        after: Option<LobbyId>,
    ) -> Result<(String, Option<LobbyId>)> {
        let mut db = self.store.read_for_export().await?;
        let mut page = lobbies::hosted_after(&mut db, host, after.as_ref(), ROWS_AT_ONCE).await?;
        Ok((items(&page, after.is_some())?, page.pop().map(|last| last.id)))
    }

    async fn games(
        &self,
        player: &PlayerId,
        after: Option<PlayedGame>,
    ) -> Result<(String, Option<PlayedGame>)> {
        let mut db = self.store.read_for_export().await?;
        let mut page = results::games_after(&mut db, player, after.as_ref(), ROWS_AT_ONCE).await?;
        let ids: Vec<_> = page.iter().map(|played| played.id.clone()).collect();
        let mut listed = Vec::new();
        for game in games::load(&mut db, &ids).await? {
            let rating =
                page.iter().find(|played| played.id == game.id).and_then(|played| played.rating);
            listed.push(json!({
                "id": game.id,
                "started_at": game.started_at,
                "seat": game.seat_of(player),
                "rating_after": rating,
                "record": game.record(game.audience(Some(player))),
            }));
        }
        Ok((items(&listed, after.is_some())?, page.pop()))
    }
}

fn board(board: &Board) -> Value {
    json!({"id": board.id, "cells": board.cells, "over": board.is_over, "created_at": board.created_at()})
}

/// An object that is not empty, left open at one more field whose items are to follow.
fn open_list(object: &Value, field: &str) -> String {
    let mut text = object.to_string();
    text.pop();
    format!(r#"{text},"{field}":["#)
}

/// Some items of a list, one a line.
fn items(items: &[impl Serialize], follows_others: bool) -> Result<String> {
    let lines: Result<Vec<String>, _> = items.iter().map(serde_json::to_string).collect();
    let separator = if follows_others { ",\n" } else { "\n" };
    Ok(format!("{separator}{}", lines.map_err(Problem::internal)?.join(",\n")))
}
