//! The server's own runner: a child process, which asks for jobs as any other does.

use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;
use tokio::time::sleep;

use super::Leagues;
use super::queries::{self, RunnerRow};
use crate::config::RunnerCommand;
use crate::ids;
use crate::problem::{Problem, Result};
use crate::time::{DAY, Timestamp};

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// It doubles each time that the runner ends at once, as it does where the sandbox cannot work.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_mins(1);
/// A runner has no business with these.
const SECRET_VARIABLES: [&str; 2] = ["PARLOR_DB", "PARLOR_OIDC_SECRET"];

pub(crate) struct LocalRunner {
    /// None if this server is to run no games.
    pub(crate) command: Option<RunnerCommand>,
    /// Where it reaches this very node.
    pub(crate) url: String,
}

impl Leagues {
    /// Starts it once there is a league, and again whenever it ends.
    pub(crate) async fn keep_local_runner(self: Arc<Self>, runner: LocalRunner) {
        let Some(command) = &runner.command else {
            *self.local_problem.lock() = Some("This server is set to run no games itself.".into());
            return std::future::pending().await;
        };
        while !self.has_a_league().await.unwrap_or(false) {
            let _ = tokio::time::timeout(BETWEEN_LOOKS, self.may_have_work.notified()).await;
        }
        let mut pause = FIRST_PAUSE;
        loop {
            let began = Timestamp::now();
            let cause = self
                .run_local_runner(command, &runner.url)
                .await
                .unwrap_or_else(|problem| problem.to_string());
            tracing::warn!(cause, "the server's own runner has ended");
            *self.local_problem.lock() =
                Some(format!("This server cannot run games itself: {cause}"));
            pause = if Timestamp::now().since(began) > LONGEST_PAUSE {
                FIRST_PAUSE
            } else {
                (pause * 2).min(LONGEST_PAUSE)
            };
            sleep(pause).await;
        }
    }

    async fn has_a_league(&self) -> Result<bool> {
        Ok(queries::any_league(&mut self.services.store.read().await?).await?)
    }

    /// Returns what it said last.
    async fn run_local_runner(&self, command: &RunnerCommand, url: &str) -> Result<String> {
        let token = ids::secret::<16>();
        // Dated so that it shows as at work only once it asks for some, and is forgotten if it never does.
        let seen_at = Some(Timestamp::now() - DAY / 2);
        let row = RunnerRow {
            id: ids::id(),
            league: None,
            name: "This server".into(),
            languages: 0,
            seen_at,
        };
        let mut db = self.services.store.write().await?;
        queries::delete_local_runners(&mut db, Timestamp::now() - DAY).await?;
        queries::insert_runner(&mut db, &row, &ids::hash(&token)).await?;
        drop(db);

        let mut child = Command::new(&command.program);
        child.args(&command.arguments).env("PARLOR_SERVER", url).env("PARLOR_RUNNER_TOKEN", token);
        for name in SECRET_VARIABLES {
            child.env_remove(name);
        }
        // It ends when its input closes, which is also when this process is killed.
        child.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = child.spawn().map_err(Problem::internal)?;
        let _input = child.stdin.take();
        let mut error = None;
        if let Some(output) = child.stderr.take() {
            let mut lines = BufReader::new(output).lines();
            while let Ok(Some(line)) = lines.next_line().await {
                tracing::info!(line, "the server's own runner says");
                error = match (error, line.strip_prefix("error: ")) {
                    (_, Some(start)) => Some(start.to_owned()),
                    (start, None) => start.map(|start| format!("{start} {line}")),
                };
            }
        }
        let status = child.wait().await.map_err(Problem::internal)?;
        queries::delete_runner(&mut self.services.store.write().await?, None, &row.id).await?;
        Ok(error.unwrap_or_else(|| {
            format!("its runner has ended ({status}), and is being started again.")
        }))
    }
}
