//! Chains that replace their latest blocks.

use serde_json::json;

use crate::chain::{ALICE, Account, BOB, Chain, ETHER, OWNER, Running, eventually, json_of, text};
use crate::proxy::Proxy;

fn bot(chain: &Chain, proxy: &Proxy, account: Account, words: &str) -> Running {
    let words = format!("{words} --player house:hard --yes");
    Running::start(&mut proxy.command(chain, account, &words))
}

#[test]
fn a_game_that_left_the_chain_is_attended_when_it_returns() {
    for (fate, earlier) in [("pool", true), ("lost", true), ("lost", false)] {
        let chain = Chain::brisk();
        if earlier {
            chain.game(&[0, 3, 1, 4, 2]);
        }
        let proxy = Proxy::start(&chain, json!({}));
        let mut alice = bot(&chain, &proxy, ALICE, "create");
        alice.hear("Open");
        proxy.reorganise(1, fate);
        eventually(|| chain.status("ALICE")["game"]["state"] == "open");
        let bob = bot(&chain, &proxy, BOB, "join ALICE");
        let [alice, bob] = [alice, bob].map(|bot| json_of(&bot.finish()));
        assert_eq!(alice, bob);
        assert_eq!(alice["game"]["result"]["ranks"], json!([1, 1]), "{fate} {earlier}");
        assert_eq!(chain.gain(ALICE), i128::from(earlier) * ETHER / 10 * 8 - ETHER / 10);
    }
}

#[test]
fn an_ending_that_is_undone_before_its_confirmations_is_played_again() {
    let chain = Chain::brisk();
    chain.game(&[0, 3, 1, 4]);
    let proxy = Proxy::start(&chain, json!({}));
    let mut alice = bot(&chain, &proxy, ALICE, "play ALICE --confirmations 3");
    alice.hear("waiting for 3 confirmations");
    chain.rpc("anvil_mine", json!([1]));
    proxy.reorganise(2, "lost");
    alice.hear("X to move");
    alice.hear("waiting for 3 confirmations");
    chain.rpc("anvil_mine", json!([3]));
    assert_eq!(json_of(&alice.finish())["game"]["cells"], json!([0, 3, 1, 4, 2]));
    assert_eq!(chain.gain(ALICE), ETHER / 10 * 8);
}

#[test]
fn a_winning_move_by_hand_is_reported_only_once_it_is_final() {
    let chain = Chain::brisk();
    chain.game(&[0, 3, 1, 4]);
    let proxy = Proxy::start(&chain, json!({}));
    let mut command = proxy.command(&chain, ALICE, "play ALICE 2 --yes --confirmations 2");
    let alice = Running::start(&mut command);
    let is_over = || chain.status("ALICE")["game"]["state"] == "over";
    eventually(is_over);
    proxy.reorganise(1, "lost");
    eventually(is_over);
    chain.rpc("anvil_mine", json!([2]));
    assert_eq!(json_of(&alice.finish())["game"]["result"]["winner"], 0);
    assert_eq!(chain.gain(ALICE), ETHER / 10 * 8);
}

#[test]
fn a_bot_whose_seat_went_to_another_says_so_and_keeps_its_stake() {
    let chain = Chain::brisk();
    chain.run(ALICE, "create");
    let proxy = Proxy::start(&chain, json!({}));
    let mut bob = bot(&chain, &proxy, BOB, "join ALICE");
    bob.hear("X to move");
    let hash =
        chain.rpc("eth_getBlockByNumber", json!(["latest", false]))["transactions"][0].take();
    let joining = chain.rpc("eth_getRawTransactionByHash", json!([hash]));
    proxy.set(json!({"throttleNext": 1_000_000}));
    proxy.reorganise(1, "lost");
    chain.run(OWNER, "join ALICE");
    chain.rpc("eth_sendRawTransaction", json!([joining]));
    proxy.set(json!({"throttleNext": 0}));
    let output = bob.finish();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).contains("your stake was not paid"), "{}", text(&output.stderr));
    assert_eq!(chain.gain(BOB), 0);
}
