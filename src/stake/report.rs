//! What the commands print.

use std::io::{self, Write};
use std::time::{Duration, UNIX_EPOCH};

use parlor_rules::{Reason, Seat};
use parlor_stake::{Address, Contract, Game, Phase, Receipt, Terms};
use serde_json::{Value, json};

/// The end of the year 9999, past which a time cannot be written.
const LAST_SECOND: u64 = 253_402_300_799;

pub(super) const FOREIGN_CODE: &str = "WARNING: the code at this address is not Parlor's contract. \
    Its author may be able to take whatever you pay it.";

pub(super) fn print(as_json: bool, json: &Value, text: &str) -> anyhow::Result<()> {
    match as_json {
        true => writeln!(io::stdout(), "{json}")?,
        false => writeln!(io::stdout(), "{}", text.trim_end())?,
    }
    Ok(())
}

pub(super) fn chain(id: u64) -> String {
    match id {
        1 => "1 (Ethereum: real money)".into(),
        31_337 => "31337 (a local chain)".into(),
        11_155_111 => "11155111 (Sepolia, a test chain)".into(),
        id => id.to_string(),
    }
}

/// A transaction, as JSON and as text.
pub(super) fn receipt(receipt: &Receipt) -> (Value, String) {
    let Receipt { hash, block, gas_used, .. } = receipt;
    let json = json!({"transaction": hash.to_string(), "block": block, "gas_used": gas_used});
    let mut text = format!("Confirmed in block {block}: {hash}\n");
    for (player, amount) in &receipt.credits {
        text += &format!("{player} rejected {amount} ether, and can withdraw it.\n");
    }
    (json, text)
}

/// Prints a transaction, and the game as it left it.
pub(super) async fn outcome(
    as_json: bool,
    contract: &Contract,
    creator: Address,
    sent: &Receipt,
) -> anyhow::Result<()> {
    let (mut json, mut text) = receipt(sent);
    // The payment is made, so a failure here must not look like a reason to pay again.
    let found = match &sent.ended {
        Some(ended) => Some(ended.clone()),
        // Storage may hold another game by now, and only this transaction's own event can end this one.
        None => contract.game(creator, Some(sent.block)).await.ok().flatten().filter(Game::is_live),
    };
    json["game"] = found.as_ref().map(game_json).into();
    text.extend(found.map(|found| game(&found, &contract.terms())));
    print(as_json, &json, &text)
}

pub(super) fn game_json(game: &Game) -> Value {
    let (state, turn, deadline, result) = match &game.phase {
        Phase::Open => ("open", None, None, None),
        Phase::Playing { turn, deadline } => ("playing", Some(turn), Some(deadline), None),
        Phase::Over(result) => ("over", None, None, Some(result)),
        Phase::Cancelled => ("cancelled", None, None, None),
    };
    json!({
        "creator": game.creator.to_string(),
        "opponent": game.opponent.map(|opponent| opponent.to_string()),
        "marks": game.marks.map(|mark| mark.letter()),
        "state": state,
        "cells": game.cells,
        "moves": game.position.moves(),
        "turn": turn,
        "deadline": deadline,
        "result": result,
    })
}

/// The board, with each free cell's number, then the players and how the game stands.
pub(super) fn game(game: &Game, terms: &Terms) -> String {
    let cell = |cell: u8| match game.cells.iter().position(|&played| played == cell) {
        Some(ply) => game.marks[ply % 2].letter().to_owned(),
        None => cell.to_string(),
    };
    let rows = [0, 3, 6]
        .map(|first| format!(" {} | {} | {}\n", cell(first), cell(first + 1), cell(first + 2)));
    let players = (0..2)
        .map(Seat)
        .filter_map(|seat| Some(format!("{}  {}\n", mark(game, seat), game.player(seat)?)));
    format!(
        "\n{}\n{}{}\n",
        rows.join("---+---+---\n"),
        players.collect::<String>(),
        standing(game, terms)
    )
}

pub(super) fn standing(game: &Game, terms: &Terms) -> String {
    match &game.phase {
        Phase::Open => format!("Open: an opponent would play {}.", mark(game, Seat(1))),
        Phase::Playing { turn, deadline } => {
            let time = UNIX_EPOCH + Duration::from_secs(LAST_SECOND.min(*deadline));
            format!(
                "{} to move, by {}.",
                mark(game, *turn),
                humantime::format_rfc3339_seconds(time)
            )
        }
        Phase::Over(result) => match result.winner {
            Some(seat) => {
                let how = match result.reason {
                    Reason::Rules => " with three in a row",
                    reason => parlor_text::result::how(reason),
                };
                format!("{} won {} ether{how}.", mark(game, seat), terms.prize())
            }
            None => format!("A draw: each player gets {} ether back.", terms.refund()),
        },
        Phase::Cancelled => format!("Cancelled: the creator gets {} ether back.", terms.stake),
    }
}

fn mark(game: &Game, seat: Seat) -> &'static str {
    game.marks[seat.index() % 2].letter()
}

/// What a player is agreeing to.
pub(super) fn terms(terms: &Terms) -> String {
    let (prize, refund) = (terms.prize(), terms.refund());
    let timeout = humantime::format_duration(terms.move_timeout);
    format!(
        "A win pays {prize} ether and a draw {refund}. Whoever takes longer than {timeout} for a move loses."
    )
}
