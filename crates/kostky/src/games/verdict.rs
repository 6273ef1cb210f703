//! The verdict on a fight or a day: who wins, who falls, how long it lasts and what it costs.

use dice_core::day::{CarryOver, Day};
use dice_core::{Group, Tally, Who, cast::Cast};
use serde_json::json;

use crate::{
    Error, Words,
    engine::Evidence,
    report::{Finding, Named},
};

/// A chance that is not worth a word.
const SLIGHT: f64 = 0.005;

/// What a verdict needs to know of a game's fights.
pub(super) trait Judged:
    CarryOver<State: Sync, Outcome: Send + Sync> + Clone + Sync
{
    /// The measures of who is out, and of the rounds.
    const MEASURES: [&str; 2];

    fn cast(&self) -> &Cast;

    fn winner(end: &Self::Outcome) -> Option<u8>;

    /// The same fight where these pick their targets at random, unless all do already.
    fn at_random(&self, these: Group) -> Option<Self>;

    /// The same fight with what follows it, if its wounds go on.
    fn with_aftermath(&self) -> Option<Self> {
        None
    }

    /// The hit points that he has at the end of that, and whether he dies of it.
    fn fate(&self, _end: &Self::Outcome, _who: Who) -> (i64, bool) {
        (0, false)
    }
}

/// It takes the part of a side that is called the party, or else of the first.
pub(super) fn of_fight<F: Judged>(
    fight: &F,
    evidence: &Evidence<'_>,
) -> Result<Vec<Finding>, Error> {
    let sides = fight.cast().sides().names();
    let side =
        sides.iter().position(|it| evidence.words.key(it, &["party"]) == "party").unwrap_or(0)
            as u8;
    Case {
        fights: vec![fight],
        day: None,
        side,
        party: fight.cast().sides().members(side),
        evidence,
    }
    .findings()
}

pub(super) fn of_day<F: Judged>(
    day: &Day<F>,
    evidence: &Evidence<'_>,
) -> Result<Vec<Finding>, Error> {
    let fights = day.encounters().iter().map(|it| &it.fight).collect();
    Case { fights, day: Some(day), side: 0, party: Group::first_few(day.party().len()), evidence }
        .findings()
}

struct Case<'a, F> {
    fights: Vec<&'a F>,
    day: Option<&'a Day<F>>,
    side: u8,
    party: Group,
    evidence: &'a Evidence<'a>,
}

impl<F: Judged> Case<'_, F> {
    fn findings(&self) -> Result<Vec<Finding>, Error> {
        let aftermath = self.simulate(F::with_aftermath)?;
        let mut lines = vec![
            self.chance(&format!("wins.{}", self.side())).unwrap_or_default().note(self.band()?),
        ];
        let sides = self.fights[0].cast().sides().names().iter().filter(|it| *it != self.side());
        let others = sides
            .filter(|_| self.fights[0].cast().sides().names().len() > 2)
            .map(|it| format!("wins.{it}"));
        let ties = ["undecided", "all_out"]
            .map(String::from)
            .into_iter()
            .filter(|it| self.mean(it) >= Some(SLIGHT));
        lines.extend(others.chain(ties).filter_map(|it| self.chance(&it)));
        lines.extend(
            [
                self.falls(),
                aftermath.as_ref().and_then(|it| self.dies(it)),
                self.lasts(),
                self.costs(aftermath.as_ref()),
            ]
            .into_iter()
            .flatten(),
        );
        Ok(lines)
    }

    fn side(&self) -> &str {
        &self.fights[0].cast().sides().names()[usize::from(self.side)]
    }

    fn members(&self) -> impl Iterator<Item = (Who, &str)> {
        self.party.iter().map(|who| (who, self.fights[0].cast().name(who)))
    }

    fn mean(&self, measure: &str) -> Option<f64> {
        self.evidence.odds.measures.get(measure).map(|it| it.mean)
    }

    fn say(&self, key: &str, params: serde_json::Value) -> String {
        self.evidence.words.say("verdict", key, &params)
    }

    fn percent(&self, chance: f64) -> String {
        self.evidence.words.lang().percent(chance)
    }

    fn chance(&self, measure: &str) -> Option<Finding> {
        let measure = self.evidence.odds.measures.get(measure)?;
        let digits = match measure.mean * 100.0 {
            ..0.05 => "<0.1".into(),
            99.95.. => ">99.9".into(),
            points => format!("{points:.1}"),
        };
        Some(Finding::new(&measure.label, self.evidence.words.lang().number(digits) + " %"))
    }

    /// How the last fight ends once each is changed; `None` if none is.
    fn simulate(
        &self,
        change: impl Fn(&F) -> Option<F>,
    ) -> Result<Option<Tally<F::Outcome>>, Error> {
        let Some(simulation) = &self.evidence.simulation else { return Ok(None) };
        let Some(changed) = self.fights.iter().find_map(|it| change(it)) else { return Ok(None) };
        let tally = match self.day {
            None => simulation.run(&changed),
            Some(day) => {
                let day = day.map(|it| change(it).unwrap_or_else(|| it.clone())).with_a_log(false);
                simulation.run(&day).map(|it| it.map(|end| end.last.clone()))
            }
        };
        tally.map(Some).map_err(|error| self.evidence.words.error(error))
    }

    /// How much rests on the play: the party's chance if it picks targets at random, and if the others do.
    fn band(&self) -> Result<String, Error> {
        let mut parts = Vec::new();
        for (key, is_the_party) in [("we-at-random", true), ("they-at-random", false)] {
            let tally = self.simulate(|fight| {
                let these =
                    if is_the_party { self.party } else { fight.cast().everybody() - self.party };
                fight.at_random(
                    these
                        .iter()
                        .filter(|who| fight.cast().enemies_of(*who).has_several())
                        .collect(),
                )
            })?;
            let chance =
                tally.map(|it| self.percent(it.share(|end| F::winner(end) == Some(self.side))));
            parts.extend(chance.map(|chance| {
                self.say(key, json!({ "chance": chance, "second": !parts.is_empty() }))
            }));
        }
        Ok(parts.join(", "))
    }

    /// The three likeliest.
    fn likeliest(&self, chance: impl Fn(Who, &str) -> f64) -> String {
        let mut each = Vec::from_iter(
            self.members().map(|(who, name)| (chance(who, name), name)).filter(|it| it.0 >= SLIGHT),
        );
        each.sort_by(|a, b| b.0.total_cmp(&a.0));
        Vec::from_iter(
            each.iter().take(3).map(|(chance, name)| format!("{name} {}", self.percent(*chance))),
        )
        .join(", ")
    }

    fn falls(&self) -> Option<Finding> {
        let fallen = self
            .evidence
            .odds
            .measures
            .get(&format!("fallen.{}", self.side()))
            .filter(|_| self.party.has_several())?;
        let label = self.say(if self.day.is_some() { "is-out" } else { "falls" }, json!({}));
        let each = self
            .likeliest(|_, name| self.mean(&format!("{}.{name}", F::MEASURES[0])).unwrap_or(0.0));
        Some(Finding::new(label, self.percent(fallen.distribution().at_least(&1))).note(each))
    }

    fn dies(&self, ends: &Tally<F::Outcome>) -> Option<Finding> {
        let dies = |end: &F::Outcome, who| self.fights[0].fate(end, who).1;
        let chance = Some(ends.share(|end| self.party.iter().any(|who| dies(end, who))))
            .filter(|it| *it >= SLIGHT)?;
        let each = if self.party.has_several() {
            self.likeliest(|who, _| ends.share(|end| dies(end, who)))
        } else {
            String::new()
        };
        let alone = self.members().next().map(|it| it.1).filter(|_| !self.party.has_several());
        Some(
            Finding::new(self.say("dies", json!({ "name": alone })), self.percent(chance))
                .note(each),
        )
    }

    fn lasts(&self) -> Option<Finding> {
        let rounds = self.evidence.odds.measures.get(F::MEASURES[1])?.distribution();
        let [least, usual, most] = [0.05, 0.5, 0.95].map(|share| rounds.quantile(share).copied());
        let note = if least < most {
            self.say("mostly", json!({ "least": least, "most": most }))
        } else {
            String::new()
        };
        Some(
            Finding::new(
                self.say("lasts", json!({})),
                self.say("rounds", json!({ "count": usual })),
            )
            .note(note),
        )
    }

    fn costs(&self, aftermath: Option<&Tally<F::Outcome>>) -> Option<Finding> {
        let (first, lang) = (self.fights[0], self.evidence.words.lang());
        let start = first.start();
        let each = first.supplies(&start, self.party).into_iter().filter_map(|(what, total)| {
            let left = self
                .members()
                .filter_map(|(_, name)| self.mean(&format!("{what}.{name}")))
                .reduce(|a, b| a + b);
            let after = || {
                Some(
                    aftermath?
                        .map(|end| self.party.iter().map(|who| first.fate(end, who).0).sum::<i64>())
                        .mean(),
                )
            };
            let spent = match what {
                "hp" => self
                    .mean(&format!("hp_lost.{}", self.side()))
                    .or_else(|| Some(total as f64 - left.or_else(after)?))?,
                _ => Some(total as f64 - left?).filter(|it| *it >= 0.05)?,
            };
            let spent = lang.number(format!("{:.1$}", spent.max(0.0), usize::from(total < 10)));
            Some(self.say("spent", json!({ "spent": spent, "total": total, "counter": what })))
        });
        let each = Vec::from_iter(each);
        let (value, rest) = each.split_first()?;
        Some(Finding::new(self.say("costs", json!({})), value).note(rest.join(", ")))
    }
}

/// Who won and who fell.
pub(super) fn ending<F: Judged>(measures: &Named<i64>, words: Words) -> String {
    let named = |what: &str, is: i64| {
        let each = measures.iter().filter(|(_, value)| **value == is);
        Vec::from_iter(each.filter_map(|(name, _)| name.strip_prefix(what)?.strip_prefix('.')))
    };
    let (fallen, rounds) = (named(F::MEASURES[0], 1), measures.get(F::MEASURES[1]));
    let rounds = rounds.map(|count| words.say("verdict", "rounds", &json!({ "count": count })));
    let params = json!({ "who": named("wins", 1).first(), "stopped": named("passed", 0).first(), "rounds": rounds, "fallen": fallen });
    words.say("verdict", if rounds.is_some() { "ending" } else { "day-ending" }, &params)
}
