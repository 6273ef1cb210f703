//! From a party and its enemies as they are written to each encounter's cast.

use super::{Error, Problem};
use crate::ability::{Abilities, Counts};
use crate::cast::{Cast, Identity, Member, same_name};
use crate::{Group, Invalid, Roster, Who, Within};

/// Everybody in a day, for a game whose sheets are [`Member`]s.
///
/// A party without a side is `party`, and enemies without one take their encounter's name. One
/// sheet alone goes by its own.
#[derive(Clone, Debug)]
pub struct Muster<M> {
    /// What the party is called.
    pub side: String,
    /// How many it has.
    pub party: usize,
    /// Each encounter's cast, with a sheet for each. The party comes first.
    pub casts: Vec<(Cast, Vec<M>)>,
}

impl<M: Member> Muster<M> {
    /// The party in the field `fighters`, and each of the `encounters` by its name and its own `fighters`.
    pub fn new<'a>(
        party: &[M],
        encounters: impl ExactSizeIterator<Item = (&'a str, &'a [M])>,
    ) -> Result<Self, Error>
    where
        M: 'a,
    {
        Roster::check_size("encounters", encounters.len(), 1)?;
        let party = on_a_side(party, "party");
        let (alone, _) = Cast::of_list("fighters", party.clone(), 1)?;
        let side = alone.sides().names()[0].clone();
        if let Some(who) = alone.enemies_of(Who(0)).first() {
            let other = alone.sides().names()[1].clone();
            return Err(
                Error::new("side", Problem::TwoParties { side, other }).within(alone.path(who))
            );
        }
        let casts = encounters.enumerate().map(|(at, (name, enemies))| {
            let (list, enemies) = (format!("encounters.{at}.fighters"), on_a_side(enemies, name));
            Roster::check_size(&list, enemies.len(), 1)?;
            let (cast, sheets) = Cast::of_lists(&[("fighters", &party), (&list, &enemies)], 2)?;
            match (cast.sides().members(0) - alone.everybody()).first() {
                Some(who) => Err(Error::new("side", Problem::AmongEnemies { side: side.clone() })
                    .within(cast.path(who))),
                None => Ok((cast, sheets)),
            }
        });
        Ok(Self { casts: casts.collect::<Result<_, _>>()?, party: alone.names().len(), side })
    }

    /// Whether the one of this name is in some encounter, but not in this one.
    pub fn is_elsewhere(&self, name: &str, at: usize) -> bool {
        self.casts[at].0.find(name).is_err()
            && self.casts.iter().any(|(cast, _)| cast.find(name).is_ok())
    }

    /// Puts on the party's sheets for all later encounters any counter that they could get in this one.
    pub fn bring_counters(
        &mut self,
        at: usize,
        abilities: &Abilities,
        counters: fn(&mut M) -> &mut Counts,
    ) {
        for (_, name, holders) in abilities.counters() {
            for who in (holders & Group::first_few(self.party)).iter() {
                for (_, sheets) in &mut self.casts[at + 1..] {
                    let own = counters(&mut sheets[who]);
                    if !own.keys().any(|it| same_name(&it.to_lowercase(), &name.to_lowercase())) {
                        own.insert(name.into(), 0);
                    }
                }
            }
        }
    }

    /// Moves an error of one encounter's fight to where its field was written.
    ///
    /// The fields that it has `inherited` are the day's, and so are the first `house_rules` of its `abilities`.
    pub fn locate<P>(
        mut error: Invalid<P>,
        at: usize,
        inherited: &[(&str, bool)],
        house_rules: usize,
    ) -> Invalid<P> {
        let mut steps = Vec::from_iter(error.path.split('.').map(String::from));
        let place = steps.get(1).and_then(|it| it.parse::<usize>().ok());
        match (&*steps[0], place) {
            ("fighters" | "encounters", Some(_)) => return error,
            (field, _) if inherited.contains(&(field, true)) => return error,
            ("abilities", Some(place)) if place < house_rules => return error,
            ("abilities", Some(place)) => steps[1] = (place - house_rules).to_string(),
            _ => {}
        }
        error.path = steps.join(".");
        error.within(format_args!("encounters.{at}"))
    }
}

/// Those without a side join the only one that is written, or else the `usual` one.
fn on_a_side<M: Member>(sheets: &[M], usual: &str) -> Vec<M> {
    let identities = Vec::from_iter(sheets.iter().map(M::identity));
    let mut written = identities.iter().map(|it| &*it.side).filter(|it| !it.is_empty());
    let side = match (written.next(), &identities[..]) {
        (Some(side), _) if written.all(|it| same_name(it, side)) => side,
        (Some(_), _) => "",
        (None, [alone]) => &alone.name,
        (None, _) => usual,
    };
    let sided = |(sheet, identity): (&M, &Identity)| match identity.side.is_empty() {
        true => sheet.clone().with_identity(Identity { side: side.into(), ..identity.clone() }),
        false => sheet.clone(),
    };
    sheets.iter().zip(&identities).map(sided).collect()
}
