//! Commands that play tic-tac-toe for ether.

mod cancel;
mod claim;
mod create;
mod deploy;
mod join;
mod listing;
mod local;
mod options;
mod play;
mod report;
mod spender;
mod status;
mod unattended;
mod withdraw;

/// Play tic-tac-toe for ether, held and judged by a contract (unaudited)
#[derive(clap::Args)]
#[command(
    after_help = "The key comes from --keystore or PARLOR_PRIVATE_KEY, never from an argument.

Examples:
  parlor stake local              # try it in the browser, with play money
  parlor stake deploy --rpc http://127.0.0.1:8545
  parlor stake create --mark O    # with PARLOR_RPC and PARLOR_CONTRACT set"
)]
pub(crate) struct Stake {
    #[command(subcommand)]
    command: Box<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    Local(Box<local::Local>),
    Deploy(deploy::Deploy),
    Create(create::Create),
    Join(join::Join),
    Play(play::Play),
    Status(status::Status),
    Cancel(cancel::Cancel),
    Claim(claim::Claim),
    Withdraw(withdraw::Withdraw),
}

impl Stake {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        // Connections get a thread of their own, since questions and bots block this one.
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        match *self.command {
            Command::Local(command) => command.run(&runtime),
            Command::Deploy(command) => runtime.block_on(command.run()),
            Command::Create(command) => runtime.block_on(command.run()),
            Command::Join(command) => runtime.block_on(command.run()),
            Command::Play(command) => runtime.block_on(command.run()),
            Command::Status(command) => runtime.block_on(command.run()),
            Command::Cancel(command) => runtime.block_on(command.run()),
            Command::Claim(command) => runtime.block_on(command.run()),
            Command::Withdraw(command) => runtime.block_on(command.run()),
        }
    }
}
