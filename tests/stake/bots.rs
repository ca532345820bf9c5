//! PLAYERs, unattended.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::chain::{ALICE, Account, BOB, Chain, DAY, ETHER, Running, eventually, fails, json_of};

/// Takes the first legal move, and will not play if it can see the key.
const FIRST_LEGAL: &str = r#"node -e '
    if (process.env.PARLOR_PRIVATE_KEY) process.exit(1);
    require("readline").createInterface(process.stdin).on("line", (line) => {
        const message = JSON.parse(line);
        if (message.type === "turn") console.log(message.legal[0]);
    })'"#;

fn bot(chain: &Chain, account: Account, words: &str, player: &str) -> Command {
    let mut command = chain.command(account, words);
    command
        .args(["--yes", "--json", "--move-time", "2m", "--player", player])
        .stderr(Stdio::piped());
    command
}

#[test]
fn two_bots_play_a_whole_game() {
    let chain = Chain::brisk();
    let alice = Running::start(&mut bot(&chain, ALICE, "create", FIRST_LEGAL));
    eventually(|| chain.status("ALICE")["game"]["state"] == "open");
    let bob = Running::start(&mut bot(&chain, BOB, "join ALICE", "house:hard"));
    let [alice, bob] = [alice, bob].map(|bot| json_of(&bot.finish()));
    assert_eq!(alice, bob);
    assert_eq!(bob["game"]["result"], json!({"winner": 1, "ranks": [2, 1], "reason": "rules"}));
    assert_eq!([ALICE, BOB].map(|who| chain.gain(who)), [-ETHER, ETHER / 10 * 8]);
}

#[test]
fn a_bot_claims_against_a_silent_opponent() {
    let chain = Chain::brisk();
    chain.game(&[]);
    let alice = Running::start(&mut bot(&chain, ALICE, "play ALICE", "house:easy"));
    eventually(|| chain.status("ALICE")["game"]["turn"] == 1);
    chain.skip(DAY + 100);
    assert_eq!(json_of(&alice.finish())["game"]["result"]["reason"], "time");
    assert_eq!(chain.gain(ALICE), ETHER / 10 * 8);
}

#[test]
fn a_bot_sees_its_own_ending_when_the_creator_starts_again_in_the_same_block() {
    let chain = Chain::start();
    chain.game(&[4, 8, 5]);
    let bob = Running::start(&mut bot(&chain, BOB, "play ALICE", FIRST_LEGAL));
    eventually(|| chain.status("ALICE")["game"]["turn"] == 0);
    chain.rpc("evm_setAutomine", json!([false]));
    chain.rpc("anvil_impersonateAccount", json!([ALICE.address()]));
    for (data, value) in crate::agreement::last_move_and_new_game(&ALICE.address(), 3) {
        let call = json!({"from": ALICE.address(), "to": chain.contract, "data": data, "value": value, "gas": "0x30000"});
        chain.rpc("eth_sendTransaction", json!([call]));
    }
    chain.rpc("evm_mine", json!([]));
    assert_eq!(chain.status("ALICE")["game"]["state"], "open");
    assert_eq!(json_of(&bob.finish())["game"]["cells"], json!([4, 8, 5, 0, 3]));
}

#[test]
fn a_broken_bot_loses_nothing() {
    let chain = Chain::start();
    fails(&mut bot(&chain, ALICE, "create", "./no-such-bot"), 1, "cannot start");
    assert_eq!(chain.sent(ALICE), 0);
    chain.game(&[]);
    fails(&mut bot(&chain, ALICE, "play ALICE", "echo nonsense"), 1, "Your clock is running");
    assert_eq!(chain.run(ALICE, "play ALICE 4")["game"]["cells"], json!([4]));
}
