use dice_core::{Group, Who};

use crate::{BodyPart, Effect, Intent, Kind, Lasts, Restriction, distance::in_rounds};

/// An attack, a round or a fight in progress.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) fighters: Vec<Actor>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) doses: Vec<Dose>,
    /// Who has hold of which item, other than as his weapon.
    pub(crate) grips: Vec<(u8, Who)>,
    pub(crate) phase: Phase,
    /// For a lone attack, the first fighter's margin.
    pub(crate) margin: Option<i16>,
}

dice_core::clone_in_place!(State { fighters, conditions, doses, grips, phase, margin });

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Start,
    Declare,
    /// The fighter at this place in the order meets his next target.
    Clash(u8),
    Settle,
    Poison,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Actor {
    pub(crate) status: Status,
    pub(crate) plan: Plan,
}

/// Hashes only what sets most states apart, since hashing is most of the work of exact odds.
impl std::hash::Hash for Actor {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let Plan { intent, pending, die, spell_damage, .. } = &self.plan;
        (self.status, intent.targets.first(), pending.first(), die, spell_damage).hash(hasher);
    }
}

/// All of a fighter that changes in play, but for his circumstances and poisons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Status {
    pub(crate) hp: i32,
    pub(crate) position: i32,
    pub(crate) ammunition: Option<u16>,
    /// One bit for each [`Effect`].
    pub(crate) half_paid: u16,
    /// The item that is his weapon. Each fighter's own has his number.
    pub(crate) wields: Option<u8>,
    /// One bit for each [`BodyPart`].
    pub(crate) serious: u8,
    pub(crate) loaded: bool,
    pub(crate) aimed: bool,
    pub(crate) dead: bool,
    pub(crate) escaped: bool,
}

/// A fighter's intent, and how it has gone so far this round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) intent: Intent,
    /// The targets that he has not met yet.
    pub(crate) pending: Group,
    /// His one die for success, once it is rolled.
    pub(crate) die: Option<u8>,
    pub(crate) spell_damage: Option<u8>,
    /// How he was when last looked at. Without an order, that is the round's start.
    pub(crate) seen: Fall,
    /// His task and his movement will not happen.
    pub(crate) prevented: bool,
    /// Effects that he can no longer buy, one bit each.
    pub(crate) barred: u16,
    pub(crate) claim: Claim,
    /// What has been done to him, and takes hold when he is next looked at.
    pub(crate) disarmed: bool,
    pub(crate) new_serious: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fall {
    Standing,
    Out,
    Unconscious,
}

/// How his reaching for an item has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Sole,
    Shared,
    Lost,
}

/// A circumstance in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub(crate) on: Who,
    pub(crate) kind: Option<Kind>,
    pub(crate) advantage: bool,
    /// One bit for each [`Activity`](crate::Activity).
    pub(crate) bears_on: u8,
    pub(crate) lasts: Lasts,
    pub(crate) rounds: Option<u16>,
    /// A place in the arena's names, which go on past those present.
    pub(crate) by: Option<u16>,
    pub(crate) restricts: Option<Restriction>,
    /// Just bought, and not in force until he is next looked at.
    pub(crate) waiting: bool,
}

/// A poison in somebody's blood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dose {
    pub(crate) victim: Who,
    pub(crate) strength: i8,
    pub(crate) damage: i8,
    /// The ends of rounds until it works, this round's included.
    pub(crate) due_in: Option<u16>,
}

impl Status {
    /// His hit points.
    pub const fn hp(&self) -> i32 {
        self.hp
    }

    /// Whether he is at 0 hit points or less, or dead (Czech: vyřazený z boje).
    #[inline]
    pub const fn is_out(&self) -> bool {
        self.hp <= 0 || self.dead
    }

    /// Whether he is at -6 hit points or less, or dead (Czech: v bezvědomí).
    #[inline]
    pub const fn is_unconscious(&self) -> bool {
        self.hp <= -6 || self.dead
    }

    /// Whether he has been finished off, or has gone over an edge.
    pub const fn is_dead(&self) -> bool {
        self.dead
    }

    /// Where he stands, in rounds of running.
    pub fn position(&self) -> f64 {
        in_rounds(self.position)
    }

    /// Whether he has a weapon in his main hand.
    pub const fn is_armed(&self) -> bool {
        self.wields.is_some()
    }

    /// Whether his crossbow is loaded.
    pub const fn is_loaded(&self) -> bool {
        self.loaded
    }

    /// Whether he has spent a round on aiming.
    pub const fn has_aimed(&self) -> bool {
        self.aimed
    }

    /// The missiles that he has left, if they are counted.
    pub const fn ammunition(&self) -> Option<u16> {
        self.ammunition
    }

    /// Whether he has a serious wound there.
    #[inline]
    pub const fn is_hurt_in(&self, part: BodyPart) -> bool {
        self.serious >> part as u8 & 1 == 1
    }

    /// Whether one of the two successes for `effect` has been paid against him.
    pub const fn is_half_paid(&self, effect: Effect) -> bool {
        self.half_paid & effect.bit() != 0
    }

    #[inline]
    pub(crate) const fn fall(&self) -> Fall {
        match (self.is_unconscious(), self.is_out()) {
            (true, _) => Fall::Unconscious,
            (false, true) => Fall::Out,
            (false, false) => Fall::Standing,
        }
    }
}

impl Plan {
    #[inline]
    pub(crate) const fn new(intent: Intent, seen: Fall) -> Self {
        Self {
            intent,
            pending: intent.targets,
            die: None,
            spell_damage: None,
            seen,
            prevented: false,
            barred: 0,
            claim: Claim::Sole,
            disarmed: false,
            new_serious: 0,
        }
    }
}

impl State {
    #[inline]
    pub(crate) fn everybody(&self) -> impl Iterator<Item = Who> + Clone + use<> {
        Who::all(self.fighters.len())
    }

    /// Those who are neither out nor gone.
    #[inline]
    pub(crate) fn standing(&self) -> Group {
        let stands = |status: &Status| !status.is_out() && !status.escaped;
        self.everybody().filter(|who| stands(&self.fighters[*who].status)).collect()
    }

    /// Wipes how far below 0 anybody is, and poisons that will not work within the fight.
    #[inline]
    pub(crate) fn forget_the_fallen(&mut self) {
        for Actor { status, plan } in &mut self.fighters {
            status.hp = status.hp.max(0);
            if plan.seen != Fall::Standing {
                plan.seen = Fall::Out;
                (status.serious, status.loaded, status.aimed) = (0, true, false);
            }
        }
        let fighters = &self.fighters;
        self.doses.retain(|dose| dose.due_in.is_some() && !fighters[dose.victim].status.is_out());
    }
}
