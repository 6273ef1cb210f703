use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, builder::TypedValueParser};
use kostky::{
    Lang, Options, PlotStyle,
    options::{Against, Thrower},
};

use crate::{faces::Faces, language};

/// Rolls, simulates, solves and plays tabletop rules.
#[derive(Debug, Parser)]
#[command(version)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// The language of stories, tables and errors [default: the locale's; with --json, en]
    #[arg(long = "lang", value_name = "LANG", global = true, ignore_case = true, value_parser = languages())]
    chosen_lang: Option<Lang>,
    #[arg(skip)]
    pub(crate) lang: Lang,
    /// Go on past the verdict or the ending, to every measure
    #[arg(long, global = true)]
    pub(crate) full: bool,
    /// Print one JSON object instead of text for people
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

fn languages() -> impl TypedValueParser<Value = Lang> {
    clap::builder::PossibleValuesParser::new(["en", "cs"]).map(|code| language::of_code(&code))
}

fn throwers() -> impl TypedValueParser<Value = Thrower> {
    clap::builder::PossibleValuesParser::new(["mine", "machine"])
        .map(|whose| if whose == "mine" { Thrower::Mine } else { Thrower::Machine })
}

fn opponents() -> impl TypedValueParser<Value = Against> {
    clap::builder::PossibleValuesParser::new(["tactic", "best"])
        .map(|how| if how == "best" { Against::Best } else { Against::Tactic })
}

fn styles() -> impl TypedValueParser<Value = PlotStyle> {
    let names = ["at-least", "at-most", "lines", "heat-map", "day"];
    clap::builder::PossibleValuesParser::new(names).map(|name| match name.as_str() {
        "at-least" => PlotStyle::AtLeast,
        "at-most" => PlotStyle::AtMost,
        "lines" => PlotStyle::Lines,
        "day" => PlotStyle::Day,
        _ => PlotStyle::HeatMap,
    })
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Work out what needs no dice
    Calc {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        analysis: Analysis,
    },
    /// Resolve it once, and tell it die by die
    Roll {
        #[command(flatten)]
        input: Input,
        /// Repeat the roll that had this seed
        #[arg(long)]
        seed: Option<u64>,
        /// Use these faces, in order, such as 8,10,3; a Fate die also takes -, 0 and +
        #[arg(long, value_parser = Faces::parse, allow_hyphen_values = true)]
        faces: Option<Faces>,
        /// When the faces run out, say which dice are needed next
        #[arg(long)]
        partial: bool,
        /// After a day, write the party as it is into a file that another scenario can include
        #[arg(long, conflicts_with = "partial", value_name = "FILE.json", value_hint = clap::ValueHint::FilePath)]
        party: Option<PathBuf>,
    },
    /// Work out the exact odds
    Odds {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        analysis: Analysis,
        /// Give up past this many states [default: 2000000]
        #[arg(long, value_name = "STATES")]
        budget: Option<u64>,
        /// Leave up to this much probability unresolved, such as 1e-3, which is far quicker [default: 1e-10]
        #[arg(long, value_name = "P")]
        tolerance: Option<f64>,
        /// Where exact odds are too much work, simulate instead
        #[arg(long, conflicts_with = "fractions")]
        or_simulate: bool,
        /// The trials to play then [default: 100000]
        #[arg(long, value_parser = count, requires = "or_simulate")]
        trials: Option<u64>,
        /// Their seed
        #[arg(long, requires = "or_simulate")]
        seed: Option<u64>,
        /// For dice notation, give exact fractions
        #[arg(long, conflicts_with_all = ["sweep", "csv"])]
        fractions: bool,
    },
    /// Estimate the odds from many trials
    Simulate {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        analysis: Analysis,
        /// How many trials to play; with --precision, the most [default: 100000]
        #[arg(long, value_parser = count)]
        trials: Option<u64>,
        /// Go on until every 95 % interval reaches no further than this from its mean
        #[arg(long, conflicts_with = "sensitivity")]
        precision: Option<f64>,
        /// Repeat the simulation that had this seed
        #[arg(long)]
        seed: Option<u64>,
        /// Use at most this many threads; the result is the same [default: all cores]
        #[arg(long)]
        threads: Option<usize>,
        /// Print CSV with a row for each trial
        #[arg(long, conflicts_with_all = ["sweep", "solve", "sensitivity", "precision", "plot", "distributions", "style"])]
        rows: bool,
    },
    /// Play a fight decision by decision, or go on with a saved play
    Play {
        #[command(flatten)]
        input: Input,
        /// The seed of the machine's dice
        #[arg(long)]
        seed: Option<u64>,
        /// Who throws the dice of those whom you play [default: machine]
        #[arg(long, value_parser = throwers())]
        dice: Option<Thrower>,
        /// The sides or fighters whom you play; the rest follow their tactics [default: all]
        #[arg(long, value_name = "NAME", value_delimiter = ',')]
        control: Option<Vec<String>>,
        /// Save the play after every answer, into a new file
        #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
        save: Option<PathBuf>,
        /// After a day, write the party as it is into a file that another scenario can include
        #[arg(long, value_name = "FILE.json", value_hint = clap::ValueHint::FilePath)]
        party: Option<PathBuf>,
    },
    /// Find the play that gives one side the best chance to win a fight
    Advise {
        #[command(flatten)]
        input: Input,
        /// The side or the fighter to advise [default in a saved play: whoever is asked]
        #[arg(long = "for", value_name = "SIDE")]
        side: Option<String>,
        /// Whether the others follow their tactics, or play their best [default: tactic]
        #[arg(long, value_parser = opponents())]
        against: Option<Against>,
        /// Try only these actions, tasks or aims, as in shoot,aim,reload
        #[arg(long, value_name = "KIND", value_delimiter = ',')]
        only: Vec<String>,
        /// Make the most of this in place of winning, as in '@wins.party - @fallen.party'
        #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
        goal: Option<String>,
        /// Simulate instead past this many states; more also buys more trials [default: 400000]
        #[arg(long, value_name = "STATES")]
        budget: Option<u64>,
        /// Leave up to this much probability unresolved, such as 1e-3, which is far quicker [default: 1e-10]
        #[arg(long, value_name = "P")]
        tolerance: Option<f64>,
        /// The most trials to play, if it has to simulate [default: what the budget buys]
        #[arg(long, value_parser = count)]
        trials: Option<u64>,
        /// Repeat the simulation that had this seed
        #[arg(long)]
        seed: Option<u64>,
    },
    /// Print a commented scenario to start from, or list them all
    Example {
        /// Such as western-duel
        name: Option<String>,
    },
    /// Print the script that completes this command in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the JSON Schema of scenarios and results
    Schema,
    /// Print a DrD+ table
    Table {
        /// general, distance, speed, weight, time, amount, wounds, fatigue, oplus or sound
        name: String,
        /// The first bonus [default: as the rulebook prints it]
        #[arg(long, requires = "to", allow_negative_numbers = true)]
        from: Option<i32>,
        /// The last bonus
        #[arg(long, requires = "from", allow_negative_numbers = true)]
        to: Option<i32>,
    },
}

#[derive(Debug, clap::Args)]
pub(crate) struct Input {
    /// A scenario file (TOML or JSON), - for standard input, dice notation, or a DrD+ look-up such as "950 m"
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub(crate) input: String,
    /// Change a field, as in target.armor=kevlar, fighters.0.firearms=3 or fighters.party.hp+=2
    #[arg(long, value_name = "PATH=VALUE")]
    pub(crate) set: Vec<String>,
    /// Show only these measures; `wins` stands for every wins.SIDE
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub(crate) measure: Vec<String>,
    /// Add a measure, as in 'clean=@wins.fast and not @fired.slow'
    #[arg(long, value_name = "NAME=EXPR", allow_hyphen_values = true)]
    pub(crate) ask: Vec<String>,
    /// Keep only the plays in which this holds, as in '@hits > 0'
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub(crate) given: Option<String>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Analysis {
    /// Further dice notation, to show beside the first
    #[arg(value_name = "MORE", conflicts_with = "sweep")]
    pub(crate) more: Vec<String>,
    /// Try each value of a field, as in dice=1..5, distance_m=0..50:10 or rules=house,as-written; repeat it for a grid
    #[arg(long, value_name = "PATH=VALUES")]
    pub(crate) sweep: Vec<String>,
    /// Show a swept point that is out of range as a gap with a warning
    #[arg(long, requires = "sweep", conflicts_with = "solve")]
    pub(crate) gaps: bool,
    /// Find the first value of a field at which --until holds, as in fighters.goblin.count=1..20
    #[arg(long, value_name = "PATH=LOW..HIGH", requires = "until", conflicts_with_all = ["sweep", "csv", "plot", "distributions"])]
    pub(crate) solve: Option<String>,
    /// A condition on the means, as in '@wins.party < 0.5'
    #[arg(long, value_name = "EXPR", requires = "solve", allow_hyphen_values = true)]
    pub(crate) until: Option<String>,
    /// Show which numbers matter to this measure, by trying each 1 lower and 1 higher
    #[arg(long, value_name = "MEASURE", conflicts_with_all = ["more", "sweep", "solve", "measure", "csv", "distributions", "style"])]
    pub(crate) sensitivity: Option<String>,
    /// What a plot shows; at-least and at-most also go for CSV
    #[arg(long, value_parser = styles(), conflicts_with = "distributions")]
    pub(crate) style: Option<PlotStyle>,
    /// Print tidy CSV instead of text for people
    #[arg(long)]
    pub(crate) csv: bool,
    /// Give whole distributions instead of means, in a sweep, in CSV and in a plot
    #[arg(long)]
    pub(crate) distributions: bool,
    /// Also draw distributions, lines for one swept field, or a heat map for two
    #[arg(long, value_name = "FILE.svg", value_hint = clap::ValueHint::FilePath)]
    pub(crate) plot: Option<PathBuf>,
}

/// Also takes `1_000_000` and `1e6`.
fn count(text: &str) -> Result<u64, &'static str> {
    match text.replace('_', "").parse::<f64>() {
        Ok(count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as u64),
        _ => Err("write a whole number, such as 1000000 or 1e6"),
    }
}

impl Args {
    pub(crate) fn parser(name: &'static str) -> clap::Command {
        Self::command().name(name)
    }

    pub(crate) fn of_process(name: &'static str) -> Self {
        let parsed =
            Self::parser(name).try_get_matches().and_then(|it| Self::from_arg_matches(&it));
        let args = parsed.unwrap_or_else(|error| language::exit(&error, Self::parser(name)));
        Self { lang: language::choose(args.chosen_lang, args.json), ..args }
    }

    /// Only `--lang` changes CSV, since a script must get the same on every machine.
    pub(crate) fn spreadsheet(&self) -> Lang {
        self.chosen_lang.unwrap_or_default()
    }

    pub(crate) fn options(&self, input: &Input) -> Options {
        let mut options = Options::new().lang(self.lang).measures(input.measure.clone());
        match &self.command {
            Command::Roll { seed, partial, .. } => {
                (options.seed, options.partial) = (*seed, *partial);
            }
            Command::Odds { budget, tolerance, or_simulate, trials, seed, fractions, .. } => {
                (options.budget, options.tolerance, options.fractions) =
                    (*budget, *tolerance, *fractions);
                (options.or_simulate, options.trials, options.seed) =
                    (*or_simulate, *trials, *seed);
            }
            Command::Simulate { trials, precision, seed, threads, .. } => {
                (options.trials, options.precision) = (*trials, *precision);
                (options.seed, options.threads) = (*seed, *threads);
            }
            Command::Advise {
                side, against, only, goal, budget, tolerance, trials, seed, ..
            } => {
                (options.tolerance, options.goal) = (*tolerance, goal.clone());
                (options.side, options.against, options.only) =
                    (side.clone(), *against, only.clone());
                (options.budget, options.trials, options.seed) = (*budget, *trials, *seed);
            }
            Command::Play { seed, dice, control, .. } => {
                (options.seed, options.dice) = (*seed, *dice);
                options.control =
                    control.as_ref().map(|all| all.iter().map(|it| it.trim().into()).collect());
            }
            _ => {}
        }
        options
    }
}
