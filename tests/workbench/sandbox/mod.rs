//! The sandbox, tried only against decoys that each test makes, by bots whose every act is bounded.

mod failures;
mod limits;
mod walls;

use crate::desk::Desk;

/// Hands in `prober.py` under this name, with its habit and the habit's arguments.
fn hand_in(desk: &Desk, name: &str, arguments: &str) {
    desk.write(&format!("{name}/prober.py"), include_str!("prober.py"));
    desk.write(&format!("{name}/bot.toml"), format!("run = 'exec python3 prober.py {arguments}'"));
}
