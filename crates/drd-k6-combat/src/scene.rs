//! Setting the scene (Czech: představení situace): who is there, and all else that never changes.

use dice_core::{Roster, Sides, Who, Within};

use crate::{
    Error, Fighter, State, Variant, Warning, distance::Distance, error::at, fighter::Equipment,
    items::Things,
};

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) sheets: Vec<Fighter>,
    /// The field that each sheet came from.
    pub(crate) paths: Vec<String>,
    pub(crate) equipment: Vec<Equipment>,
    pub(crate) names: Names,
    pub(crate) sides: Sides,
    pub(crate) things: Things,
    /// The order in which clashes are played.
    pub(crate) order: Vec<Who>,
    /// Whether the table has given that order. What is done then takes hold at once.
    pub(crate) has_order: bool,
    pub(crate) serious_wounds: bool,
    pub(crate) variant: Variant,
    /// After a lone attack, nobody has moved and no clock has run.
    pub(crate) is_lone_attack: bool,
    pub(crate) entrances: Vec<Entrance>,
    pub(crate) start: State,
    pub(crate) warnings: Vec<Warning>,
}

/// How a fighter came into the scene.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entrance {
    pub(crate) hp: i32,
    pub(crate) position: Distance,
}

impl Scene {
    /// The fighters of the list `fighters`, which must come to `least` or more.
    pub(crate) fn of_list(
        fighters: Vec<Fighter>,
        least: usize,
        serious_wounds: bool,
    ) -> Result<Self, Error> {
        Roster::check_size("fighters", fighters.len().max(least), least)?;
        let mut placed = Vec::new();
        for (at, sheet) in fighters.into_iter().enumerate() {
            let path = format!("fighters.{at}");
            let each = sheet.counted_out().within(&path)?;
            placed.extend(each.into_iter().map(|sheet| (path.clone(), sheet)));
        }
        Roster::check_size("fighters", placed.len(), least)?;
        let scene = Self::new(placed, serious_wounds)?;
        scene.check_names_on_sheets().map(|()| scene)
    }

    /// Fighters, each with the path to him.
    pub(crate) fn new(
        placed: impl IntoIterator<Item = (String, Fighter)>,
        serious_wounds: bool,
    ) -> Result<Self, Error> {
        let placed =
            placed.into_iter().map(|(path, sheet)| (path, sheet.with_natural_weapon_in_hand()));
        let (paths, sheets): (Vec<_>, Vec<_>) = placed.unzip();
        let (mut names, mut equipment) = (Names::default(), Vec::new());
        for (path, sheet) in paths.iter().zip(&sheets) {
            equipment.push(Equipment::of(sheet).within(path)?);
            names.present.add(&sheet.name).map_err(at("name")).within(path)?;
        }
        let mut scene = Self {
            sides: sheets.iter().map(Fighter::side_or_name).collect(),
            things: Things::of_fighters(&sheets)?,
            order: Who::all(sheets.len()).collect(),
            has_order: false,
            variant: Variant::new(),
            is_lone_attack: false,
            entrances: Vec::new(),
            start: State::empty(),
            warnings: Vec::new(),
            sheets,
            paths,
            equipment,
            names,
            serious_wounds,
        };
        Who::all(scene.sheets.len()).for_each(|who| scene.read_sheet(who));
        scene.start.let_go();
        Ok(scene)
    }

    /// Nobody could break a hold by somebody who is not there, and a misspelt name would go unseen.
    fn check_names_on_sheets(&self) -> Result<(), Error> {
        for (path, sheet) in self.paths.iter().zip(&self.sheets) {
            let aimed_at = sheet.aimed_at.as_ref().map(|name| self.names.present.find(name));
            aimed_at.transpose().map_err(at("aimed_at")).within(path)?;
            for (place, circumstance) in sheet.circumstances.iter().enumerate() {
                for (field, name) in [("by", &circumstance.by), ("against", &circumstance.against)]
                {
                    let found = name.as_ref().map(|name| self.names.present.find(name)).transpose();
                    found
                        .map_err(at(field))
                        .within(format_args!("{path}.circumstances.{place}"))?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn names(&self) -> &[String] {
        self.names.present.names()
    }

    /// An error of one fighter's, at his field.
    pub(crate) fn blame(&self, who: Who) -> impl Fn(Error) -> Error {
        move |error| error.within(&self.paths[who])
    }
}

/// Those in the scene, and those whom a sheet names but who are not there.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub(crate) present: Roster,
    absent: Vec<String>,
}

/// One of the [`Names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Somebody {
    Present(Who),
    Absent(u16),
}

impl Names {
    pub(crate) fn somebody(&mut self, name: &str) -> Somebody {
        self.present.find(name).map(Somebody::Present).unwrap_or_else(|_| {
            let place = self.absent.iter().position(|known| known == name).unwrap_or_else(|| {
                self.absent.push(name.into());
                self.absent.len() - 1
            });
            Somebody::Absent(place.try_into().unwrap_or(u16::MAX))
        })
    }

    pub(crate) fn of(&self, somebody: Somebody) -> &str {
        match somebody {
            Somebody::Present(who) => &self.present.names()[who],
            Somebody::Absent(place) => &self.absent[usize::from(place)],
        }
    }
}
