//! The contract against `parlor_rules`, on every position in which a game can end.

use std::collections::{BTreeMap, HashSet};

use alloy_primitives::{Address, hex, keccak256};
use alloy_sol_types::{SolCall, SolValue};
use parlor_rules::{Position, Ruleset, Seat};
use parlor_stake::Game;
use serde_json::json;

use crate::chain::{Chain, ETHER, number};

alloy_sol_types::sol! {
    function createGame(string mark);
    function joinGame(address creator);
    function play(address creator, uint8 cell);
    function getCurrentGrid(address creator);
    function getWinner(address creator);
}

fn data(call: impl SolCall) -> String {
    hex::encode_prefixed(call.abi_encode())
}

/// The data and the value of two transactions, for tests that must go round the command line.
pub(crate) fn last_move_and_new_game(creator: &str, cell: u8) -> [(String, String); 2] {
    [
        (data(playCall { creator: creator.parse().unwrap(), cell }), "0x0".into()),
        (data(createGameCall { mark: "X".into() }), format!("{ETHER:#x}")),
    ]
}

fn cells(position: &Position) -> Vec<u8> {
    position.moves().iter().map(|text| Game::cell_of(text).unwrap()).collect()
}

fn grid(position: &Position) -> String {
    let mut grid = ["-,"; 9];
    for (cell, mark) in cells(position).into_iter().zip(["X,", "O,"].into_iter().cycle()) {
        grid[usize::from(cell)] = mark;
    }
    grid.concat()
}

fn final_positions() -> BTreeMap<String, Position> {
    let (mut seen, mut finals) = (HashSet::new(), BTreeMap::new());
    let mut stack = vec![Position::new(Ruleset::TicTacToe, 2).unwrap()];
    while let Some(position) = stack.pop() {
        for text in position.legal() {
            let mut next = position.clone();
            next.play(&text).unwrap();
            if next.result().is_some() {
                finals.insert(grid(&next), next);
            } else if seen.insert(grid(&next)) {
                stack.push(next);
            }
        }
    }
    finals
}

/// All the games go at once, one block a ply. Had the contract ended one early, its grid would lack a mark.
#[test]
fn the_contract_agrees_with_the_rules_on_all_958_final_positions() {
    let options = [
        "--auto-impersonate",
        "--gas-limit",
        "1000000000",
        "--base-fee",
        "0",
        "--gas-price",
        "0",
        "--disable-min-priority-fee",
    ];
    let chain = Chain::start_with(&options, "deploy");
    let finals: Vec<_> = final_positions().into_iter().collect();
    assert_eq!(finals.len(), 958);
    let player = |game: usize, seat: usize| Address::from_word(keccak256(format!("{game} {seat}")));
    let everyone =
        || (0..finals.len()).flat_map(|game| [0, 1].map(|seat| player(game, seat).to_string()));
    chain.batch("anvil_setBalance", everyone().map(|who| json!([who, format!("{ETHER:#x}")])));
    chain.rpc("evm_setAutomine", json!([false]));

    for step in 0..11 {
        let transaction = |(game, (_, position)): (usize, &(String, Position))| {
            let creator = player(game, 0);
            let (data, value) = match step {
                0 => (data(createGameCall { mark: "X".into() }), ETHER),
                1 => (data(joinGameCall { creator }), ETHER),
                _ => (data(playCall { creator, cell: *cells(position).get(step - 2)? }), 0),
            };
            let (from, value) = (player(game, step % 2).to_string(), format!("{value:#x}"));
            Some(
                json!([{"from": from, "to": chain.contract, "data": data, "value": value, "gas": "0x30000", "gasPrice": "0x0"}]),
            )
        };
        chain.batch("eth_sendTransaction", finals.iter().enumerate().filter_map(transaction));
        chain.rpc("evm_mine", json!([]));
    }

    let view = |call: &dyn Fn(Address) -> String| -> Vec<String> {
        let calls = (0..finals.len())
            .map(|game| json!([{"to": chain.contract, "data": call(player(game, 0))}, "latest"]));
        let decode = |output: &serde_json::Value| {
            String::abi_decode(&hex::decode(output.as_str().unwrap()).unwrap()).unwrap()
        };
        chain.batch("eth_call", calls).iter().map(decode).collect()
    };
    let grids = view(&|creator| data(getCurrentGridCall { creator }));
    let winners = view(&|creator| data(getWinnerCall { creator }));
    let balances = chain.batch("eth_getBalance", everyone().map(|who| json!([who, "latest"])));
    for (game, (grid, position)) in finals.iter().enumerate() {
        let (winner, tenths) = match position.result().unwrap().winner {
            Some(Seat(0)) => ("Player 1", [18, 0]),
            Some(_) => ("Player 2", [0, 18]),
            None => ("Draw", [9, 9]),
        };
        let paid = [0, 1].map(|seat| number(&balances[2 * game + seat]));
        assert_eq!(
            (&grids[game], &*winners[game], paid),
            (grid, winner, tenths.map(|n| n * ETHER / 10))
        );
    }
}
