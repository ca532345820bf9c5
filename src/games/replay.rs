use parlor_rules::Record;

use super::file::{Game, GameFile};
use super::{print, print_json};
use parlor_text::table::{one_line, row, table};
use parlor_text::{board, result};

/// List or show the games in a file of records or a uabc log
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor replay games.jsonl                      # list the games
  parlor replay games.jsonl --game 3             # one game's moves and board
  parlor replay games.jsonl --game 3 --ply 20    # its board after 20 moves
  parlor replay uabc.log --json > games.jsonl    # turn a log into records")]
pub(crate) struct Replay {
    #[command(flatten)]
    file: GameFile,
    /// Show the board after this many moves and chance entries
    #[arg(long, value_name = "N", conflicts_with_all = ["json", "boards"])]
    ply: Option<usize>,
    /// Show the board after every move
    #[arg(long, conflicts_with = "json")]
    boards: bool,
    /// Print one record a line
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub(super) fn run(self) -> anyhow::Result<()> {
        if let Some(ply) = self.ply {
            return show_ply(&self.file.read_one()?, ply);
        } else if self.boards {
            let game = self.file.read_one()?;
            (0..=game.record.moves.len()).try_for_each(|ply| show_ply(&game, ply))?;
            // The last board has already told of an end by the rules.
            if game.record.position()?.result().is_none() {
                print(format_args!("{}\n", ending(&game)))?;
            }
            return Ok(());
        }
        match &self.file.read()?[..] {
            games if self.json => games.iter().try_for_each(|game| print_json(&game.record))?,
            [game] => show(game)?,
            games => print(list(games))?,
        }
        Ok(())
    }
}

fn list(games: &[Game]) -> String {
    let mut rows = vec![row!["Game", "Ruleset", "Players", "Plies", "Result"]];
    rows.extend(games.iter().map(|game| {
        let (record, players) = (&game.record, game.names().join(" v "));
        row![game.number, game.ruleset(), players, record.moves.len(), ending(game)]
    }));
    table(&rows, &[1, 2, 4]) + "\nAdd --game N to see one.\n"
}

fn show(game: &Game) -> anyhow::Result<()> {
    let (record, names, last) = (&game.record, game.names(), game.record.position()?);
    let mut rows = vec![row!["Ply", "Player", "Move"]];
    rows.extend(record.moves.iter().enumerate().map(|(ply, text)| {
        let mover = last.mover(ply);
        let time =
            record.times_ms.as_ref().and_then(|times| times.get(ply).filter(|_| mover.is_some()));
        row![
            ply,
            mover.map(|seat| result::name(&names, seat)).unwrap_or_default(),
            text,
            time.map(|ms| format!("{ms} ms")).unwrap_or_default(),
            remark(record, ply),
        ]
    }));
    let (moves, picture) = (table(&rows, &[1, 2, 4]), board::picture(&last, &names));
    Ok(print(format_args!("{}\n\n{moves}\n{picture}\n{}\n", game.heading(), ending(game)))?)
}

/// Why no player chose the move, or else what its player said with it.
pub(crate) fn remark(record: &Record, ply: usize) -> String {
    // A deal counts as a game's opening, though a hidden game has none to speak of.
    if Some(ply) < record.opening_plies && !record.rules().is_ok_and(|rules| rules.is_hidden()) {
        return "opening".to_owned();
    }
    if record.automatic.contains(&ply) {
        return "automatic".to_owned();
    }
    let comment = record.comments.as_ref().and_then(|comments| comments.get(ply));
    let comment = comment.filter(|comment| !comment.is_empty());
    comment.map(|comment| format!("# {}", one_line(comment))).unwrap_or_default()
}

fn show_ply(game: &Game, ply: usize) -> anyhow::Result<()> {
    let picture = board::draw(&game.position_at(ply)?, &game.names());
    let next = game.record.moves.get(ply).map(|text| {
        let remarked = format!("{text} {}", remark(&game.record, ply));
        format!("Next in the record: {}\n", remarked.trim_end())
    });
    Ok(print(format_args!(
        "{}, ply {ply}\n\n{picture}{}\n",
        game.heading(),
        next.unwrap_or_default()
    ))?)
}

fn ending(game: &Game) -> String {
    if let Some(failure) = &game.record.failure {
        return format!("The script failed, so nobody wins: {}", one_line(failure));
    }
    let result = game.record.result.as_ref();
    let sentence = result.map(|result| result::sentence(result, &game.names(), &[]));
    let mark = if game.record.struck == Some(true) { " Struck." } else { "" };
    sentence.unwrap_or("Unfinished.".to_owned()) + mark
}
