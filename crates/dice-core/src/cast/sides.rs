use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{
    roster::{NameError, Roster, check_length, same_name},
    who::{Group, Who},
};

/// Who is on which side of a fight.
///
/// ```
/// use dice_core::{Group, cast::Sides, Who};
///
/// let sides: Sides = ["party", "orcs", "party"].into_iter().collect();
/// assert_eq!(sides.enemies_of(Who(1)).len(), 2);
/// assert_eq!(sides.winner(Group::of(Who(2))), Some(0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    names: Vec<String>,
    members: Vec<Group>,
    /// Each fighter's side.
    of: Vec<u8>,
    /// Each fighter's enemies.
    enemies: Vec<Group>,
}

impl Sides {
    /// The sides' names, in order of appearance. A side's number is its place here.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Checks that there are two sides or more.
    pub fn check(&self) -> Result<(), NameError> {
        self.names.iter().try_for_each(|name| check_length(name))?;
        match &self.names[..] {
            [side] => Err(NameError::OneSide { side: side.clone() }),
            _ => Ok(()),
        }
    }

    /// Refuses the two slips that set allies on each other, and says whose side is at fault.
    ///
    /// `given` is each fighter's name and his `side` as it was written, which may be empty. Those
    /// who are `settled` are known to be on the sides that are meant.
    pub fn check_slips(
        &self,
        given: &[(&str, &str)],
        settled: Group,
    ) -> Result<(), (Who, NameError)> {
        let with_a_side: Group =
            Who::each(given).filter(|(_, it)| !it.1.is_empty()).map(|it| it.0).collect();
        let is_written = |side: usize| !(self.members[side] & with_a_side).is_empty();
        // Kara and Kira, each on a side of her own name, are two people and no slip.
        let is_own_name = |side: usize| {
            let unnumbered = |who: Who| given[who].0.trim_end_matches(char::is_numeric).trim_end();
            self.members[side]
                .iter()
                .any(|who| [given[who].0, unnumbered(who)].contains(&&*self.names[side]))
        };
        let is_new = |side: usize| (self.members[side] & settled).is_empty();
        for (who, (name, _)) in Who::each(given).filter(|(who, _)| !settled.contains(*who)) {
            let own = usize::from(self.of[who]);
            if self.names.len() > 2 && !with_a_side.is_empty() && !is_written(own) {
                return Err((who, NameError::NoSide { name: (*name).into() }));
            }

            let mut others = (0..self.names.len()).filter(|other| {
                let is_before = *other < own || !is_new(*other);
                is_new(own) && is_before && !(is_own_name(own) && is_own_name(*other))
            });
            if let Some(other) = others.find(|it| look_alike(&self.names[own], &self.names[*it])) {
                let [name, other] = [own, other].map(|side| self.names[side].clone());
                return Err((who, NameError::SimilarSides { name, other }));
            }
        }
        Ok(())
    }

    /// Everybody on the side of this number.
    pub fn members(&self, side: u8) -> Group {
        self.members.get(usize::from(side)).copied().unwrap_or_default()
    }

    /// The side of this name, or else the fighter.
    pub fn find(&self, name: &str, fighters: &Roster) -> Result<Group, NameError> {
        if let Some(side) = self.names.iter().position(|side| same_name(side, name)) {
            return Ok(self.members[side]);
        }
        fighters.find(name).map(Group::of).map_err(|_| {
            let others = fighters.names().iter().filter(|name| !self.names.contains(name));
            let allowed = self.names.iter().chain(others).cloned().collect();
            NameError::NoSuchName { name: name.into(), allowed }
        })
    }

    /// Everybody who is on another side than `who`.
    #[inline]
    pub fn enemies_of(&self, who: Who) -> Group {
        self.enemies.get(who.index()).copied().unwrap_or_default()
    }

    /// Everybody who is on no side that has any of `these`.
    pub fn opponents(&self, these: Group) -> Group {
        let others = self.members.iter().filter(|members| (**members & these).is_empty());
        others.fold(Group::EMPTY, |all, members| all | *members)
    }

    /// Whether the only side with anybody `standing` has any of `these`.
    pub fn have_won(&self, these: Group, standing: Group) -> bool {
        self.winner(standing).is_some_and(|side| !(self.members(side) & these).is_empty())
    }

    /// Whether at most one side has anybody `standing`.
    #[inline(always)]
    pub fn is_decided(&self, standing: Group) -> bool {
        standing.first().is_none_or(|who| (self.enemies_of(who) & standing).is_empty())
    }

    /// The only side with anybody `standing`, if there is just one.
    pub fn winner(&self, standing: Group) -> Option<u8> {
        standing
            .first()
            .filter(|_| self.is_decided(standing))
            .and_then(|who| self.of.get(who.index()).copied())
    }
}

/// Collects each fighter's side, in listed order, for up to [`Group::CAPACITY`] fighters.
impl<'a> FromIterator<&'a str> for Sides {
    fn from_iter<I: IntoIterator<Item = &'a str>>(fighters: I) -> Self {
        let mut sides = Self::default();
        for (who, name) in Who::each(fighters) {
            let side =
                sides.names.iter().position(|known| same_name(known, name)).unwrap_or_else(|| {
                    sides.names.push(name.into());
                    sides.members.push(Group::EMPTY);
                    sides.names.len() - 1
                });
            sides.members[side].insert(who);
            sides.of.push(side as u8);
        }
        let everybody = Group::first_few(sides.of.len());
        sides.enemies = sides.of.iter().map(|side| everybody - sides.members(*side)).collect();
        sides
    }
}

/// Whether two names differ only by case, accents, punctuation or one slip of the keys.
pub(crate) fn look_alike(one: &str, other: &str) -> bool {
    /// Words this short differ by a letter on purpose, as in `team A` and `team B`.
    const SHORT: usize = 3;
    let [ours, theirs] = [one, other].map(bare_words);
    let numbers =
        |words: &[Vec<char>]| String::from_iter(words.concat().iter().filter(|c| c.is_numeric()));
    let is_short = |(a, b): (&Vec<char>, &Vec<char>)| a.len().max(b.len()) <= SHORT;
    let letters = [ours.concat(), theirs.concat()];
    let is_meant = numbers(&ours) != numbers(&theirs)
        || is_short((&letters[0], &letters[1]))
        || ours.iter().zip(&theirs).any(|pair| pair.0 != pair.1 && is_short(pair));
    same_name(&one.to_lowercase(), &other.to_lowercase())
        || (!is_meant && within_a_slip(&letters[0], &letters[1]))
}

/// Its words in lower case, without accents or punctuation.
fn bare_words(name: &str) -> Vec<Vec<char>> {
    let letters = Vec::from_iter(name.to_lowercase().nfd().filter(|c| !is_combining_mark(*c)));
    letters.split(|c| !c.is_alphanumeric()).filter(|it| !it.is_empty()).map(Vec::from).collect()
}

/// A letter more, a letter less, another letter, or two swapped. A full edit distance would be
/// quadratic in names of a thousand letters.
fn within_a_slip(one: &[char], other: &[char]) -> bool {
    let alike = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let (one, other) = (&one[alike..], &other[alike..]);
    let is_swapped =
        matches!((one, other), ([a, b, own @ ..], [c, d, his @ ..]) if (a, b, own) == (d, c, his));
    is_swapped
        || [(0, 0), (0, 1), (1, 0), (1, 1)]
            .iter()
            .any(|(a, b)| one.get(*a..).is_some_and(|rest| Some(rest) == other.get(*b..)))
}
