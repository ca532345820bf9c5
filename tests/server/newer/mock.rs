//! A server from the future, which gives every client the same answers.

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::routing::{any, get};
use axum::{Json, Router};

use crate::support::*;

pub(super) const CODE: &str = "kitten-sky-lamp";

/// The client's own player.
fn ann() -> Value {
    json!({"id": "ann", "name": "Ann", "kind": "cyborg"})
}

fn bob() -> Value {
    json!({"id": "bob", "name": "Bob", "kind": "team", "house": "grandmaster"})
}

/// A finished tournament, with a new word wherever a lobby has a word.
pub(super) fn lobby(ruleset: &str) -> Value {
    let settings = json!({
        "games": 1, "move_time_ms": null, "bot_move_time_ms": 1000, "grace_ms": 250,
        "on_timeout": "pass", "opening": [], "mark": "triangle", "format": "ladder",
        "paced": false, "concurrency": null, "rated": false,
    });
    let mut member = bob();
    member["away"] = json!(false);
    json!({
        "id": "lobby", "code": "kitten sky lamp", "invitation": null, "watch_url": "/watch",
        "ruleset": ruleset, "title": "", "host": bob(), "settings": settings, "locked": false,
        "listed": false, "waiting": false, "finished": false, "players": [member],
        "banned": [bob()], "games": ["game"],
        "contest": {
            "number": 1, "state": "archived", "settings": settings, "players": [ann(), bob()],
            "round": 1, "expected_rounds": 1, "expected_matches": 1, "finished_matches": 1,
            "matches": [{
                "id": "match", "round": 1, "bracket": "bronze", "players": [0, 1],
                "state": "adjourned", "wins": [0, 1], "draws": 0, "winner": 1, "game": "game",
            }],
            "standings": [], "tie_breaks": [], "started_at": 1, "ended_at": 2,
        },
    })
}

/// Bob is to move, with a new word wherever a game has a word.
pub(super) fn game_in_play(ruleset: &str) -> Value {
    let state = match ruleset {
        "tictactoe" => json!({"size": 3, "run": 3, "cells": vec![Value::Null; 9], "line": null}),
        _ => json!({"heaps": [3, 4, 5]}),
    };
    let game = json!({
        "id": "game", "version": 1, "ruleset": ruleset, "moves": [], "turn": 0, "legal": [],
        "state": state, "result": null, "players": [bob(), ann()], "lobby": "lobby",
        "match": {
            "id": "match", "number": 1, "games": 1, "wins": [0, 0], "draws": 0,
            "next": null, "winner": null,
        },
        "clock": null, "first_mark": "triangle", "rated": false, "assisted": false, "hints": false,
        "autoplay": ["forever", "turn"], "automatic": [], "forfeits": [], "started_at": 1,
    });
    json!({"type": "game", "game": game})
}

/// The same game, once Bob has won it.
pub(super) fn game_over(ruleset: &str, reason: &str) -> Value {
    let mut message = game_in_play(ruleset);
    let game = &mut message["game"];
    game["version"] = json!(2);
    game["turn"] = Value::Null;
    game["result"] = json!({"winner": 0, "ranks": [1, 2], "reason": reason});
    game["forfeits"] = json!([{"seat": 1, "reason": reason, "detail": ""}]);
    game["match"]["wins"] = json!([1, 0]);
    game["match"]["winner"] = json!(0);
    message
}

pub(super) fn unseated(reason: &str) -> Value {
    json!({"type": "unseated", "lobby": "lobby", "reason": reason})
}

/// Serves until the test ends, and returns its address. A socket is sent `messages` after `play`.
pub(super) async fn serve(lobby: Value, messages: Vec<Value>) -> String {
    let always = |answer: Value| any(async move || Json(answer));
    let socket = async move |upgrade: WebSocketUpgrade| {
        upgrade.on_upgrade(move |socket| answer_play(socket, messages))
    };
    let routes = Router::new()
        .route("/api/v1/guests", always(json!({"token": "secret", "player": ann()})))
        .route("/api/v1/me", always(ann()))
        .route("/api/v1/lobbies/{*rest}", always(lobby))
        .route("/api/v1/ws", get(socket));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());
    url
}

async fn answer_play(mut socket: WebSocket, messages: Vec<Value>) {
    while let Some(Ok(Message::Text(text))) = socket.recv().await {
        let command: Value = serde_json::from_str(&text).unwrap();
        if command["type"] == "play" {
            for message in &messages {
                // The client may have heard enough, and left.
                let _ = socket.send(Message::text(message.to_string())).await;
            }
        }
    }
}
