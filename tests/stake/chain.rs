//! An anvil with the contract on it, and the binary pointed at both.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use parlor_stake::Key;
use serde_json::{Value, json};

pub(crate) const ETHER: i128 = 1_000_000_000_000_000_000;
pub(crate) const DAY: u64 = 86_400;

/// An account whose key is one byte, repeated.
#[derive(Clone, Copy)]
pub(crate) struct Account(pub(crate) u8);
pub(crate) const OWNER: Account = Account(0x33);
/// The keystore files beside this one hold this key.
pub(crate) const ALICE: Account = Account(0x11);
pub(crate) const BOB: Account = Account(0x22);

impl Account {
    pub(crate) fn key(self) -> String {
        format!("{:02x}", self.0).repeat(32)
    }

    pub(crate) fn address(self) -> String {
        Key::from_hex(&self.key()).unwrap().address().to_string()
    }
}

/// A child process that ends with the test.
pub(crate) struct Running(pub(crate) Option<Child>);

impl Running {
    pub(crate) fn start(command: &mut Command) -> Running {
        Running(Some(command.stdout(Stdio::piped()).spawn().unwrap()))
    }

    /// Its output up to the first line that starts with `prefix`, and the rest of that line.
    pub(crate) fn read_until(&mut self, prefix: &str) -> (String, String) {
        let stdout = self.0.as_mut().unwrap().stdout.take().unwrap();
        let mut lines = BufReader::new(stdout).lines().map_while(Result::ok);
        let mut before = String::new();
        loop {
            let line = lines.next().unwrap_or_else(|| panic!("no {prefix:?} in {before:?}"));
            if let Some(rest) = line.strip_prefix(prefix) {
                std::thread::spawn(move || lines.for_each(drop));
                return (before, rest.to_owned());
            }
            before += &format!("{line}\n");
        }
    }

    /// Reads its standard error up to a line that holds `words`.
    pub(crate) fn hear(&mut self, words: &str) {
        let stderr = self.0.as_mut().unwrap().stderr.as_mut().unwrap();
        let mut said = Vec::new();
        while !text(&said).contains(words) {
            let mut byte = [0];
            assert_eq!(stderr.read(&mut byte).unwrap(), 1, "no {words:?} in {:?}", text(&said));
            said.extend(byte);
        }
    }

    pub(crate) fn finish(mut self) -> Output {
        eventually(|| self.0.as_mut().unwrap().try_wait().unwrap().is_some());
        self.0.take().unwrap().wait_with_output().unwrap()
    }

    /// Sends SIGTERM, which npm's launcher passes on to anvil; SIGKILL it could not.
    fn stop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status();
            let _ = child.wait();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
    }
}

pub(crate) fn anvil() -> PathBuf {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("contracts/node_modules/.bin/anvil");
    assert!(path.exists(), "these tests need anvil: run `npm ci` in contracts/");
    path
}

/// The binary, with none of the developer's own settings.
pub(crate) fn parlor() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command.stdin(Stdio::null());
    command
}

/// Gets `url`, or posts `body` to it.
pub(crate) fn http(url: &str, body: Option<&Value>) -> (u16, Value) {
    static RUNTIME: LazyLock<tokio::runtime::Runtime> = LazyLock::new(|| {
        #[allow(deprecated, reason = "the other provider needs a second C library")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        tokio::runtime::Runtime::new().unwrap()
    });
    static CLIENT: LazyLock<reqwest::Client> = LazyLock::new(|| {
        reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).build().unwrap()
    });
    RUNTIME.block_on(async {
        let request = body.map_or(CLIENT.get(url), |body| CLIENT.post(url).json(body));
        let response = request.send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap())
    })
}

pub(crate) fn eventually(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < Duration::from_secs(300), "it never happened");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub(crate) fn number(value: &Value) -> i128 {
    i128::from_str_radix(value.as_str().unwrap().trim_start_matches("0x"), 16).unwrap()
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub(crate) fn json_of(output: &Output) -> Value {
    assert!(output.status.success(), "{}", text(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Asserts the exit status and the words, and gives all of standard error.
#[track_caller]
pub(crate) fn fails(command: &mut Command, status: i32, words: &str) -> String {
    let output = command.output().unwrap();
    let said = text(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{said}");
    assert!(said.contains(words), "no {words:?} in {said:?}");
    assert_eq!(text(&output.stdout), "");
    said
}

pub(crate) fn answering(command: &mut Command, answer: &str) -> Output {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(answer.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

pub(crate) struct Chain {
    _anvil: Running,
    pub(crate) url: String,
    pub(crate) contract: String,
    /// Stands for the user's home folder, where searches are kept.
    pub(crate) home: tempfile::TempDir,
}

impl Chain {
    pub(crate) fn start() -> Chain {
        Chain::start_with(&[], "deploy")
    }

    /// Bots look often on this clock, and it is still far longer than a test.
    pub(crate) fn brisk() -> Chain {
        Chain::start_with(&[], "deploy --move-timeout 2m")
    }

    /// Each account starts with 100 ether.
    pub(crate) fn start_with(anvil_options: &[&str], deploy: &str) -> Chain {
        let mut anvil =
            Running::start(Command::new(anvil()).args(["--port", "0"]).args(anvil_options));
        let url = format!("http://{}", anvil.read_until("Listening on ").1);
        let home = tempfile::tempdir().unwrap();
        let mut chain = Chain { _anvil: anvil, url, contract: String::new(), home };
        for account in [OWNER, ALICE, BOB] {
            chain.fund(account, 100 * ETHER);
        }
        chain.contract = chain.run(OWNER, deploy)["contract"].as_str().unwrap().into();
        chain
    }

    pub(crate) fn rpc(&self, method: &str, params: Value) -> Value {
        self.batch(method, [params]).remove(0)
    }

    pub(crate) fn batch(&self, method: &str, all: impl IntoIterator<Item = Value>) -> Vec<Value> {
        let call =
            |(id, params)| json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        let (_, answers) = http(&self.url, Some(&all.into_iter().enumerate().map(call).collect()));
        let mut answers: Vec<Value> = serde_json::from_value(answers).unwrap();
        answers.sort_by_key(|answer| answer["id"].as_u64());
        let result =
            |answer: &Value| answer.get("result").unwrap_or_else(|| panic!("{answer}")).clone();
        answers.iter().map(result).collect()
    }

    pub(crate) fn fund(&self, account: Account, wei: i128) {
        self.rpc("anvil_setBalance", json!([account.address(), format!("{wei:#x}")]));
    }

    pub(crate) fn balance(&self, address: &str) -> i128 {
        number(&self.rpc("eth_getBalance", json!([address, "latest"])))
    }

    /// What the account has won or lost, with the gas of all its transactions left out.
    pub(crate) fn gain(&self, account: Account) -> i128 {
        let address = account.address();
        let mut blocks = Vec::new();
        // A block that is being mined or replaced is counted before it can be read.
        eventually(|| {
            let height = number(&self.rpc("eth_blockNumber", json!([])));
            let numbers = (1..=height).map(|n| json!([format!("{n:#x}")]));
            blocks = self.batch("eth_getBlockReceipts", numbers);
            blocks.iter().all(Value::is_array)
        });
        let receipts = blocks.iter().flat_map(|block| block.as_array().unwrap());
        let own = receipts.filter(|receipt| receipt["from"] == address.to_lowercase());
        let gas: i128 =
            own.map(|it| number(&it["gasUsed"]) * number(&it["effectiveGasPrice"])).sum();
        self.balance(&address) + gas - 100 * ETHER
    }

    /// How many transactions the account has sent, the unconfirmed included.
    pub(crate) fn sent(&self, account: Account) -> i128 {
        number(&self.rpc("eth_getTransactionCount", json!([account.address(), "pending"])))
    }

    pub(crate) fn skip(&self, seconds: u64) {
        self.rpc("evm_increaseTime", json!([seconds]));
    }

    /// `parlor stake WORDS`, where `ALICE` and `BOB` stand for their addresses.
    pub(crate) fn command(&self, account: Account, words: &str) -> Command {
        let words = words.replace("ALICE", &ALICE.address()).replace("BOB", &BOB.address());
        let mut command = parlor();
        command.arg("stake").args(words.split_whitespace());
        command.env("PARLOR_RPC", &self.url).env("PARLOR_CONTRACT", &self.contract);
        command.env("PARLOR_PRIVATE_KEY", account.key()).env("HOME", self.home.path());
        command
    }

    pub(crate) fn run(&self, account: Account, words: &str) -> Value {
        json_of(&self.command(account, words).args(["--yes", "--json"]).output().unwrap())
    }

    pub(crate) fn status(&self, words: &str) -> Value {
        let mut command = self.command(OWNER, &format!("status --json {words}"));
        json_of(&command.env_remove("PARLOR_PRIVATE_KEY").output().unwrap())
    }

    /// Asserts that the command fails in these words, and sends nothing.
    #[track_caller]
    pub(crate) fn refuses(&self, account: Account, words: &str, reason: &str) {
        let before = self.sent(account);
        fails(self.command(account, words).arg("--yes"), 1, reason);
        assert_eq!(self.sent(account), before);
    }

    /// Alice creates, Bob joins, and they play `cells`. Gives the game as it then stands.
    pub(crate) fn game(&self, cells: &[u8]) -> Value {
        self.run(ALICE, "create");
        let mut last = self.run(BOB, "join ALICE");
        for (cell, account) in cells.iter().zip([ALICE, BOB].into_iter().cycle()) {
            last = self.run(account, &format!("play ALICE {cell}"));
        }
        last["game"].take()
    }
}
