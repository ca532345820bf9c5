//! A program as a player: its process, restarted when need be, and the verdict on each turn.

use std::io;
use std::time::Duration;

use parlor_rules::{GameResult, Position, Reason, Seat};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::fault::quote;
use crate::process::{Answer, Process};
use crate::protocol::{Dialogue, socialgorithm};

use crate::{Allowance, Fault, Launcher, Options, Outcome, Protocol, Reply, printable};

/// CodinGame's programs count on a second for their first move.
const CODINGAME_FIRST_MOVE: Duration = Duration::from_secs(1);
/// A program that has never answered gets this fraction of the start-up allowance once it has
/// wasted a whole one, so that it does not hold up every game of a tournament.
const MUTE_STARTUP_DIVISOR: u32 = 5;
/// Keeps deadlines within what a clock can count.
const LONGEST_WAIT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

const LONGEST_COMMENT: usize = 200;

const SILENCE_HINT: &str = "end each move with a newline and flush standard output (in Python, \
    print(move, flush=True)); a program written for uabc or CodinGame needs the prefix \
    socialgorithm: or codingame:, or `protocol` in its bot.toml";
const CHATTER_HINT: &str = "standard output is for one move a turn, so log to standard error; \
    a program written for uabc or CodinGame needs the prefix socialgorithm: or codingame:, \
    or `protocol` in its bot.toml";
const MODULE_HINT: &str = "this Python does not have Parlor's module; activate the environment in \
    which you installed Parlor, or give the bot's file alone as the player, such as bot.py";
const BETWEEN_GAMES_HINT: &str = "it may have failed on the message that ended the game before";

pub(crate) struct Program {
    /// None while time goes by the move.
    pub(crate) clock: Option<crate::TotalClock>,
    pub(crate) shuffle_seed: u64,
    launcher: Box<dyn Launcher>,
    /// The name under which its logging is shown.
    name: String,
    /// The logging of a process that has been killed since [`Program::take_log`].
    last_words: String,
    options: Options,
    dialogue: Dialogue,
    process: Option<Process>,
    input: Vec<u8>,
    /// The latest answer of this game, and its ply.
    latest: Option<(usize, Reply)>,
    /// Whether the running process has made a move.
    warm: bool,
    ever_answered: bool,
    ever_timed_out: bool,
}

impl Program {
    pub(crate) fn start(
        protocol: Protocol,
        mut launcher: Box<dyn Launcher>,
        name: &str,
        options: Options,
    ) -> io::Result<Self> {
        Ok(Self {
            process: Some(Process::start(launcher.as_mut(), name, &options)?),
            shuffle_seed: options.seed,
            launcher,
            name: name.to_owned(),
            last_words: String::new(),
            options,
            dialogue: Dialogue::new(protocol),
            input: Vec::new(),
            latest: None,
            clock: None,
            warm: false,
            ever_answered: false,
            ever_timed_out: false,
        })
    }

    pub(crate) fn begin_game(&mut self) {
        if self.warm && self.dialogue.protocol() == Protocol::Codingame {
            self.kill();
        }
        self.latest = None;
        // `choose` tries again, and reports a failure.
        let _ = self.greet();
    }

    /// Makes sure that a process runs, and tells it that a game begins.
    fn greet(&mut self) -> io::Result<()> {
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(Process::start(self.launcher.as_mut(), &self.name, &self.options)?),
        };
        process.send(&self.dialogue.begin_game());
        Ok(())
    }

    pub(crate) fn choose(
        &mut self,
        position: &Position,
        seat: Seat,
        time: Duration,
    ) -> Result<Reply, Fault> {
        if let Some((_, reply)) = self.latest.as_ref().filter(|(ply, _)| *ply == position.ply()) {
            return Ok(reply.clone());
        }
        let mut fault = match self.ask(position, seat, time) {
            Ok(reply) => {
                (self.warm, self.ever_answered) = (true, true);
                self.latest = Some((position.ply(), reply.clone()));
                return Ok(reply);
            }
            Err(fault) => fault,
        };
        let between_games = self.warm && self.latest.is_none();
        self.ever_timed_out |= fault.reason == Reason::Time;
        fault.input = self.last_input();
        // Only a new process is sure not to send this turn's answer in the next game.
        self.warm = false;
        let Some(remains) = self.process.take().map(Process::kill) else { return Err(fault) };
        self.last_words = remains.log;
        let has_crashed = fault.reason == Reason::Crash && fault.limit.is_none();
        if let Some(exit) = remains.exit.filter(|_| has_crashed) {
            if between_games && exit.is_success {
                // A program may serve one game and leave.
                return self.choose(position, seat, time);
            }
            let is_unexplained = between_games && exit.fault.limit.is_none();
            let hint = is_unexplained.then_some(BETWEEN_GAMES_HINT);
            fault = Fault { input: fault.input, hint, ..exit.fault };
            if self.latest.is_some() {
                fault.message =
                    fault.message.replace("before it moved", &format!("at ply {}", position.ply()));
            }
        }
        if remains.stderr.contains("No module named 'parlor_games'") {
            fault.hint = Some(MODULE_HINT);
        }
        Err(Fault { output: remains.output, stderr: remains.stderr, ..fault })
    }

    fn ask(&mut self, position: &Position, seat: Seat, time: Duration) -> Result<Reply, Fault> {
        if self.process.is_none() {
            self.greet().map_err(cannot_restart)?;
        }
        let allowance = self.allowance(self.clock.map_or(time, |clock| clock.remaining));
        let legal = self.legal_moves(position);
        let clock = self.clock;
        let Self { process: Some(process), dialogue, input, .. } = self else {
            return Err(cannot_restart(io::ErrorKind::NotFound.into()));
        };
        if let Some(line) = process.unasked(|line| dialogue.read(line, position)) {
            let message = format!("printed {} when it was not asked to move", quote(&line));
            return Err(Fault::new(Reason::Illegal, message).with_hint(CHATTER_HINT));
        }
        input.clear();
        dialogue
            .write_turn(input, position, seat, &legal, time, clock)
            .map_err(|lost| Fault::new(Reason::Abandoned, lost.to_string()))?;
        match process.ask(input, allowance, |line| dialogue.read(line, position)) {
            Ok(Answer { line, elapsed }) => {
                let (answer, comment) = dialogue.split_comment(&line);
                let text = judge(answer, dialogue, position, legal)?;
                dialogue.moved(position.ply(), &text);
                let comment =
                    comment.map(|it| printable(it).chars().take(LONGEST_COMMENT).collect());
                Ok(Reply { text, elapsed, includes_startup: !self.warm, comment })
            }
            Err(fault) if fault.reason == Reason::Time && !self.ever_answered => {
                Err(fault.with_hint(SILENCE_HINT))
            }
            Err(fault) => Err(fault),
        }
    }

    /// CodinGame shuffles them, and programs that take the first count on that.
    fn legal_moves(&self, position: &Position) -> Vec<String> {
        let mut legal = position.legal();
        if self.dialogue.protocol() == Protocol::Codingame {
            let seed = self.shuffle_seed.rotate_left(16) ^ position.ply() as u64;
            legal.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        legal
    }

    fn allowance(&self, time: Duration) -> Allowance {
        let mute = self.ever_timed_out && !self.ever_answered;
        let mut extra = self.options.startup / if mute { MUTE_STARTUP_DIVISOR } else { 1 };
        if self.dialogue.protocol() == Protocol::Codingame {
            extra = extra.max(CODINGAME_FIRST_MOVE);
        }
        Allowance {
            thinking: time.saturating_add(self.options.grace).min(LONGEST_WAIT),
            startup: if self.warm { Duration::ZERO } else { extra.min(LONGEST_WAIT) },
        }
    }

    pub(crate) fn end_game(&mut self, position: &Position, seat: Seat, result: &GameResult) {
        self.shuffle_seed = self.shuffle_seed.wrapping_add(1);
        if self.dialogue.protocol() == Protocol::Codingame {
            self.kill();
        } else if let Some(process) = &mut self.process {
            process.send(&self.dialogue.end_game(position, seat, result));
        }
    }

    pub(crate) fn end_match(&mut self, outcome: Outcome) {
        if self.dialogue.protocol() == Protocol::Socialgorithm
            && let Some(process) = &mut self.process
        {
            process.send(format!("{}\n", socialgorithm::match_line(outcome)).as_bytes());
        }
    }

    pub(crate) fn last_input(&self) -> String {
        String::from_utf8_lossy(&self.input).trim_end().to_owned()
    }

    pub(crate) fn take_log(&mut self) -> String {
        let running = self.process.as_mut().map(Process::take_log).unwrap_or_default();
        std::mem::take(&mut self.last_words) + &running
    }

    /// Lets the process read its last lines and leave.
    pub(crate) fn dismiss(&mut self) {
        // CodinGame's programs expect no end of input, and some spin on it.
        let may_finish = self.dialogue.protocol() != Protocol::Codingame;
        if let Some(process) = self.process.take().filter(|_| may_finish) {
            process.dismiss(self.options.grace);
        }
        self.kill();
    }

    fn kill(&mut self) {
        self.warm = false;
        self.process = None;
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.dismiss();
    }
}

/// A program that has removed its own file has itself to blame. Any other failure is the machine's.
fn cannot_restart(cause: io::Error) -> Fault {
    let reason = match cause.kind() {
        io::ErrorKind::NotFound
        | io::ErrorKind::PermissionDenied
        | io::ErrorKind::ExecutableFileBusy => Reason::Crash,
        _ => Reason::Abandoned,
    };
    Fault::new(reason, format!("could not be started again: {cause}"))
}

/// The legal move that an answer names.
fn judge(
    answer: &str,
    dialogue: &Dialogue,
    position: &Position,
    legal: Vec<String>,
) -> Result<String, Fault> {
    let text = dialogue.translate(answer, position);
    let canonical = match text {
        Some(text) if legal.iter().any(|legal| *legal == text) => return Ok(text.into_owned()),
        text => text.and_then(|text| position.canonical(&text)),
    };
    let answer = quote(answer);
    let Some(text) = canonical else {
        let message = format!("printed {answer}, which is not a move");
        return Err(Fault::new(Reason::Illegal, message).with_hint(CHATTER_HINT));
    };
    if legal.contains(&text) {
        return Ok(text);
    }
    match position.clone().play(&text) {
        Ok(()) => Ok(text),
        Err(error) => {
            Err(Fault::new(Reason::Illegal, format!("made the illegal move {answer}: {error}")))
        }
    }
}
