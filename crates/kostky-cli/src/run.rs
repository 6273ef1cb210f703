use std::{io::Write, process::ExitCode};

use clap::CommandFactory;
use kostky::{EXAMPLES, Example, Lang, PrintedTable};
use serde_json::json;

use crate::{
    analyse::{Job, Verb},
    args::{Args, Command},
    failure::Failure,
    input,
    show::{Page, say},
};

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<ExitCode, Failure> {
    let job = |verb, input, analysis| Job { args, verb, input, analysis };
    let mut page = Page::new(out, args.lang, args.json);
    match &args.command {
        Command::Calc { input, analysis } => return job(Verb::Calc, input, analysis).run(out),
        Command::Odds { input, analysis, .. } => return job(Verb::Odds, input, analysis).run(out),
        Command::Simulate { input, analysis, .. } => {
            return job(Verb::Simulate, input, analysis).run(out);
        }
        Command::Roll { input, .. } => {
            page.show(&input::read(input)?.check()?.roll(&args.options(input))?, Page::rolled)?
        }
        Command::Example { name: None } => page.examples()?,
        Command::Example { name: Some(name) } => {
            let Example { name, toml, .. } = example(name, args.lang)?;
            match args.json {
                true => writeln!(out, "{}", json!({ "name": name, "toml": toml }))?,
                false => out.write_all(toml.as_bytes())?,
            }
        }
        Command::Completions { shell } => {
            // The generator panics if it cannot write, as into a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Args::command(), "kostky", &mut script);
            out.write_all(&script)?;
        }
        Command::Schema => writeln!(out, "{:#}", kostky::schema())?,
        Command::Table { name, from, to } => {
            let bonuses = from.zip(*to).map(|(from, to)| from..=to);
            page.show(&PrintedTable::new(name, bonuses, args.lang)?, Page::printed_table)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn example(name: &str, lang: Lang) -> Result<&'static Example, Failure> {
    EXAMPLES.iter().find(|example| example.name == name).ok_or_else(|| {
        let all = EXAMPLES.iter().map(|example| example.name).collect::<Vec<_>>().join(", ");
        Failure::Usage(say(
            lang,
            format!("there is no example `{name}`. Allowed: {all}"),
            format!("příklad `{name}` neznám. Povoleno: {all}"),
        ))
    })
}
