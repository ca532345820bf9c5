//! Bots' games under a seeded mix of every fault. `PARLOR_STAKE_GAMES` and `PARLOR_STAKE_SEED` vary it.

use serde_json::{Value, json};

use crate::chain::{Account, Chain, ETHER, OWNER, Running, eventually, json_of, number, text};
use crate::proxy::Proxy;

const TABLES: u8 = 3;
const FEE: i128 = ETHER / 10;
/// One more than the deepest reorganisation of the proxy.
const CONFIRMATIONS: i128 = 3;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

/// Plays one game, and gives it as both bots reported it.
fn play(chain: &Chain, proxy: &Proxy, creator: Account, joiner: Account) -> Value {
    let bot = |account: Account, words: &str, player: &str| {
        let words = format!("{words} --yes --player {player} --confirmations {CONFIRMATIONS}");
        Running::start(&mut proxy.command(chain, account, &words))
    };
    let first = bot(creator, "create", "house:easy");
    let address = creator.address();
    let second = loop {
        eventually(|| chain.status(&address)["game"]["state"] == "open");
        let output = bot(joiner, &format!("join {address}"), "house:random").finish();
        // The game may leave the chain just as it is joined. A person would try again.
        let said = text(&output.stderr);
        let did_not_join = ["the contract refuses", "only its gas was spent"];
        let is_unseated = !said.contains("to move") || said.contains("your stake was not paid");
        if !(is_unseated && did_not_join.iter().any(|words| said.contains(words))) {
            break json_of(&output);
        }
    };
    assert_eq!(json_of(&first.finish()), second);
    second["game"].clone()
}

/// What the creator gains from these cells, by an oracle that shares nothing with the product.
fn creators_gain(cells: &[u64]) -> i128 {
    let magic_square = [2, 7, 6, 9, 5, 1, 4, 3, 8];
    let has_line = |seat: usize| {
        let own: Vec<_> =
            cells.iter().skip(seat).step_by(2).map(|&cell| magic_square[cell as usize]).collect();
        let mut pairs = own.iter().flat_map(|a| own.iter().map(move |b| (a, b)));
        pairs.any(|(a, b)| a < b && own.iter().any(|c| b < c && a + b + c == 15))
    };
    match (has_line(0), has_line(1)) {
        (true, false) => ETHER - 2 * FEE,
        (false, true) => -ETHER,
        _ => {
            assert_eq!(cells.len(), 9);
            -FEE
        }
    }
}

#[test]
fn every_game_ends_by_the_rules_and_pays_to_the_wei() {
    let games = setting("PARLOR_STAKE_GAMES", u64::from(TABLES));
    let mining = ["--block-time", "1", "--mixed-mining"];
    let chain = Chain::start_with(&mining, "deploy --move-timeout 2m");
    let faults = json!({
        "span": 5,
        "throttleRate": 0.005,
        "loseRequestRate": 0.02,
        "loseAnswerRate": 0.03,
        "errorRate": 0.02,
        "reorganiseRate": 0.25,
    });
    let pairs = (0..TABLES).map(|table| [Account(0x40 + table), Account(0x50 + table)]);
    pairs.clone().flatten().for_each(|account| chain.fund(account, 100 * ETHER));
    // Funds are not in any block, so a reorganisation must not reach back to them.
    chain.rpc("anvil_mine", json!([5]));
    let proxy = Proxy::seeded(&chain, setting("PARLOR_STAKE_SEED", 1), faults);

    let table = |index: usize, mut players: [Account; 2]| {
        let mut gains = [0, 0];
        for _ in (index as u64..games).step_by(TABLES.into()) {
            let game = play(&chain, &proxy, players[0], players[1]);
            assert_eq!(game["result"]["reason"], "rules", "{game}");
            let gain =
                creators_gain(&serde_json::from_value::<Vec<_>>(game["cells"].clone()).unwrap());
            gains = [gains[1] - gain - 2 * FEE, gains[0] + gain];
            players.reverse();
        }
        (players, gains)
    };
    let results: Vec<_> = std::thread::scope(|scope| {
        let tables: Vec<_> = pairs
            .enumerate()
            .map(|(index, pair)| scope.spawn(move || table(index, pair)))
            .collect();
        tables.into_iter().map(|table| table.join().unwrap()).collect()
    });

    chain.rpc("evm_setIntervalMining", json!([0]));
    for (players, gains) in results {
        assert_eq!(players.map(|player| chain.gain(player)), gains);
    }
    assert_eq!(chain.balance(&chain.contract), i128::from(games) * 2 * FEE);
    assert_eq!(chain.gain(OWNER), 0);
    let counts = proxy.counts();
    println!(
        "{games} games in {} blocks: {counts}",
        number(&chain.rpc("eth_blockNumber", json!([])))
    );
    for fault in ["lost", "errors", "reorganised", "tooWide"] {
        assert!(counts[fault].as_u64() > Some(0), "{counts}");
    }
}
