//! Nodes that are absent, wrong, slow or unreliable.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::chain::{
    ALICE, BOB, Chain, ETHER, OWNER, Running, eventually, fails, http, json_of, number,
};

/// A node on loopback that answers as `answer` does, and hangs up where that gives `None`.
fn node(mut answer: impl FnMut(&Value) -> Option<Value> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let mut serve = move |stream: std::net::TcpStream| {
        let mut reader = BufReader::new(stream);
        let head: Vec<_> = reader
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: "))?;
        let mut body = vec![0; length.parse().ok()?];
        reader.read_exact(&mut body).ok()?;
        let answer = answer(&serde_json::from_slice(&body).ok()?)?;
        write!(reader.get_mut(), "HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{answer}").ok()
    };
    std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| _ = serve(stream)));
    url
}

fn pass_on(url: &str, request: &Value) -> Value {
    http(url, Some(request)).1
}

#[test]
fn a_wrong_node_chain_or_contract_is_named() {
    let chain = Chain::start();
    let create = || chain.command(ALICE, "create --yes");
    let dead = format!("{}/v3/api-secret", node(|_| None));
    assert!(
        !fails(create().env("PARLOR_RPC", dead), 1, "cannot reach the node at http://127.0.0.1:")
            .contains("api-secret")
    );
    fails(create().env("PARLOR_RPC", "nonsense"), 1, "no http:// or https:// URL");
    for answer in
        [json!([]), json!({"result": 7}), json!({"result": format!("0x{}", "f".repeat(80))})]
    {
        let url = node(move |_| Some(answer.clone()));
        fails(create().env("PARLOR_RPC", url), 1, "is this an Ethereum JSON-RPC node?");
    }
    fails(create().args(["--chain", "1"]), 1, "the node is on chain 31337, not 1");
    fails(create().env("PARLOR_CONTRACT", BOB.address()), 1, "no staked tic-tac-toe contract");
    assert_eq!(chain.sent(ALICE), 0);
}

#[test]
fn too_little_ether_is_named() {
    let chain = Chain::start();
    chain.fund(ALICE, ETHER / 2);
    chain.refuses(ALICE, "create", "has 0.5, and this needs 1 plus gas");
    // Enough to create the game, but not to play it.
    chain.fund(ALICE, ETHER + ETHER / 4000);
    chain.refuses(ALICE, "create", "needs 1 plus gas of up to 0.000");
}

#[test]
fn an_unconfirmed_payment_is_never_made_twice() {
    let chain = Chain::start();
    chain.run(BOB, "create");
    chain.rpc("evm_setAutomine", json!([false]));
    fails(&mut chain.command(ALICE, "create --yes --wait 0s"), 1, "is not confirmed yet");
    chain.refuses(ALICE, "create", "still unconfirmed, so nothing was sent");
    chain.refuses(ALICE, "join BOB", "add --replace");
    fails(
        &mut chain.command(ALICE, "create --mark O --yes --wait 0s --replace"),
        1,
        "is not confirmed yet",
    );
    chain.rpc("evm_mine", json!([]));
    assert_eq!((chain.sent(ALICE), chain.gain(ALICE)), (1, -ETHER));
    assert_eq!(chain.status("ALICE")["game"]["marks"][0], "O");
}

#[test]
fn a_lost_request_or_answer_still_pays_once() {
    let chain = Chain::start();
    for (account, does_arrive) in [(ALICE, true), (BOB, false)] {
        let (url, mut is_first) = (chain.url.clone(), true);
        let flaky = node(move |request| {
            if request["method"] == "eth_sendRawTransaction" && std::mem::take(&mut is_first) {
                does_arrive.then(|| pass_on(&url, request));
                return None;
            }
            Some(pass_on(&url, request))
        });
        let output =
            chain.command(account, "create --yes --json").env("PARLOR_RPC", flaky).output();
        assert_eq!(json_of(&output.unwrap())["game"]["state"], "open");
        assert_eq!((chain.sent(account), chain.gain(account)), (1, -ETHER));
    }
}

#[test]
fn the_loser_of_a_race_to_join_keeps_the_stake() {
    let chain = Chain::start();
    chain.run(ALICE, "create");
    let (url, mut rival) = (chain.url.clone(), chain.command(OWNER, "join ALICE --yes"));
    let overtaken = node(move |request| {
        if request["method"] == "eth_sendRawTransaction" {
            rival.output().unwrap();
        }
        Some(pass_on(&url, request))
    });
    fails(
        chain.command(BOB, "join ALICE --yes").env("PARLOR_RPC", overtaken),
        1,
        "only its gas was spent",
    );
    assert_eq!((chain.sent(BOB), chain.gain(BOB)), (1, 0));
}

#[test]
fn games_are_listed_by_a_node_that_limits_searches() {
    let chain = Chain::start();
    for account in [ALICE, BOB] {
        chain.rpc("anvil_mine", json!([20]));
        chain.run(account, "create");
    }
    let url = chain.url.clone();
    let limited = node(move |request| {
        let range = &request["params"][0];
        if request["method"] == "eth_getLogs"
            && number(&range["toBlock"]) - number(&range["fromBlock"]) > 7
        {
            return Some(json!({"error": {"code": -32005, "message": "too many blocks"}}));
        }
        Some(pass_on(&url, request))
    });
    let output = chain.command(ALICE, "status --json").env("PARLOR_RPC", limited).output().unwrap();
    assert_eq!(json_of(&output)["games"].as_array().unwrap().len(), 2);
}

#[test]
fn a_bot_outlasts_an_outage() {
    let chain = Chain::start();
    chain.game(&[0, 3, 1, 4]);
    let (url, looks) = (chain.url.clone(), Arc::new(AtomicUsize::new(0)));
    let counted = looks.clone();
    let flaky = node(move |request| {
        // The first look is the command's own check; the next three are the bot's.
        let is_down = request["method"] == "eth_blockNumber"
            && (1..4).contains(&counted.fetch_add(1, Ordering::SeqCst));
        (!is_down).then(|| pass_on(&url, request))
    });
    let mut command = chain.command(ALICE, "play ALICE --player house:hard --yes --json");
    let bot = Running::start(command.env("PARLOR_RPC", flaky).stderr(Stdio::piped()));
    eventually(|| looks.load(Ordering::SeqCst) > 4);
    assert_eq!(json_of(&bot.finish())["game"]["result"]["winner"], 0);
}
