//! Real `parlor` processes.

use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

use tempfile::NamedTempFile;

use super::database::free_port;
use super::{Database, User, eventually, json, pause, signal};

pub(crate) fn parlor(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.args(arguments);
    command
}

/// The PLAYER for a script in `bots/`.
pub(crate) fn bot(script: &str) -> String {
    format!("python3 '{}/tests/server/bots/'{script}", env!("CARGO_MANIFEST_DIR"))
}

/// A child that is killed when dropped, and all that it has written.
pub(crate) struct Process {
    pub(crate) child: Child,
    output: NamedTempFile,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Process {
        let output = NamedTempFile::new().unwrap();
        let log = || std::fs::File::options().append(true).open(output.path()).unwrap();
        Process {
            child: command.stdin(Stdio::piped()).stdout(log()).stderr(log()).spawn().unwrap(),
            output,
        }
    }

    pub(crate) fn output(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.output.path()).unwrap()).into_owned()
    }

    pub(crate) async fn says(&self, words: &str) {
        eventually(&format!("the words {words:?}"), async || {
            self.output().contains(words).then_some(())
        })
        .await;
    }

    pub(crate) async fn exit(&mut self) -> ExitStatus {
        eventually("a process to exit", async || self.child.try_wait().unwrap()).await
    }

    pub(crate) fn signal(&self, name: &str) {
        assert!(signal(name, &self.child.id().to_string()));
    }

    pub(crate) fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("a process wrote:\n{}", self.output());
        }
    }
}

pub(crate) struct Node {
    pub(crate) url: String,
    pub(crate) process: Process,
    command: Command,
    state: tempfile::TempDir,
}

impl Node {
    pub(crate) async fn start(database: &Database) -> Node {
        Node::with_flags(database, &["--no-rate-limit"]).await
    }

    pub(crate) async fn with_flags(database: &Database, flags: &[&str]) -> Node {
        Node::by(parlor(&[]), &database.location, flags).await
    }

    /// `command` runs `parlor` with whatever arguments are added to it.
    pub(crate) async fn by(mut command: Command, database: &str, flags: &[&str]) -> Node {
        let address = format!("127.0.0.1:{}", free_port());
        command.args(["serve", "--listen", &address, "--db", database]).args(flags);
        let process = Process::start(&mut command);
        let mut node = Node {
            url: format!("http://{address}"),
            process,
            command,
            state: tempfile::tempdir().unwrap(),
        };
        node.wait_until_ready().await;
        node
    }

    async fn wait_until_ready(&mut self) {
        let process = &mut self.process;
        eventually("the server", async || {
            assert_eq!(process.child.try_wait().unwrap(), None, "{}", process.output());
            process.output().contains("Parlor is at").then_some(())
        })
        .await;
    }

    /// Kills it as `kill -9` does, if it still runs, and starts it again on the same port.
    pub(crate) async fn restart(&mut self) {
        self.process.kill();
        self.process = Process::start(&mut self.command);
        self.wait_until_ready().await;
    }

    pub(crate) async fn freeze(&self, ms: u64) {
        self.process.signal("STOP");
        pause(ms).await;
        self.process.signal("CONT");
    }

    pub(crate) async fn health_becomes(&self, status: u16) {
        eventually(&format!("/healthz to say {status}"), async || {
            (User::answer(self.visitor().request("GET", "/healthz")).await.0 == status)
                .then_some(())
        })
        .await;
    }

    pub(crate) fn visitor(&self) -> User {
        User::new(&self.url)
    }

    pub(crate) async fn guest(&self, name: &str) -> User {
        self.visitor().becoming("/guests", json!({"name": name})).await
    }

    pub(crate) async fn guest_bot(&self, name: &str) -> User {
        self.visitor().becoming("/guests", json!({"name": name, "kind": "bot"})).await
    }

    pub(crate) async fn account(&self, name: &str) -> User {
        self.visitor().becoming("/accounts", json!({"name": name, "email": format!("{name}@example.org"), "password": "long enough"})).await
    }

    /// An account that the operator has given a role.
    pub(crate) async fn staff(&self, database: &Database, name: &str, role: &str) -> User {
        let account = self.account(name).await;
        database.operate(&["grant", &format!("{name}@example.org"), "--role", role]).unwrap();
        account
    }

    pub(crate) fn state(&self) -> &Path {
        self.state.path()
    }

    /// Runs a client command against this node.
    pub(crate) fn client(&self, arguments: &[&str]) -> Process {
        Process::start(
            parlor(arguments).args(["--server", &self.url]).env("PARLOR_STATE_DIR", self.state()),
        )
    }

    pub(crate) async fn metric(&self, name: &str) -> u64 {
        let page =
            self.visitor().request("GET", "/metrics").send().await.unwrap().text().await.unwrap();
        page.lines()
            .find_map(|line| line.strip_prefix(&format!("parlor_{name} ")))
            .unwrap()
            .parse()
            .unwrap()
    }
}
