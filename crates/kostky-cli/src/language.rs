//! Which language the command speaks, and its help and its complaints in Czech.

use std::{env, error::Error as _, io::Write, process};

use clap::{
    Arg, Command,
    error::{ContextKind, ErrorKind},
};
use kostky::{Lang, Wording, printable};
use serde_json::{Value, json};

pub(crate) static WORDING: Wording = Wording::new("", include_str!("words.txt"));

/// The command's own line of this key, filled in with the variables that are named.
macro_rules! say {
    ($lang:expr, $key:expr $(, $name:ident)*) => {{
        let params = serde_json::json!({ $(stringify!($name): $name),* });
        $crate::language::WORDING.words($lang).say("command", $key, &params)
    }};
}

pub(crate) use say;

/// Of `cs`, `cs-CZ` and the like.
pub(crate) fn of_code(code: &str) -> Lang {
    let language = code.split('-').next().unwrap_or(code);
    if language.eq_ignore_ascii_case("cs") { Lang::Cs } else { Lang::En }
}

/// A program gets the same JSON on every machine.
pub(crate) fn choose(chosen: Option<Lang>, is_json: bool) -> Lang {
    let of_locale = || sys_locale::get_locale().filter(|_| !is_json).map(|code| of_code(&code));
    chosen.or_else(of_locale).unwrap_or_default()
}

/// Ends the process with the help, or with what is wrong with the arguments.
pub(crate) fn exit(error: &clap::Error, mut parser: Command) -> ! {
    if of_unparsed_arguments() != Lang::Cs {
        error.exit()
    }
    if error.use_stderr() && error.kind() != ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        // Nothing is left to tell if standard error is closed.
        let _ = writeln!(std::io::stderr(), "chyba: {}", printable(&complaint(error)));
        process::exit(error.exit_code())
    }
    parser.build();
    in_czech(parser).try_get_matches().as_ref().err().unwrap_or(error).exit()
}

/// The parser stops at `--help` or at a mistake, perhaps before it has seen `--lang`.
fn of_unparsed_arguments() -> Lang {
    let arguments = Vec::from_iter(env::args_os().map(|it| it.to_string_lossy().into_owned()));
    let words = Vec::from_iter(arguments.iter().flat_map(|it| it.split('=')));
    let chosen = words.windows(2).find(|pair| pair[0] == "--lang").map(|pair| of_code(pair[1]));
    choose(chosen, words.contains(&"--json"))
}

fn translated(english: &impl ToString) -> String {
    let english = english.to_string();
    WORDING.words(Lang::Cs).try_say("help", &english, &Value::Null).unwrap_or(english)
}

fn in_czech(command: Command) -> Command {
    let about = command.get_about().map(translated).unwrap_or_default();
    command
        .about(about)
        .help_template("{about}\n\nPoužití: {usage}\n\n{all-args}")
        .subcommand_help_heading("Příkazy")
        .mut_args(argument_in_czech)
        .mut_subcommands(in_czech)
}

fn argument_in_czech(argument: Arg) -> Arg {
    let mut help = argument.get_help().map(translated).unwrap_or_default();
    let choices = argument.get_possible_values();
    if !choices.is_empty() {
        let names = Vec::from_iter(choices.iter().map(|choice| choice.get_name()));
        help += &format!(" [možnosti: {}]", names.join(", "));
    }
    let heading = if argument.is_positional() { "Argumenty" } else { "Přepínače" };
    argument.help(help).help_heading(heading).hide_possible_values(!choices.is_empty())
}

fn complaint(error: &clap::Error) -> String {
    let first_of = |kinds: &[ContextKind]| {
        kinds.iter().find_map(|kind| error.get(*kind)).map(ToString::to_string)
    };
    let params = json!({
        "argument": first_of(&[ContextKind::InvalidArg, ContextKind::InvalidSubcommand]),
        "value": first_of(&[ContextKind::InvalidValue]),
        "other": first_of(&[ContextKind::PriorArg]),
        "allowed": first_of(&[ContextKind::ValidValue, ContextKind::ValidSubcommand]),
        "suggestion": first_of(&[
            ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue,
        ]),
        "cause": error.source().map(|cause| translated(&cause)),
    });
    let words = WORDING.words(Lang::Cs);
    let said = words.try_say("mistake", &format!("{:?}", error.kind()), &params);
    said.unwrap_or_else(|| words.say("mistake", "other", &params))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::args::Args;

    fn texts(command: &Command) -> Vec<String> {
        let own = command.get_arguments().filter_map(Arg::get_help).chain(command.get_about());
        own.map(ToString::to_string).chain(command.get_subcommands().flat_map(texts)).collect()
    }

    #[test]
    fn all_the_help_has_its_czech() {
        let mut parser = Args::parser("kostky");
        parser.build();
        let mut untranslated = texts(&parser);
        assert!(untranslated.len() > 100);
        untranslated.retain(|english| translated(english) == *english);
        assert_eq!(untranslated, [""; 0]);
    }
}
