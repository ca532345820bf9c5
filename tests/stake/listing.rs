//! The search for live games, behind a node that limits it.

use serde_json::{Value, json};

use crate::chain::{ALICE, BOB, Chain, ETHER, OWNER, json_of};
use crate::proxy::Proxy;

/// The number of live games, and the number of searches that finding them took.
fn list(chain: &Chain, proxy: &Proxy) -> (usize, u64) {
    proxy.counts();
    let status = json_of(&proxy.command(chain, OWNER, "status").output().unwrap());
    let searches = proxy.counts()["eth_getLogs"].as_u64().unwrap_or(0);
    (status["games"].as_array().unwrap().len(), searches)
}

fn age(chain: &Chain, blocks: u64) {
    chain.rpc("anvil_mine", json!([blocks]));
}

#[test]
fn a_search_goes_back_no_further_than_the_oldest_live_game() {
    for limit in [json!({"span": 5, "plain413": true}), json!({"span": 1})] {
        let chain = Chain::start();
        chain.game(&[0, 3, 1, 4, 2]);
        age(&chain, 1000);
        let proxy = Proxy::start(&chain, limit);
        assert_eq!(list(&chain, &proxy), (0, 0));
        chain.run(BOB, "create");
        age(&chain, 3);
        let (games, searches) = list(&chain, &proxy);
        assert!(games == 1 && searches < 20, "{games} {searches}");
    }
}

#[test]
fn a_throttle_does_not_narrow_a_search_and_its_findings_are_kept() {
    let chain = Chain::start();
    chain.run(ALICE, "create");
    age(&chain, 1500);
    let throttled = json!({"span": 10, "throttleNext": 8, "throttleMethod": "eth_getLogs"});
    let proxy = Proxy::start(&chain, throttled);
    // 151 pages, 8 throttles and some refusals; at half the span there would be 300 pages.
    let (games, searches) = list(&chain, &proxy);
    assert!(games == 1 && searches < 200, "{games} {searches}");
    assert_eq!(list(&chain, &proxy), (1, 0));
}

#[test]
fn a_long_search_needs_no_archive() {
    let chain = Chain::start();
    chain.run(ALICE, "create");
    age(&chain, 700);
    let proxy = Proxy::start(&chain, json!({"span": 5, "pruned": true}));
    assert_eq!(list(&chain, &proxy).0, 1);
}

#[test]
fn ether_that_nobody_is_owed_does_not_send_a_search_past_the_deployment() {
    let mut chain = Chain::start();
    age(&chain, 2000);
    chain.contract = chain.run(OWNER, "deploy")["contract"].as_str().unwrap().into();
    chain.rpc("anvil_setBalance", json!([chain.contract, format!("{:#x}", 5 * ETHER)]));
    chain.run(ALICE, "create");
    let proxy = Proxy::start(&chain, json!({"span": 5}));
    let (games, searches) = list(&chain, &proxy);
    assert!(games == 1 && searches < 80, "{games} {searches}");
}

#[test]
fn games_are_found_where_the_contract_sees_another_chains_block_numbers() {
    let chain = Chain::start();
    let code = chain.rpc("eth_getCode", json!([chain.contract, "latest"]));
    let template = include_str!("../../crates/stake/compiled/runtime.txt");
    let before = template.split("<firstBlock>").next().unwrap();
    let placeholders = before.split('<').skip(1).map(|rest| 62 - rest.find('>').unwrap());
    let at = before.len() + placeholders.sum::<usize>();
    let mut code = code.as_str().unwrap().to_owned();
    code.replace_range(at..at + 64, &format!("{:064x}", 21_000_000));
    chain.rpc("anvil_setCode", json!([chain.contract, code]));
    chain.run(ALICE, "create");
    let status: Value = chain.status("");
    assert_eq!([&status["our_code"], &status["games"][0]["state"]], [&json!(true), &json!("open")]);
}
