//! A program as a player: its process, restarted when need be, and the verdict on each turn.

use std::io;
use std::time::{Duration, Instant};

use parlor_rules::{GameResult, Position, Reason, Seat};

use crate::fault::quote;
use crate::process::{Heard, Process};
use crate::protocol::{Dialogue, socialgorithm};
use crate::spec::CommandLine;
use crate::{Fault, Options, Outcome, Protocol, Reply};

/// CodinGame's programs count on a second for their first move.
const CODINGAME_FIRST_MOVE: Duration = Duration::from_secs(1);
/// A program that has never answered gets this fraction of the start-up allowance once it has
/// wasted a whole one, so that it does not hold up every game of a tournament.
const MUTE_STARTUP_DIVISOR: u32 = 5;
/// Keeps deadlines within what a clock can count.
const LONGEST_WAIT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

const SILENCE_HINT: &str = "end each move with a newline and flush standard output (in Python, \
    print(move, flush=True)); a program written for uabc or CodinGame needs the prefix \
    socialgorithm: or codingame:";
const CHATTER_HINT: &str = "standard output is for one move a turn, so log to standard error; \
    a program written for uabc or CodinGame needs the prefix socialgorithm: or codingame:";
const BETWEEN_GAMES_HINT: &str = "it may have failed on the message that ended the game before";

pub(crate) struct Program {
    /// None while time goes by the move.
    pub(crate) clock: Option<crate::TotalClock>,
    command: CommandLine,
    /// The name under which its logging is shown, if it is.
    label: Option<String>,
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
        command: CommandLine,
        label: Option<String>,
        options: Options,
    ) -> io::Result<Self> {
        Ok(Self {
            process: Some(Process::start(&command, label.clone())?),
            command,
            label,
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
            none => none.insert(Process::start(&self.command, self.label.clone())?),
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
        (fault.output, fault.stderr) = (remains.output, remains.stderr);
        if let Some(status) = remains.exit.filter(|_| fault.reason == Reason::Crash) {
            if between_games && status.success() {
                // A program may serve one game and leave.
                return self.choose(position, seat, time);
            }
            fault.message = format!("ended before it moved ({status})");
            fault.hint = between_games.then_some(BETWEEN_GAMES_HINT);
        }
        Err(fault)
    }

    fn ask(&mut self, position: &Position, seat: Seat, time: Duration) -> Result<Reply, Fault> {
        let cannot_restart =
            |cause| Fault::new(Reason::Crash, format!("could not be started again: {cause}"));
        if self.process.is_none() {
            self.greet().map_err(cannot_restart)?;
        }
        let limit = self.limit(self.clock.map_or(time, |clock| clock.remaining));
        let clock = self.clock;
        let Self { process: Some(process), dialogue, input, .. } = self else {
            return Err(cannot_restart(io::ErrorKind::NotFound.into()));
        };
        if let Some(line) = process.unasked(|line| dialogue.read(line, position)) {
            let message = format!("printed {} when it was not asked to move", quote(&line));
            return Err(Fault::new(Reason::Illegal, message).with_hint(CHATTER_HINT));
        }

        let legal = position.legal();
        input.clear();
        dialogue
            .write_turn(input, position, seat, &legal, time, clock)
            .map_err(|lost| Fault::new(Reason::Abandoned, lost.to_string()))?;
        let asked = Instant::now();
        let heard = process.ask(input, limit, |line| dialogue.read(line, position));
        let elapsed = asked.elapsed();

        match heard {
            Heard::Answer(answer) => {
                let text = judge(answer, dialogue, position, legal)?;
                dialogue.moved(position.ply(), &text);
                Ok(Reply { text, elapsed, includes_startup: !self.warm })
            }
            Heard::Nothing => {
                let fault = Fault::new(Reason::Time, format!("made no move within {limit:?}"));
                Err(if self.ever_answered { fault } else { fault.with_hint(SILENCE_HINT) })
            }
            Heard::NotReading => Err(Fault::new(Reason::Time, "does not read its standard input")),
            Heard::Closed => Err(Fault::new(Reason::Crash, "closed its standard output")),
        }
    }

    fn limit(&self, time: Duration) -> Duration {
        let mute = self.ever_timed_out && !self.ever_answered;
        let mut extra = self.options.startup / if mute { MUTE_STARTUP_DIVISOR } else { 1 };
        if self.dialogue.protocol() == Protocol::Codingame {
            extra = extra.max(CODINGAME_FIRST_MOVE);
        }
        let extra = if self.warm { Duration::ZERO } else { extra };
        time.saturating_add(self.options.grace).saturating_add(extra).min(LONGEST_WAIT)
    }

    pub(crate) fn end_game(&mut self, position: &Position, seat: Seat, result: &GameResult) {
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

    fn kill(&mut self) {
        self.warm = false;
        self.process = None;
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // CodinGame's programs expect no end of input, and some spin on it.
        if self.dialogue.protocol() != Protocol::Codingame
            && let Some(process) = self.process.take()
        {
            process.dismiss(self.options.grace);
        }
    }
}

/// The legal move that an answer names.
fn judge(
    answer: String,
    dialogue: &Dialogue,
    position: &Position,
    legal: Vec<String>,
) -> Result<String, Fault> {
    let text = dialogue.translate(&answer, position);
    let canonical = match text {
        Some(text) if legal.iter().any(|legal| *legal == text) => return Ok(text.into_owned()),
        text => text.and_then(|text| position.canonical(&text)),
    };
    let answer = quote(&answer);
    let Some(text) = canonical else {
        let message = format!("printed {answer}, which is not a move");
        return Err(Fault::new(Reason::Illegal, message).with_hint(CHATTER_HINT));
    };
    match position.clone().play(&text) {
        Ok(()) => Ok(text),
        Err(error) => {
            Err(Fault::new(Reason::Illegal, format!("made the illegal move {answer}: {error}")))
        }
    }
}
