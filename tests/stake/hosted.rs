//! Payments through a node that throttles, loses and refuses as hosted ones do.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::chain::{ALICE, BOB, Chain, ETHER, Running, eventually, fails, json_of, text};
use crate::proxy::Proxy;

#[test]
fn a_move_that_met_a_throttle_or_was_dropped_is_sent_again() {
    for trouble in [json!({"throttleSendMs": 1000}), json!({"swallowSends": 2})] {
        let chain = Chain::brisk();
        chain.game(&[0, 3, 1, 4]);
        let proxy = Proxy::start(&chain, trouble);
        let mut bot = proxy.command(&chain, ALICE, "play ALICE --player house:hard --yes");
        let game = json_of(&bot.output().unwrap())["game"].take();
        assert_eq!(game["result"], json!({"winner": 0, "ranks": [1, 2], "reason": "rules"}));
        assert!(proxy.counts()["eth_sendRawTransaction"].as_u64() > Some(1));
        assert_eq!((chain.sent(ALICE), chain.gain(ALICE)), (4, ETHER / 10 * 8));
    }
}

#[test]
fn a_move_that_waits_for_a_third_of_the_clock_is_outbid() {
    let chain = Chain::start_with(&[], "deploy --move-timeout 10m");
    chain.game(&[0, 3, 1, 4]);
    chain.rpc("evm_setAutomine", json!([false]));
    // A third of what is left is far less than the three minutes of --wait.
    chain.skip(570);
    let proxy = Proxy::start(&chain, json!({"gethReplacement": true}));
    let _bot =
        Running::start(&mut proxy.command(&chain, ALICE, "play ALICE --player house:hard --yes"));
    let waiting = || chain.rpc("txpool_content", json!([]))["pending"].take();
    eventually(|| waiting() != json!({}));
    let first = waiting();
    eventually(|| waiting() != first);
    chain.rpc("evm_mine", json!([]));
    assert_eq!(chain.status("ALICE")["game"]["cells"], json!([0, 3, 1, 4, 2]));
}

#[test]
fn a_bot_on_a_one_day_clock_asks_at_most_once_in_four_seconds() {
    let chain = Chain::start();
    chain.game(&[]);
    let proxy = Proxy::start(&chain, json!({}));
    let mut bot =
        Running::start(&mut proxy.command(&chain, BOB, "play ALICE --player house:hard --yes"));
    bot.hear("X to move");
    // It reads the chain's time once after it speaks.
    eventually(|| proxy.counts()["eth_getBlockByNumber"] == 1);
    let began = Instant::now();
    let mut requests = 0;
    eventually(|| {
        requests += proxy.counts()["requests"].as_u64().unwrap_or(0);
        requests >= 5
    });
    // A slow machine can only lengthen this.
    assert!(began.elapsed() >= Duration::from_secs(4 * (requests - 1)), "{requests}");
}

#[test]
fn a_replacement_is_accepted_whatever_became_of_the_tip() {
    for (before, after) in [("0x0", "0x0"), ("0x77359400", "0x3b9aca00"), ("0x3b9aca00", "0x0")] {
        let chain = Chain::start();
        chain.rpc("evm_setAutomine", json!([false]));
        let proxy = Proxy::start(&chain, json!({"gethReplacement": true, "tip": before}));
        let create = |words: &str| {
            let words = format!("create --yes --wait 0s {words}");
            fails(&mut proxy.command(&chain, ALICE, &words), 1, "is not confirmed yet");
        };
        create("");
        proxy.set(json!({"tip": after}));
        create("--mark O --replace");
        chain.rpc("evm_mine", json!([]));
        assert_eq!(chain.status("ALICE")["game"]["marks"][0], "O", "{before} {after}");
        assert_eq!((chain.sent(ALICE), chain.gain(ALICE)), (1, -ETHER));
    }
}

#[test]
fn a_payment_that_another_displaced_is_no_success() {
    let chain = Chain::start();
    chain.rpc("evm_setAutomine", json!([false]));
    let proxy = Proxy::start(&chain, json!({}));
    let create = Running::start(&mut proxy.command(&chain, ALICE, "create --yes"));
    eventually(|| chain.sent(ALICE) == 1);
    // As a wallet cancels: nothing, to oneself, with the same nonce and a higher price.
    let (alice, price) = (ALICE.address(), "0x174876e800");
    chain.rpc("anvil_impersonateAccount", json!([alice]));
    let nothing = json!({"from": alice, "to": alice, "nonce": "0x0", "gasPrice": price});
    chain.rpc("eth_sendTransaction", json!([nothing]));
    chain.rpc("evm_mine", json!([]));
    let output = create.finish();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).contains("took the place of"), "{}", text(&output.stderr));
    assert_eq!(chain.gain(ALICE), 0);
}

#[test]
fn older_netherminds_reverts_are_explained() {
    let chain = Chain::start();
    chain.game(&[]);
    let proxy = Proxy::start(&chain, json!({"nethermind": true}));
    fails(&mut proxy.command(&chain, BOB, "play ALICE 4 --yes"), 1, "the contract refuses");
}

#[test]
fn other_code_at_the_address_is_warned_of_before_paying() {
    let chain = Chain::start();
    let warning = "WARNING: the code at this address is not Parlor's contract";
    assert!(!fails(&mut chain.command(ALICE, "create"), 1, "nothing was sent").contains(warning));
    assert_eq!(chain.status("")["our_code"], true);

    let ours = chain.rpc("eth_getCode", json!([chain.contract, "latest"]));
    let ours = ours.as_str().unwrap();
    // One more instruction; and a stake that differs in just one of its places.
    let stake = format!("{ETHER:064x}");
    let (start, end) = ours.rsplit_once(&stake).unwrap();
    for code in [format!("{ours}00"), format!("{start}{:064x}{end}", ETHER + 1)] {
        chain.rpc("anvil_setCode", json!([chain.contract, code]));
        assert_eq!(chain.status("")["our_code"], false);
    }
    chain.rpc("anvil_setCode", json!([chain.contract, format!("{ours}00")]));
    let said = fails(&mut chain.command(ALICE, "create"), 1, "nothing was sent");
    assert!(said.starts_with(warning), "{said}");
}
