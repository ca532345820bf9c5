//! Throw-away databases.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use sqlx::{AnyConnection, Connection};
use tempfile::TempDir;

use super::{parlor, pause, signal};

pub(crate) struct Database {
    pub(crate) location: String,
    pub(crate) folder: TempDir,
    port: Option<u16>,
}

/// A port that no other test has, and that the system never hands to an outgoing connection
/// while its server is down for a restart.
pub(crate) fn free_port() -> u16 {
    let ports = std::iter::repeat_with(|| rand::random_range(10_000..32_000));
    ports
        .into_iter()
        .find(|&port| std::net::TcpListener::bind(("127.0.0.1", port)).is_ok())
        .unwrap()
}

/// Debian keeps PostgreSQL's programs off the PATH.
fn program(name: &str) -> PathBuf {
    let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let paths = versions.map(|version| version.path().join("bin").join(name));
    paths.filter(|path| path.exists()).max().unwrap_or_else(|| name.into())
}

impl Database {
    pub(crate) fn sqlite() -> Database {
        let folder = TempDir::new().unwrap();
        Database {
            location: folder.path().join("a game?#%20.db").display().to_string(),
            folder,
            port: None,
        }
    }

    pub(crate) fn postgres() -> Database {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        let database = Database {
            location: format!("postgres://parlor@127.0.0.1:{port}/postgres"),
            folder,
            port: Some(port),
        };
        database.hand_over(".");
        database.fill_from_template();
        database.start();
        database
    }

    /// A copy takes a tenth of the time that `initdb` does.
    fn fill_from_template(&self) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let version = Command::new(program("initdb"))
            .arg("--version")
            .output()
            .expect("PostgreSQL is installed");
        let version =
            String::from_utf8(version.stdout).unwrap().replace(|c: char| !c.is_ascii_digit(), "");
        let template = folder.join(format!("postgres-{version}"));
        let data = self.folder.path().join("data");
        let copy = |from: &Path, to: &Path| {
            assert!(Command::new("cp").arg("-Rp").args([from, to]).status().unwrap().success())
        };
        if template.exists() {
            return copy(&template, &data);
        }
        let flags =
            ["--no-sync", "--auth=trust", "--username=parlor", "--encoding=UTF8", "--locale=C"];
        assert!(self.tool("initdb", &flags));
        let scratch = TempDir::new_in(folder).unwrap();
        copy(&data, &scratch.path().join("data"));
        // It fails if another test was first.
        let _ = std::fs::rename(scratch.path().join("data"), template);
    }

    /// Runs `parlor admin`, and returns what it printed, or its error.
    pub(crate) fn operate(&self, arguments: &[&str]) -> Result<String, String> {
        let output =
            parlor(&["admin"]).args(arguments).args(["--db", &self.location]).output().unwrap();
        match output.status.success() {
            true => Ok(String::from_utf8(output.stdout).unwrap()),
            false => Err(String::from_utf8(output.stderr).unwrap()),
        }
    }

    pub(crate) fn is_sqlite(&self) -> bool {
        self.port.is_none()
    }

    pub(crate) fn start(&self) {
        let options =
            format!("-p {} -h 127.0.0.1 -k '' -c shared_buffers=16MB", self.port.unwrap());
        assert!(self.tool("pg_ctl", &["start", "--wait", "--log=log", "-o", &options]));
    }

    /// As a power cut would, but for what the system has cached.
    pub(crate) fn crash(&self) {
        assert!(self.tool("pg_ctl", &["stop", "--wait", "--mode=immediate"]));
    }

    /// Stops all of PostgreSQL's processes for a while.
    pub(crate) async fn freeze(&self, ms: u64) {
        let file = std::fs::read_to_string(self.folder.path().join("data/postmaster.pid")).unwrap();
        let parent = file.lines().next().unwrap();
        assert!(signal("STOP", parent));
        let children =
            Command::new("pgrep").args(["-d", " ", "-P", parent]).output().unwrap().stdout;
        let children = String::from_utf8(children).unwrap();
        assert!(!children.trim().is_empty());
        signal("STOP", children.trim());
        pause(ms).await;
        signal("CONT", &format!("{parent} {}", children.trim()));
    }

    /// PostgreSQL refuses to run as root, so then it runs as nobody.
    fn stand_in(&self) -> Option<u32> {
        #[cfg(unix)]
        if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
            return Some(65534);
        }
        None
    }

    pub(crate) fn hand_over(&self, name: &str) {
        #[cfg(unix)]
        std::os::unix::fs::chown(self.folder.path().join(name), self.stand_in(), None).unwrap();
    }

    pub(crate) fn without_privileges<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        #[cfg(unix)]
        if let Some(user) = self.stand_in() {
            std::os::unix::process::CommandExt::uid(command, user);
        }
        command
    }

    fn tool(&self, name: &str, arguments: &[&str]) -> bool {
        let mut command = Command::new(program(name));
        self.without_privileges(&mut command)
            .args(arguments)
            .args(["-D", "data"])
            .current_dir(self.folder.path())
            .stdout(Stdio::null());
        command.status().expect("PostgreSQL is installed").success()
    }

    pub(crate) async fn open(&self) -> AnyConnection {
        sqlx::any::install_default_drivers();
        let file = || {
            format!(
                "sqlite:{}",
                self.location.bytes().map(|byte| format!("%{byte:02x}")).collect::<String>()
            )
        };
        AnyConnection::connect(&self.port.map_or_else(file, |_| self.location.clone()))
            .await
            .unwrap()
    }

    pub(crate) async fn execute(&self, statement: &'static str) {
        let mut connection = self.open().await;
        sqlx::raw_sql(statement).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    }

    /// No move can be stored until this connection is dropped.
    pub(crate) async fn lock_events(&self) -> AnyConnection {
        let mut connection = self.open().await;
        let lock = match self.is_sqlite() {
            true => "BEGIN IMMEDIATE",
            false => "BEGIN; LOCK TABLE events IN EXCLUSIVE MODE",
        };
        sqlx::raw_sql(lock).execute(&mut connection).await.unwrap();
        connection
    }

    pub(crate) async fn texts(&self, query: &'static str) -> Vec<String> {
        sqlx::query_scalar(query).fetch_all(&mut self.open().await).await.unwrap()
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if self.port.is_some() {
            self.tool("pg_ctl", &["stop", "--wait", "--mode=immediate"]);
            // The server outlives a deadlock, but it stalls for a second, so none may pass unseen.
            let log = std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
            assert!(std::thread::panicking() || !log.contains("deadlock detected"), "{log}");
        }
    }
}
