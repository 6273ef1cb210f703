use std::{io::Write, process::ExitCode};

use kostky::{Example, Lang, Registry, games::drdplus::PrintedTable};
use serde_json::json;

use crate::{
    analyse::{Job, Verb},
    args::{Args, Command},
    failure::Failure,
    input,
    language::say,
    party::PartyFile,
    play, progress,
    show::{Page, warn},
};

pub(crate) fn run(
    name: &'static str,
    args: &Args,
    registry: &Registry,
    out: &mut dyn Write,
) -> Result<ExitCode, Failure> {
    let job = |verb, input, analysis| Job { args, registry, verb, input, analysis };
    let mut page = Page::new(out, args.lang, args.json);
    match &args.command {
        Command::Calc { input, analysis } => return job(Verb::Calc, input, analysis).run(out),
        Command::Odds { input, analysis, .. } => return job(Verb::Odds, input, analysis).run(out),
        Command::Simulate { input, analysis, rows: true, .. } => {
            job(Verb::Simulate, input, analysis).rows(out)?
        }
        Command::Simulate { input, analysis, .. } => {
            return job(Verb::Simulate, input, analysis).run(out);
        }
        Command::Roll { input, faces, party, .. } => {
            let scenario = registry.open(&input::read(input, registry)?)?;
            let file = party
                .as_ref()
                .map(|it| PartyFile::check(it, scenario.is_a_day(), args.lang))
                .transpose()?;
            let rolled = match faces {
                Some(faces) => faces.roll(&scenario, args.options(input))?,
                None => scenario.roll(&args.options(input))?,
            };
            warn(args, [&rolled.sheet]);
            file.zip(rolled.state.as_ref()).map(|(file, party)| file.write(party)).transpose()?;
            page.show(&rolled, |page, it| page.rolled(it, args.full || !input.measure.is_empty()))?
        }
        Command::Play { input, save, party, .. } => {
            play::run(args, registry, input, [save, party].map(Option::as_deref), out)?
        }
        Command::Advise { input, .. } => {
            let (scenario, options) =
                (registry.open(&input::read(input, registry)?)?, args.options(input));
            let advice = progress::show(options.trials, args.lang, |watch| {
                // Half of an exact calculation is worth nothing, so until the trials Ctrl-C just ends it.
                scenario.advise_watched(&options, &|done| {
                    let _ = progress::catch_ctrl_c();
                    watch(done)
                })
            })?;
            warn(args, [&advice.sheet]);
            page.show(&advice, |page, advice| {
                page.assumed(&advice.sheet).and_then(|()| page.advice(advice, &[]))
            })?;
            if advice.partial {
                return Ok(progress::INTERRUPTED.into());
            }
        }
        Command::Example { name: None } => page.examples(registry)?,
        Command::Example { name: Some(name) } => {
            let Example { name, toml, .. } = example(registry, name, args.lang)?;
            match args.json {
                true => writeln!(out, "{}", json!({ "name": name, "toml": toml }))?,
                false => out.write_all(toml.as_bytes())?,
            }
        }
        Command::Completions { shell } => {
            // The generator panics if it cannot write, as into a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Args::parser(name), name, &mut script);
            out.write_all(&script)?;
        }
        Command::Schema => writeln!(out, "{:#}", registry.schema())?,
        Command::Table { name, from, to } => {
            let bonuses = from.zip(*to).map(|(from, to)| from..=to);
            page.show(&PrintedTable::new(name, bonuses, args.lang)?, Page::printed_table)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn example(registry: &Registry, name: &str, lang: Lang) -> Result<Example, Failure> {
    registry.examples().find(|example| example.name == name).copied().ok_or_else(|| {
        let all = registry.examples().map(|example| example.name).collect::<Vec<_>>().join(", ");
        Failure::Usage(say!(lang, "there-is-no", name, all))
    })
}
