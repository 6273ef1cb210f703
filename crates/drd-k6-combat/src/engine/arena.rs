use dice_core::{Roster, Sides, Who, Within};

use super::{Kit, State};
use crate::{Error, Fighter, Poison, Traits, Weapon, error::at};

/// All of a scene that never changes.
#[derive(Clone, Debug)]
pub(crate) struct Arena {
    pub(crate) sheets: Vec<Fighter>,
    pub(crate) kits: Vec<Kit>,
    pub(crate) roster: Roster,
    /// Those who hold somebody, but are not in this scene.
    pub(crate) absent: Vec<String>,
    pub(crate) sides: Sides,
    /// Each fighter's own weapon, and then the scene's items.
    pub(crate) props: Vec<Prop>,
    /// The order in which clashes are played.
    pub(crate) order: Vec<Who>,
    /// Whether what is done takes hold at once, rather than at the round's end.
    pub(crate) in_sequence: bool,
    pub(crate) serious_wounds: bool,
    /// For a lone attack, the distance. Then nobody moves, and no clock runs.
    pub(crate) lone_attack: Option<i32>,
    pub(crate) start: State,
}

/// Something that can lie on the ground.
#[derive(Clone, Debug)]
pub(crate) struct Prop {
    pub(crate) name: String,
    pub(crate) weapon: Option<(Weapon, Traits)>,
    pub(crate) poison: Option<Poison>,
}

impl Arena {
    /// The fighters of the list `fighters`, which must have `least` or more.
    pub(crate) fn of_list(
        fighters: Vec<Fighter>,
        least: usize,
        serious_wounds: bool,
    ) -> Result<Self, Error> {
        Roster::check_size("fighters", fighters.len(), least)?;
        let placed =
            fighters.into_iter().enumerate().map(|(at, sheet)| (format!("fighters.{at}"), sheet));
        let arena = Self::new(placed, serious_wounds)?;
        // Nobody could break a hold by somebody who is not there.
        for (who, sheet) in arena.sheets.iter().enumerate() {
            for (place, circumstance) in sheet.circumstances.iter().enumerate() {
                let holder = circumstance.by.as_ref().map(|name| arena.roster.find(name));
                let path = format!("fighters.{who}.circumstances.{place}");
                holder.transpose().map_err(at("by")).within(path)?;
            }
        }
        Ok(arena)
    }

    /// Fighters, each with the path to him.
    pub(crate) fn new(
        placed: impl IntoIterator<Item = (String, Fighter)>,
        serious_wounds: bool,
    ) -> Result<Self, Error> {
        let (mut roster, mut sheets, mut kits, mut props) =
            <(Roster, Vec<_>, Vec<_>, Vec<_>)>::default();
        for (path, sheet) in placed {
            let kit = Kit::of(&sheet).within(&path)?;
            roster.add(&sheet.name).map_err(at("name")).within(&path)?;
            let weapon = Some((sheet.weapon.clone(), kit.weapon));
            props.push(Prop {
                name: format!("{}'s weapon", sheet.name),
                weapon,
                poison: sheet.poison.clone(),
            });
            kits.push(kit);
            sheets.push(sheet);
        }
        let side = |sheet: &'_ Fighter| {
            if sheet.side.is_empty() { sheet.name.clone() } else { sheet.side.clone() }
        };
        let sides: Vec<_> = sheets.iter().map(side).collect();
        let mut absent = Vec::new();
        Ok(Self {
            start: State::read(&sheets, &kits, &roster, &mut absent),
            sides: sides.iter().map(String::as_str).collect(),
            order: Who::all(sheets.len()).collect(),
            in_sequence: false,
            lone_attack: None,
            sheets,
            kits,
            roster,
            absent,
            props,
            serious_wounds,
        })
    }

    /// Has clashes resolve one after another: those of the named first, and then the rest.
    pub(crate) fn resolve_in(&mut self, names: &[String]) -> Result<(), Error> {
        let mut seen = Roster::default();
        let named = names.iter().map(|name| seen.add(name).and_then(|_| self.roster.find(name)));
        let named: Vec<Who> = named.collect::<Result<_, _>>().map_err(at("order"))?;
        self.order.retain(|who| !named.contains(who));
        self.order.splice(..0, named);
        self.in_sequence = true;
        Ok(())
    }

    pub(crate) fn names(&self) -> &[String] {
        self.roster.names()
    }

    /// The distance between two, in quarters of a round of running.
    #[inline]
    pub(crate) fn gap(&self, state: &State, a: Who, b: Who) -> i32 {
        self.lone_attack.unwrap_or_else(|| state.offset(a, b).abs())
    }
}
