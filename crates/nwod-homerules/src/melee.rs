use dice_core::{Chance, Flow, Game, Itemised, Rounds, Who, checked, in_range, setup};

use crate::{
    Character, Error, Event, Harm, Options, Preset, Problem, Purpose, Source, Status, Weapon,
    cast::Cast,
    event::{Dice, roll},
    firing::{UNSKILLED, WILLPOWER},
    ranges,
    status::Score,
    status::Statuses,
    weapon::{Arm, MeleeWeapon},
    wounds::capped,
};

const ATTACKER: Who = Who(0);
const TARGET: Who = Who(1);

/// How a blow is struck.
///
/// ```
/// assert!(nwod_homerules::Swing::default().head(true).head);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Swing {
    /// Whether it is aimed at the head.
    pub head: bool,
    /// Whether a point of Willpower is spent.
    pub willpower: bool,
    /// The game master's modifier.
    pub modifier: i32,
    /// Whether he strikes with the fist, whatever he holds.
    pub unarmed: bool,
}

impl Swing {
    /// Whether it is aimed at the head.
    pub const fn head(self, head: bool) -> Self {
        Self { head, ..self }
    }

    /// Whether a point of Willpower is spent.
    pub const fn willpower(self, willpower: bool) -> Self {
        Self { willpower, ..self }
    }

    /// The game master's modifier.
    pub const fn modifier(self, modifier: i32) -> Self {
        Self { modifier, ..self }
    }

    /// Whether he strikes with the fist, whatever he holds.
    pub const fn unarmed(self, unarmed: bool) -> Self {
        Self { unarmed, ..self }
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        in_range("modifier", self.modifier, ranges::MODIFIER)
    }
}

/// A checked blow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    attacker: Who,
    target: Who,
    weapon: MeleeWeapon,
    head: bool,
    pool: [Dice; 9],
}

impl Blow {
    /// Works out the pool, and spends the target's Defense.
    pub(crate) fn begin(
        (attacker, target): (Who, Who),
        weapon: MeleeWeapon,
        swing: Swing,
        cast: &Cast,
        statuses: &mut impl Statuses,
    ) -> Self {
        let sheet = cast.sheet(attacker);
        let skill = match weapon.brawl {
            true => (Source::Brawl, sheet.brawl),
            false => (Source::Weaponry, sheet.weaponry),
        };
        statuses[attacker].note_attack(target, true);
        let pool = [
            (Source::Strength, sheet.strength),
            if skill.1 > 0 { skill } else { UNSKILLED },
            (Source::Weapon, weapon.dice),
            (Source::Wounds, sheet.wound_penalty(&statuses[attacker])),
            (Source::Defense, -cast.sheet(target).spend_defense(&mut statuses[target])),
            (Source::Armor, -cast.sheet(target).armor.ratings().general),
            (Source::Head, if swing.head { -3 } else { 0 }),
            (Source::Willpower, if swing.willpower { WILLPOWER } else { 0 }),
            (Source::Modifier, swing.modifier),
        ];
        Self { attacker, target, weapon, head: swing.head, pool }
    }

    /// One roll, whose successes are the damage. Returns them, unless it misses.
    pub(crate) fn strike(
        &self,
        cast: &Cast,
        statuses: &mut impl Statuses,
        chance: &mut impl Chance<Event>,
    ) -> Option<u32> {
        let Self { attacker, target: who, weapon, head, .. } = *self;
        chance.tell(|| Event::Strikes { who: attacker, target: who, head });
        let points = roll(chance, attacker, Purpose::Attack, &self.pool, weapon.again);
        if points == 0 {
            chance.tell(|| Event::Missed { who });
            return None;
        }
        let mut target = cast.body(who, &mut statuses[who]);
        target.wound(weapon.damage_type, points, chance);

        let stuns_from =
            if cast.options.is_house() { target.sheet.stamina } else { target.sheet.size };
        if head
            && points >= stuns_from.unsigned_abs()
            && target.roll_stamina(Purpose::Knockout, chance) == 0
        {
            target.status.knocked_out = target.status.knocked_out.max(capped(points));
            chance.tell(|| Event::KnockedOut { who, turns: points });
        }
        Some(points)
    }
}

setup! {
    /// A blow (Czech: útok nablízko).
    ///
    /// ```
    /// use nwod_homerules::{Character, MeleeSetup, Options, dice_core::Game};
    ///
    /// let boxer = Character::new().strength(4).brawl(4);
    /// let punch = MeleeSetup::new(Options::house(), boxer, Character::new()).head(true).check()?;
    /// assert!((punch.odds()?.probability(|harm| harm.knocked_out) - 0.127).abs() < 0.001);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct MeleeSetup {
        extends {
            /// Which rules are played.
            options: Options,
        }
        required {
            /// Who strikes.
            attacker: Character,
            /// Who is struck at.
            target: Character,
        }
        optional {
            /// The weapon.
            weapon: Weapon = Weapon::Preset(Preset::Unarmed),
            /// Whether it is aimed at the head, at -3 but with a chance of a knockout.
            head: bool = false,
            /// Whether a point of Willpower is spent.
            willpower: bool = false,
            /// The game master's modifier.
            modifier: i32 {ranges::MODIFIER} = 0,
        }
    }
}

impl MeleeSetup {
    /// Checks that the blow can be struck.
    pub fn check(self) -> Result<Melee, Error> {
        let Arm::Melee(weapon) = self.weapon.check(&self.options)? else {
            return Err(Error::new("weapon", Problem::NotForMelee));
        };
        let swing =
            Swing::default().head(self.head).willpower(self.willpower).modifier(self.modifier);
        let cast =
            Cast::of_roles(self.options, [("attacker", self.attacker), ("target", self.target)])?;
        cast.check_can_act(ATTACKER, "attacker")?;
        swing.check()?;
        let mut statuses = [cast.status(ATTACKER), cast.status(TARGET)];
        let blow = Blow::begin((ATTACKER, TARGET), weapon, swing, &cast, &mut statuses);
        Ok(Melee { cast, blow, start: MeleeState { statuses, score: Score::default() } })
    }
}

/// A blow that can be struck, from a [`MeleeSetup`]. Its outcome is the [`Harm`] to the target.
#[derive(Clone, Debug)]
pub struct Melee {
    cast: Cast,
    blow: Blow,
    start: MeleeState,
}

checked!(Melee, MeleeSetup);

/// The two characters before or after a [`Melee`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeleeState {
    statuses: [Status; 2],
    score: Score,
}

impl Melee {
    /// The pool of the blow.
    pub fn hit_pool(&self) -> Itemised<Source> {
        self.blow.pool.into_iter().collect()
    }

    /// The attacker and the target in `state`, ready for the next call.
    pub fn characters(&self, state: &MeleeState) -> [Character; 2] {
        [ATTACKER, TARGET].map(|who| self.cast.character(who, &state.statuses[who.index()]))
    }

    /// The names that events point to: the attacker's, then the target's.
    pub fn names(&self) -> &[String] {
        self.cast.names()
    }
}

impl Game for Melee {
    type State = MeleeState;
    type Outcome = Harm;
    type Event = Event;

    fn start(&self) -> MeleeState {
        self.start
    }

    fn step(&self, state: &mut MeleeState, chance: &mut impl Chance<Event>) -> Flow {
        state.score.add(self.blow.strike(&self.cast, &mut state.statuses, chance));
        Flow::Over
    }

    fn outcome(&self, state: &MeleeState, _rounds: u32) -> Harm {
        state.statuses[TARGET.index()].harm(state.score)
    }

    fn is_trusted(&self) -> bool {
        true
    }

    fn rounds(&self) -> Rounds {
        Rounds::NONE
    }
}
