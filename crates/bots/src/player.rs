//! One type for every player that a command line can name.

use std::io;
use std::time::{Duration, Instant};

use parlor_engine::{House, Level};
use parlor_rules::{GameResult, Position, Reason, Ruleset, Seat, Turn};

use crate::command::PlainCommand;
use crate::program::Program;
use crate::spec::Kind;
use crate::{CancelToken, Fault, Launcher, PlayerSpec, Protocol, SpecError};

/// How a [`Player`] is run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Seeds a house player's choices, and the order of a CodinGame program's legal moves.
    pub seed: u64,
    /// Added to the first move of each process.
    pub startup: Duration,
    /// Added to every move, and not told to the program.
    pub grace: Duration,
    /// Copies the program's logging to our standard error.
    pub show_stderr: bool,
    /// Keeps the program's logging for [`Player::take_log`].
    pub keep_log: bool,
    /// Has a house player search a fixed count of iterations, and not by the clock.
    pub fixed_house: bool,
    /// Ends a program's turn early, with a fault whose reason is `Abandoned`.
    pub cancel: CancelToken,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            // Enough for a JVM that compiles its source on a busy machine.
            startup: Duration::from_secs(10),
            // A busy machine delays a process by up to some 20 ms.
            grace: Duration::from_millis(50),
            show_stderr: false,
            keep_log: false,
            fixed_house: false,
            cancel: CancelToken::default(),
        }
    }
}

/// What a player has for the rest of a game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TotalClock {
    /// For this move and all that follow.
    pub remaining: Duration,
    /// Added after each move.
    pub increment: Duration,
}

impl TotalClock {
    /// A clock that stands at `remaining`.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment }
    }
}

/// A legal move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The move in canonical notation.
    pub text: String,
    /// How long the player took over it.
    pub elapsed: Duration,
    /// Whether this was a process's first move, so that `elapsed` includes its start.
    pub includes_startup: bool,
    /// What the program said with it.
    pub comment: Option<String>,
}

/// How a match ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The player won the match.
    Win,
    /// Another player won it.
    Lose,
    /// Nobody won it.
    Tie,
}

/// Why a player could not be started.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The player cannot play as specified.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// The system could not run the program.
    #[error("cannot start {program:?}: {cause}{}", advice(program, cause))]
    Command {
        /// The command's first word.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
}

fn advice(program: &str, cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::NotFound if program.contains('=') => {
            "; no shell is run, so set variables with `env NAME=VALUE COMMAND`"
        }
        io::ErrorKind::NotFound if program.contains(':') => {
            "; the prefixes are house:, socialgorithm: and codingame:"
        }
        io::ErrorKind::NotFound if program == "python3" => "; on Windows it is called py or python",
        io::ErrorKind::NotFound if std::path::Path::new(program).is_file() => {
            "; write ./ before a file in this folder, and check a script's #! line"
        }
        io::ErrorKind::PermissionDenied => {
            "; make it executable, or name its interpreter, as in \"python3 bot.py\""
        }
        _ => "",
    }
}

/// A house player or a running program, playing one game at a time. Every call blocks.
///
/// Dropping it ends the program and everything that the program started.
pub struct Player(Inner);

enum Inner {
    House(HouseKind, Box<House>),
    Program(Box<Program>),
}

#[derive(Clone, Copy)]
struct HouseKind {
    level: Level,
    is_fixed: bool,
}

impl HouseKind {
    fn seeded(self, seed: u64) -> House {
        if self.is_fixed { House::fixed(self.level, seed) } else { House::new(self.level, seed) }
    }
}

impl Player {
    /// Starts the player at once, so that a bad command is known before any game.
    pub fn start(
        spec: &PlayerSpec,
        ruleset: Ruleset,
        options: &Options,
    ) -> Result<Self, StartError> {
        spec.check(ruleset)?;
        Ok(Self(match &spec.kind {
            Kind::House(level) => {
                parlor_engine::prepare(ruleset, *level);
                let kind = HouseKind { level: *level, is_fixed: options.fixed_house };
                Inner::House(kind, Box::new(kind.seeded(options.seed)))
            }
            Kind::Program(protocol, command) => {
                let cannot_start =
                    |cause| StartError::Command { program: command.program.clone(), cause };
                let launcher =
                    PlainCommand::new(command.clone(), *protocol).map_err(cannot_start)?;
                let launched =
                    Self::launch(Box::new(launcher), *protocol, &spec.short_name(), options);
                launched.map_err(cannot_start)?.0
            }
        }))
    }

    /// As [`Player::start`], for a program that `launcher` runs. Its logging is shown under `name`.
    pub fn launch(
        launcher: Box<dyn Launcher>,
        protocol: Protocol,
        name: &str,
        options: &Options,
    ) -> io::Result<Self> {
        let program = Program::start(protocol, launcher, name, options.clone())?;
        Ok(Self(Inner::Program(Box::new(program))))
    }

    /// Makes a house player's next choices depend on this seed alone, and likewise the order in which
    /// a CodinGame program is given its legal moves.
    pub fn reseed(&mut self, seed: u64) {
        match &mut self.0 {
            Inner::House(kind, house) => **house = kind.seeded(seed),
            Inner::Program(program) => program.shuffle_seed = seed,
        }
    }

    /// Gives a program a new process for its next game, which knows nothing of the earlier ones.
    pub fn forget(&mut self) {
        if let Inner::Program(program) = &mut self.0 {
            program.dismiss();
        }
    }

    /// The start of what a program has logged since the last call, if [`Options::keep_log`] is set.
    pub fn take_log(&mut self) -> String {
        match &mut self.0 {
            Inner::House(..) => String::new(),
            Inner::Program(program) => program.take_log(),
        }
    }

    /// Announces a game, also one that is under way. It restarts a program that had a fault.
    pub fn begin_game(&mut self) {
        if let Inner::Program(program) = &mut self.0 {
            program.begin_game();
        }
    }

    /// Sets what a program is told of its clock from now on. With one, it may take all that remains
    /// over a move, and the time given to [`Player::choose`] is only advice.
    pub fn set_clock(&mut self, clock: Option<TotalClock>) {
        if let Inner::Program(program) = &mut self.0 {
            program.clock = clock;
        }
    }

    /// Asks for the move of the seat whose turn it is.
    ///
    /// A program that is asked for the same ply again is not disturbed: its first answer stands.
    pub fn choose(&mut self, position: &Position, time: Duration) -> Result<Reply, Fault> {
        let no_turn = || Fault::new(Reason::Crash, "was asked to move when no seat is to move");
        let Turn::Seat(seat) = position.turn() else { return Err(no_turn()) };
        match &mut self.0 {
            Inner::House(_, house) => {
                let asked = Instant::now();
                let text = house.choose(position, time).ok_or_else(no_turn)?;
                Ok(Reply { text, elapsed: asked.elapsed(), includes_startup: false, comment: None })
            }
            Inner::Program(program) => program.choose(position, seat, time),
        }
    }

    /// Tells the player in `seat` how the game ended.
    pub fn end_game(&mut self, position: &Position, seat: Seat, result: &GameResult) {
        if let Inner::Program(program) = &mut self.0 {
            program.end_game(position, seat, result);
        }
    }

    /// Tells the player how the match ended. It may go on to another.
    pub fn end_match(&mut self, outcome: Outcome) {
        if let Inner::Program(program) = &mut self.0 {
            program.end_match(outcome);
        }
    }

    /// What a program was sent for its latest turn.
    pub fn last_input(&self) -> Option<String> {
        match &self.0 {
            Inner::House(..) => None,
            Inner::Program(program) => Some(program.last_input()),
        }
    }
}
