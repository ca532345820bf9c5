//! Commands that take a seat.

mod connect;
mod play;
mod seating;
mod verdict;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Connect(connect::Connect),
    Play(play::Play),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Connect(command) => command.run(),
            Self::Play(command) => command.run(),
        }
    }
}

pub(crate) const DEFAULT_SERVER: &str = "http://127.0.0.1:3141";

/// The socket has a thread of its own, so that it is answered while a program thinks.
pub(crate) fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()
}

pub(crate) fn client(server: &str) -> anyhow::Result<parlor_client::Client> {
    let usage = |cause| clap::Error::raw(clap::error::ErrorKind::InvalidValue, cause);
    Ok(parlor_client::Client::new(server).map_err(usage)?.reporting(note))
}

/// Says something on standard error, which may be closed, with nothing that a terminal would obey.
fn note(text: &str) {
    let _ = std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("{}\n", parlor_bots::printable(text)).as_bytes(),
    );
}

pub(crate) fn code(text: &str) -> Result<parlor_api::Code, &'static str> {
    let last = text.trim_end_matches('/').rsplit('/').next().unwrap_or(text);
    parlor_api::Code::parse(last)
        .ok_or("a code is three words, such as kitten-sky-lamp or \"kitten sky lamp\"")
}

/// On Ctrl-C, does `farewell`, ends every program that was started, and exits.
fn exit_when_asked(
    runtime: &tokio::runtime::Runtime,
    farewell: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<()> {
    let _inside = runtime.enter();
    let stop = crate::signals::stop_requested()?;
    runtime.spawn(async {
        stop.await;
        STOPPING.store(true, std::sync::atomic::Ordering::SeqCst);
        parlor_bots::stop_all();
        let _ = tokio::time::timeout(std::time::Duration::from_secs(1), farewell).await;
        std::process::exit(130);
    });
    Ok(())
}

/// Set once programs are being ended on purpose, which must not be reported as their crash.
static STOPPING: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
