use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::builder::BoolishValueParser;
use ipnet::IpNet;
use parlor_server::{Config, RunnerCommand, Server, Stakes, WebApp};
use tracing_subscriber::EnvFilter;

use super::Database;
use super::entry::Entry;
use crate::signals;

static WEB_APP: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/web_app.rs"));

/// Run the server and its web app
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor serve                          # for this machine alone
  parlor serve --listen 0.0.0.0:3141    # for everyone on your network
  parlor serve --db postgres://parlor@localhost/parlor --public-url https://games.example.org
  parlor serve --sign-up invited --no-guests    # for a class or a club")]
pub(crate) struct Serve {
    /// The id of the chain on which the web app plays for ether
    #[arg(long, env = "PARLOR_STAKE_CHAIN", value_name = "ID", requires = "stake_contract")]
    stake_chain: Option<NonZeroU64>,
    /// The contract on that chain, from `parlor stake deploy`
    #[arg(long, env = "PARLOR_STAKE_CONTRACT", value_name = "ADDRESS", requires = "stake_chain", value_parser = crate::address::address())]
    stake_contract: Option<parlor_stake::Address>,
    #[command(flatten)]
    site: Site,
}

// The options that `parlor stake local` shares.
#[derive(clap::Args)]
pub(crate) struct Site {
    /// The address and port to listen on
    #[arg(long, env = "PARLOR_LISTEN", default_value = "127.0.0.1:3141", value_name = "ADDRESS", value_parser = address)]
    listen: SocketAddr,
    #[command(flatten)]
    database: Database,
    /// The address that invitations use, if others reach the server by another than its own
    #[arg(long, env = "PARLOR_PUBLIC_URL", value_name = "URL", value_parser = origin)]
    public_url: Option<String>,
    /// Lift the limits on each address and player, for tests and benchmarks
    #[arg(long, env = "PARLOR_NO_RATE_LIMIT", value_parser = BoolishValueParser::new())]
    no_rate_limit: bool,
    /// A reverse proxy whose X-Forwarded-For is believed, or a range of them such as 10.0.0.0/8; may be given more than once
    #[arg(long, env = "PARLOR_TRUSTED_PROXY", value_name = "IP", value_delimiter = ',', value_parser = range)]
    trusted_proxy: Vec<IpNet>,
    /// Serve the web app from this folder, in place of the built-in one
    #[arg(long, env = "PARLOR_WEB_DIR", value_name = "FOLDER")]
    web_dir: Option<PathBuf>,
    /// Offer the scripts in this folder, and reload them as they change
    #[arg(long, env = "PARLOR_GAMES", value_name = "FOLDER")]
    games: Option<PathBuf>,
    /// Hand out the wheels and archives in this folder, on the page "Write a bot"
    #[arg(long, env = "PARLOR_PACKAGES", value_name = "FOLDER")]
    packages: Option<PathBuf>,
    /// How many of its leagues' games the server plays at once, at low priority [default: half the cores]
    #[arg(long, env = "PARLOR_RUNNERS", value_name = "N")]
    runners: Option<u16>,
    /// A folder that their entries may read, such as a Python environment; may be given again
    #[arg(long, env = "PARLOR_READ_ONLY", value_name = "FOLDER")]
    read_only: Vec<PathBuf>,
    /// Threads for the network [default: half the cores]
    #[arg(long, env = "PARLOR_THREADS", value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// What to log: warn, info, or debug for every request
    #[arg(long, env = "PARLOR_LOG", default_value = "info", value_name = "LEVEL")]
    log: tracing::Level,
    /// Log one JSON object a line
    #[arg(long, env = "PARLOR_LOG_JSON", value_parser = BoolishValueParser::new())]
    log_json: bool,
    #[command(flatten)]
    entry: Entry,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("write an address and a port, such as 0.0.0.0:3141")
}

fn range(text: &str) -> Result<IpNet, &'static str> {
    let single = |_| text.parse().map(|address: IpAddr| address.to_canonical().into());
    text.parse().or_else(single).map_err(|_| "write an address or a range, such as 10.0.0.0/8")
}

pub(super) fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim_end_matches('/');
    let host = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
    let is_host = |host: &str| {
        !host.is_empty() && host.chars().all(|c| c.is_alphanumeric() || ".-_:[]".contains(c))
    };
    host.is_some_and(is_host)
        .then(|| origin.to_owned())
        .ok_or("write a scheme and a host with no path, such as https://games.example.org")
}

fn half_the_cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))
}

impl Serve {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let stakes = self.stake_chain.zip(self.stake_contract);
        self.site
            .run(stakes.map(|(chain, contract)| Stakes::new(chain.get(), contract.to_string())))
    }
}

impl Site {
    pub(crate) fn run(self, stakes: Option<Stakes>) -> anyhow::Result<()> {
        self.start_logging();
        // Many systems allow a process only 1,024 sockets until it asks for more.
        #[cfg(unix)]
        let _ = rlimit::increase_nofile_limit(u64::MAX);
        // The other half are for the database and the house.
        let threads = self.threads.map_or_else(half_the_cores, NonZeroUsize::get);
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(threads)
            .enable_all()
            .build()?;
        let served = runtime.block_on(self.serve(stakes));
        runtime.shutdown_timeout(Duration::from_secs(1));
        served
    }

    fn start_logging(&self) {
        // Libraries stay at `warn`: below it, some log whole frames and URLs, tokens and all.
        let filter =
            EnvFilter::new(format!("{},parlor={}", self.log.min(tracing::Level::WARN), self.log));
        let has_colour = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let logger = tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(std::io::stderr)
            .with_ansi(has_colour)
            .log_internal_errors(false);
        if self.log_json { logger.json().init() } else { logger.init() }
    }

    fn runner_command(&self) -> std::io::Result<Option<RunnerCommand>> {
        let games = self.runners.map_or_else(half_the_cores, usize::from);
        // A URL may hold a password, and names no file to hide.
        let file = if self.database.db.contains("://") { "." } else { &self.database.db };
        let words =
            ["runner".into(), format!("--concurrency={games}"), format!("--beside-server={file}")];
        let mut arguments: Vec<OsString> = words.map(Into::into).into();
        arguments
            .extend(self.read_only.iter().flat_map(|folder| ["--read-only".into(), folder.into()]));
        (games > 0).then(|| Ok(RunnerCommand::new(std::env::current_exe()?, arguments))).transpose()
    }

    async fn serve(self, stakes: Option<Stakes>) -> anyhow::Result<()> {
        if let Some(folder) = &self.packages {
            std::fs::read_dir(folder).context("--packages: cannot read it as a folder")?;
        }
        let stop = signals::stop_requested()?;
        let mut config = Config::default();
        config.runner = self.runner_command()?;
        config.listen = self.listen;
        config.database = self.database.db;
        config.public_url = self.public_url;
        config.rate_limits = !self.no_rate_limit;
        config.trusted_proxy_ranges =
            self.trusted_proxy.iter().map(|range| (range.addr(), range.prefix_len())).collect();
        config.web_app = self.web_dir.map_or(WebApp::Embedded(WEB_APP), WebApp::Folder);
        config.stakes = stakes;
        config.games = self.games;
        config.packages = self.packages;
        self.entry.configure(&mut config)?;
        let server = Server::bind(config).await?;
        // Serving goes on even if nobody reads this.
        let _ = writeln!(std::io::stdout(), "Parlor is at {}", server.url());
        if server.is_local_only() {
            let _ = writeln!(
                std::io::stdout(),
                "Only this machine can join. To let others in, add --listen 0.0.0.0:3141"
            );
        }
        server.run(stop).await?;
        tracing::info!("stopped");
        Ok(())
    }
}
