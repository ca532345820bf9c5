//! Games played one command at a time.

use alloy_primitives::{U256, keccak256};
use alloy_sol_types::SolValue;
use serde_json::json;

use crate::chain::{ALICE, BOB, Chain, DAY, ETHER, OWNER, answering, fails, text};

const TENTH: i128 = ETHER / 10;

#[test]
fn a_win_pays_the_winner_and_the_owner_exactly() {
    let chain = Chain::start();
    let game = chain.game(&[0, 3, 1, 4, 2]);
    assert_eq!(game["result"], json!({"winner": 0, "ranks": [1, 2], "reason": "rules"}));
    assert_eq!(game["moves"], json!(["0,0", "1,0", "0,1", "1,1", "0,2"]));
    assert_eq!(chain.status("")["fees"], "0.2");
    chain.refuses(BOB, "withdraw --fees", "only the contract's owner");
    chain.run(OWNER, "withdraw --fees");
    assert_eq!([ALICE, BOB, OWNER].map(|who| chain.gain(who)), [8 * TENTH, -ETHER, 2 * TENTH]);
    assert_eq!(chain.balance(&chain.contract), 0);
}

#[test]
fn a_draw_on_other_terms_and_a_chain_without_dynamic_fees() {
    let chain =
        Chain::start_with(&["--hardfork", "berlin"], "deploy --stake 2.5 --move-timeout 2h");
    let terms = chain.status("");
    assert_eq!([&terms["stake"], &terms["move_timeout_s"]], [&json!("2.5"), &json!(7200)]);
    assert_eq!(chain.game(&[0, 1, 2, 4, 3, 5, 7, 6, 8])["result"]["ranks"], json!([1, 1]));
    assert_eq!([ALICE, BOB].map(|who| chain.gain(who)), [-ETHER / 4; 2]);
}

#[test]
fn a_silent_player_loses_on_time() {
    let chain = Chain::start();
    chain.game(&[4]);
    chain.refuses(ALICE, "claim ALICE", "still has time");
    assert_eq!(chain.status("ALICE")["claimable"], false);
    chain.skip(DAY + 100);
    assert_eq!(chain.status("ALICE")["claimable"], true);
    chain.refuses(BOB, "play ALICE 0", "your time for this move has run out");
    let result = chain.run(ALICE, "claim ALICE")["game"]["result"].take();
    assert_eq!(result, json!({"winner": 0, "ranks": [1, 2], "reason": "time"}));
    assert_eq!([ALICE, BOB].map(|who| chain.gain(who)), [8 * TENTH, -ETHER]);
}

#[test]
fn an_open_game_is_listed_until_it_is_cancelled() {
    let chain = Chain::start();
    chain.run(ALICE, "create --mark o");
    let listed = chain.status("")["games"].take();
    assert_eq!(listed[0]["creator"], ALICE.address());
    assert_eq!([&listed[0]["state"], &listed[0]["marks"]], [&json!("open"), &json!(["O", "X"])]);
    assert_eq!(chain.run(ALICE, "cancel")["game"]["state"], "cancelled");
    assert_eq!((chain.gain(ALICE), chain.status("")["games"].take()), (0, json!([])));
}

#[test]
fn a_credit_is_shown_and_withdrawn() {
    let chain = Chain::start();
    // Only a contract can reject ether, and it has no key; so write Alice's credit, in slot 1.
    let alice: alloy_primitives::Address = ALICE.address().parse().unwrap();
    let slot = keccak256((alice, U256::from(1)).abi_encode());
    chain.rpc(
        "anvil_setStorageAt",
        json!([chain.contract, slot.to_string(), format!("{ETHER:#066x}")]),
    );
    chain.rpc("anvil_setBalance", json!([chain.contract, format!("{ETHER:#x}")]));
    assert_eq!(
        chain.status("ALICE"),
        json!({"game": null, "claimable": false, "credit": "1", "our_code": true})
    );
    chain.run(ALICE, "withdraw --to BOB");
    assert_eq!([ALICE, BOB].map(|who| chain.gain(who)), [0, ETHER]);
    chain.refuses(ALICE, "withdraw", "nothing to withdraw");
}

#[test]
fn reverts_are_explained_and_cost_nothing() {
    let chain = Chain::start();
    chain.refuses(OWNER, "deploy --move-timeout 400days", "at most 365 days");
    chain.refuses(BOB, "join ALICE", "has created no game");
    chain.run(ALICE, "create");
    chain.refuses(ALICE, "create", "still live");
    chain.refuses(ALICE, "join ALICE", "your own game");
    chain.refuses(ALICE, "play ALICE 0", "nobody has joined");
    chain.run(BOB, "join ALICE");
    chain.refuses(OWNER, "join ALICE", "already started");
    chain.refuses(ALICE, "cancel", "already started");
    chain.refuses(OWNER, "play ALICE 0", "not a player");
    chain.refuses(OWNER, "play ALICE --player house:easy", "not a player");
    chain.refuses(BOB, "play ALICE 0", "not your turn");
    chain.run(ALICE, "play ALICE 1,2");
    chain.refuses(BOB, "play ALICE 5", "cell is taken");
    for (words, reason) in [
        ("play ALICE 9", "from 0 to 8"),
        ("play ALICE", "required"),
        ("create --mark Z", "X or O"),
        ("deploy --stake 0", "above zero"),
        ("deploy --move-timeout 500ms", "whole number of seconds"),
        ("join 0x70997970c51812dc3A010C7d01b50e0d17dc79C8", "checksum"),
    ] {
        fails(&mut chain.command(BOB, words), 2, reason);
    }
}

#[test]
fn it_shows_the_chain_and_the_amount_and_asks() {
    let chain = Chain::start();
    for answer in ["", "\n", "no\n"] {
        let output = answering(&mut chain.command(ALICE, "create"), answer);
        let said = text(&output.stderr);
        assert_eq!(output.status.code(), Some(1));
        for words in ["31337", "Amount    1 ether", "A win pays 1.8", "[y/N]", "nothing was sent"] {
            assert!(said.contains(words), "{said}");
        }
    }
    assert_eq!(chain.sent(ALICE), 0);
    let shown = text(&answering(&mut chain.command(ALICE, "create"), "y\n").stdout);
    assert!(shown.contains(" 3 | 4 | 5\n") && shown.contains("Open: an opponent would play O."));
    assert_eq!(chain.gain(ALICE), -ETHER);
}
