//! Holds the command line to its released shape, and the manual and `--help` to the command line.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Arg, Command, CommandFactory, Parser};

use crate::Cli;

/// Each command that does something, by its full name.
fn commands(name: &str, command: &Command) -> Vec<(String, Command)> {
    if !command.has_subcommands() {
        return vec![(name.to_owned(), command.clone())];
    }
    let own = command.get_subcommands().filter(|sub| sub.get_name() != "help");
    own.flat_map(|sub| commands(&format!("{name} {}", sub.get_name()), sub)).collect()
}

fn all_commands() -> Vec<(String, Command)> {
    let mut root = Cli::command();
    root.build();
    commands("parlor", &root)
}

fn arguments(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|argument| argument.get_id() != "help")
}

fn describe(argument: &Arg) -> String {
    let mut facts = vec![argument.to_string()];
    facts.extend(argument.get_short().map(|letter| format!("-{letter}")));
    facts.extend(argument.is_required_set().then(|| "required".to_owned()));
    facts.extend(argument.get_env().map(|name| format!("${}", name.display())));
    if argument.get_action().takes_values() {
        facts.extend(argument.get_default_values().iter().map(|it| format!("= {}", it.display())));
        facts.extend(argument.get_possible_values().iter().map(|it| it.get_name().to_owned()));
    }
    facts.join(" ")
}

/// Checks the lines of `text` that run `parlor`, up to any pipe, redirection or comment.
fn count_accepted_lines(text: &str) -> usize {
    let text = text.replace("\\\n", " ");
    let lines = text.lines().map(str::trim).filter(|line| line.starts_with("parlor "));
    let check = |line: &&str| {
        let words = shlex::split(line).unwrap_or_else(|| panic!("a quote is open in: {line}"));
        let words = words.into_iter().take_while(|word| !word.starts_with(['|', '>', '<', '&']));
        let words = words.map(|word| match word.as_str() {
            "ADDRESS" | "CREATOR" | "$GAME" => format!("0x{}", "1".repeat(40)),
            // A script is read with the arguments, so it has to exist.
            _ if word.ends_with(".js") => {
                concat!(env!("CARGO_MANIFEST_DIR"), "/starters/game.js").into()
            }
            _ => word,
        });
        if let Err(cause) = Cli::try_parse_from(words) {
            // These take the node and the contract from the environment.
            let lacks_a_chain = line.starts_with("parlor stake")
                && cause.kind() == ErrorKind::MissingRequiredArgument;
            assert!(lacks_a_chain, "{line}\n{cause}");
        }
    };
    lines.inspect(check).count()
}

#[test]
fn commands_and_flags_keep_their_shape() {
    let mut outline = String::new();
    for (name, command) in all_commands() {
        writeln!(outline, "{name}").unwrap();
        arguments(&command).for_each(|it| writeln!(outline, "    {}", describe(it)).unwrap());
    }
    insta::assert_snapshot!(outline);
}

#[test]
fn every_command_shows_examples_that_it_accepts() {
    for (name, command) in all_commands() {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(help.contains(&name), "`{name} --help` has no example");
        count_accepted_lines(&help);
    }
}

#[test]
fn the_manual_shows_only_commands_that_are_accepted() {
    let docs = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap();
    let pages =
        docs.map(|it| it.unwrap().path()).filter(|it| it.extension() == Some("md".as_ref()));
    let accepted: usize =
        pages.map(|page| count_accepted_lines(&fs::read_to_string(page).unwrap())).sum();
    assert!(accepted > 20, "only {accepted} commands were found");
}

#[test]
fn every_server_flag_has_a_variable() {
    let root = Cli::command();
    for argument in arguments(root.find_subcommand("serve").unwrap()) {
        assert!(argument.get_env().is_some(), "{} has none", argument.get_id());
    }
}
