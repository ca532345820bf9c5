//! Whoever can take a seat.

use std::path::Path;

use anyhow::Context;
use parlor_bots::{Options, Player, PlayerSpec, Protocol};
use parlor_engine::House;
use parlor_rules::Rules;

use crate::{Build, Digest, is_source_file};

/// A house player, a command or a built entry, under a name.
#[derive(Clone)]
pub struct Contestant {
    /// As records show it.
    pub name: String,
    /// It changes when the program does.
    pub hash: String,
    /// Its time, as a multiple of the usual.
    pub odds: f64,
    program: Program,
}

#[derive(Clone)]
enum Program {
    Spec(PlayerSpec),
    /// A house player that others are marked against.
    FixedHouse(PlayerSpec),
    Entry(Build, Protocol),
}

impl Contestant {
    /// A house player, or a command that runs with our own rights.
    pub fn of_spec(name: String, spec: PlayerSpec) -> Contestant {
        Contestant { name, hash: hash_of_spec(&spec), odds: 1.0, program: Program::Spec(spec) }
    }

    /// As [`Contestant::of_spec`], for one that others are marked against. If it is the house, it
    /// plays alike on every machine, and its version is in its hash and in its games' records.
    pub fn fixed_opponent(name: String, spec: PlayerSpec) -> Contestant {
        if spec.level().is_none() {
            return Contestant::of_spec(name, spec);
        }
        let hash = Digest::of([spec.to_string(), House::VERSION.to_string()]).hex();
        Contestant { name, hash, odds: 1.0, program: Program::FixedHouse(spec) }
    }

    /// Some for the house as a fixed opponent.
    pub(crate) fn house_version(&self) -> Option<u32> {
        matches!(self.program, Program::FixedHouse(_)).then_some(House::VERSION)
    }

    /// An entry with this hash.
    pub fn of_entry(name: String, hash: String, build: Build, protocol: Protocol) -> Contestant {
        Contestant { name, hash, odds: 1.0, program: Program::Entry(build, protocol) }
    }

    /// None for a house player.
    pub fn protocol(&self) -> Option<Protocol> {
        match &self.program {
            Program::Spec(spec) | Program::FixedHouse(spec) => spec.protocol(),
            Program::Entry(_, protocol) => Some(*protocol),
        }
    }

    /// Whether it can take over a game whose first moves were not its own.
    pub fn takes_openings(&self) -> bool {
        self.protocol().is_none_or(|protocol| protocol == Protocol::Parlor)
    }

    /// Whether a failure to start it is the sandbox's, and never its own.
    pub(crate) fn is_sandboxed(&self) -> bool {
        matches!(&self.program, Program::Entry(build, _) if build.is_sandboxed())
    }

    /// Programs in different `slot`s get different cores, if they are sandboxed.
    pub fn start(&self, ruleset: Rules, options: &Options, slot: usize) -> anyhow::Result<Player> {
        match &self.program {
            Program::Spec(spec) => Ok(Player::start(spec, ruleset.ruleset(), options)?),
            Program::FixedHouse(spec) => {
                let mut options = options.clone();
                options.fixed_house = true;
                Ok(Player::start(spec, ruleset.ruleset(), &options)?)
            }
            Program::Entry(build, protocol) => {
                let launcher = build.launcher(*protocol, slot);
                let player = launcher
                    .and_then(|launcher| Player::launch(launcher, *protocol, &self.name, options));
                player.with_context(|| format!("cannot start {}", self.name))
            }
        }
    }
}

/// Of a command's words, and of the programs that they name. Another file may be one that it writes.
fn hash_of_spec(spec: &PlayerSpec) -> String {
    let mut digest = Digest::of([spec.to_string()]);
    for (place, word) in spec.words().unwrap_or_default().iter().enumerate() {
        let is_a_path = place > 0 || word.contains(std::path::is_separator);
        let is_a_program = place == 0
            || is_source_file(word)
            || word.ends_with(".jar")
            || which::which(word).is_ok();
        if is_a_path && is_a_program && Path::new(word).is_file() {
            digest.add(std::fs::read(word).unwrap_or_default());
        }
    }
    digest.hex()
}
