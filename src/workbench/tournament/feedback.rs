//! A folder for each student, with their own results and nobody else's.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use parlor_rules::Seat;

use super::contest::Contest;
use super::page::Pages;
use super::standings::{Row, Standings};
use super::text;
use crate::games::file::display;
use crate::games::tell;
use crate::workbench::file_names::file_names;
use crate::workbench::output::{forfeit_report, log_of};
use parlor_text::table::{one_line, row, table};

pub(super) fn write(
    folder: &Path,
    contest: &Contest,
    standings: &Standings,
    pages: &Pages,
) -> anyhow::Result<()> {
    let label = |row: &Row| {
        row.id.as_ref().map_or(row.own_name.clone(), |id| format!("{} ({id})", row.own_name))
    };
    // Not by rank, or two of one name could swap folders from run to run.
    let mut rows: Vec<&Row> = standings.rows.iter().collect();
    rows.sort_by_key(|row| (row.is_shared, row.entrant));
    let labels: Vec<String> = rows.iter().map(|row| label(row)).collect();
    let games = contest.games_by_entrant();
    let names = file_names(labels.iter().map(String::as_str));
    warn_of_leftovers(folder, &names)?;
    for (row, name) in rows.into_iter().zip(names) {
        let own = folder.join(name);
        let games = row.entrant.map_or(&[][..], |entrant| &games[entrant]);
        fs::create_dir_all(&own)?;
        fs::write(own.join("summary.txt"), summary(contest, standings, row))?;
        write_games(&own, contest, row, games)?;
        pages.write_own(&own.join("games.html"), standings, row, games)?;
    }
    Ok(())
}

/// A roster can rename a student's folder, and the old one would have old marks.
fn warn_of_leftovers(folder: &Path, names: &[String]) -> std::io::Result<()> {
    let children =
        folder.read_dir()?.flatten().filter(|child| child.path().join("summary.txt").is_file());
    let mut leftovers: Vec<String> =
        children.map(|child| child.file_name().to_string_lossy().into_owned()).collect();
    leftovers.retain(|name| !names.contains(name));
    leftovers.sort();
    if !leftovers.is_empty() {
        let list = one_line(&leftovers.join(", "));
        tell(format!(
            "warning: these folders in {} are from an earlier run, and not to be handed back: {list}",
            display(folder)
        ));
    }
    Ok(())
}

fn summary(contest: &Contest, standings: &Standings, row: &Row) -> String {
    let mut facts = vec![row!["Name", row.name]];
    facts.extend(row.id.iter().map(|id| row!["Id", one_line(id)]));
    facts.extend(row.team.iter().map(|team| row!["Team", one_line(team)]));
    facts.extend(row.hash.iter().map(|hash| row!["Entry", hash]));
    facts.push(row!["Status", row.status]);
    let notes = row.entrant.iter().flat_map(|&entrant| &contest.field.entrants[entrant].notes);
    facts.extend(notes.map(|note| row!["Note", note]));
    if row.count.games > 0 {
        facts.push(row!["Rank", row.rank]);
        facts.push(row!["Won-drawn-lost", text::won_drawn_lost(row.count)]);
        facts.push(row!["Forfeits", row.count.forfeits]);
        facts.push(row!["Score", text::percent(Some(row.score))]);
        let against = standings.against.iter().zip(&row.against);
        facts.extend(
            against.map(|(name, score)| row![format!("  against {name}"), text::percent(*score)]),
        );
        facts.push(row!["Rating (95%)", text::rating(row)]);
    }
    let problem =
        row.entrant.and_then(|entrant| contest.field.entrants[entrant].ready.as_ref().err());
    let more = match problem {
        Some(problem) => problem.details.as_str(),
        None if row.count.forfeits > 0 => {
            "forfeits.txt says what went wrong, and log.txt has your logging. Open games.html to step through the games."
        }
        None if row.count.games > 0 => {
            "Open games.html to step through the games, or run `parlor replay games.jsonl`."
        }
        None => "",
    };
    let all = format!("{}\n\n{}\n{more}", text::heading(contest), table(&facts, &[0, 1]));
    format!("{}\n", all.trim_end())
}

/// Each file is written even if it is empty, so that none is left from an earlier run.
fn write_games(
    folder: &Path,
    contest: &Contest,
    row: &Row,
    games: &[(usize, usize)],
) -> anyhow::Result<()> {
    let create = |name| File::create(folder.join(name)).map(BufWriter::new);
    let mut records = create("games.jsonl")?;
    let mut forfeits = create("forfeits.txt")?;
    let mut log = create("log.txt")?;
    for (number, &(place, index)) in (1..).zip(games) {
        let game = contest.load(place, index)?;
        let second = contest.matches[place].seating(index)[1];
        let seat = Seat(u8::from(row.entrant == Some(contest.players[second])));
        let record = game.record.clone();
        serde_json::to_writer(
            &mut records,
            &if number == 1 { record.with_source() } else { record },
        )?;
        writeln!(records)?;
        for forfeit in game.forfeits.iter().filter(|forfeit| forfeit.seat == seat) {
            writeln!(forfeits, "{}", forfeit_report(&game.title, &game.record, forfeit))?;
            writeln!(
                forfeits,
                "  to repeat the turn: parlor ask games.jsonl --game {number} PLAYER\n"
            )?;
        }
        log.write_all(log_of(seat, &game.title, &game.record, &game.logs).as_bytes())?;
    }
    Ok([records, forfeits, log].iter_mut().try_for_each(Write::flush)?)
}
