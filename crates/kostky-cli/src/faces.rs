//! `--faces`, where a Fate die may be given as it lies.

use kostky::{Options, Rolled, Scenario};

use crate::{failure::Failure, language::say};

/// Each face as it was typed.
#[derive(Clone, Debug)]
pub(crate) struct Faces(Vec<Face>);

#[derive(Clone, Copy, Debug)]
enum Face {
    Number(u32),
    Minus,
    Plus,
}

impl Faces {
    pub(crate) fn parse(list: &str) -> Result<Self, &'static str> {
        let each = list.split([',', ' ']).filter(|face| !face.is_empty()).map(|face| match face {
            "-" | "−" | "–" => Ok(Face::Minus),
            "+" => Ok(Face::Plus),
            _ => face.parse().map(Face::Number).map_err(|_| "each face is a whole number from 1"),
        });
        each.collect::<Result<_, _>>().map(Self)
    }

    fn numbers(&self, has_fate_dice: bool) -> Vec<u32> {
        self.0
            .iter()
            .map(|face| face.on_a_fate_die(has_fate_dice).unwrap_or_else(|number| number))
            .collect()
    }

    /// Rolls with these faces, and refuses a Fate die's face for any other die.
    pub(crate) fn roll(&self, scenario: &Scenario, options: Options) -> Result<Rolled, Failure> {
        let has_fate_dice = scenario.calc(&options).working.iter().any(|line| line.contains("dF"));
        let (lang, rolled) =
            (options.lang, scenario.roll(&options.faces(self.numbers(has_fate_dice)))?);
        let is_fate = rolled
            .rolls
            .iter()
            .flat_map(|roll| roll.dice.iter().map(|_| roll.formula.contains("dF")));
        let mut each = self.0.iter().zip(is_fate);
        match each
            .position(|(face, is_fate)| face.on_a_fate_die(has_fate_dice).is_ok() && !is_fate)
            .map(|at| at + 1)
        {
            None => Ok(rolled),
            Some(place) => Err(Failure::Usage(say!(lang, "faces-face-is", place))),
        }
    }
}

impl Face {
    /// Its place on a Fate die, or else its own number.
    fn on_a_fate_die(self, has_fate_dice: bool) -> Result<u32, u32> {
        match self {
            Self::Minus => Ok(1),
            Self::Number(0) if has_fate_dice => Ok(2),
            Self::Plus => Ok(3),
            Self::Number(number) => Err(number),
        }
    }
}
