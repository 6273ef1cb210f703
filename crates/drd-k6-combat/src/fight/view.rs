//! A fight as it stands, and what each attacks with in it.

use std::borrow::Cow;

use dice_core::{Group, Who};

use super::{Intent, Means, Scene, State, Status};
use crate::rules::{Arms, Attempt, Effect, Hold, Knack};
use crate::sheet::{Bolt, Distance, Hands, ItemId, Sheet, Spare, Traits, Use};

/// A scene and its state, for what only reads them. It derefs to the state.
#[derive(Clone, Copy, Debug, derive_more::Deref)]
pub(crate) struct View<'a> {
    pub(crate) scene: &'a Scene,
    #[deref(forward)]
    pub(crate) state: &'a State,
}

impl<'a> View<'a> {
    pub(crate) fn sheet(self, who: Who) -> &'a Sheet {
        &self.scene.sheets[who]
    }

    /// Everybody in the scene but him.
    pub(crate) fn others(self, who: Who) -> Group {
        self.scene.cast.everybody() - Group::of(who)
    }

    /// His enemies who still stand.
    #[inline(always)]
    pub(crate) fn enemies(self, who: Who) -> Group {
        self.scene.cast.enemies_of(who) & self.standing()
    }

    /// Whether he is out, bound or paralysed, and so defends with the bare die.
    #[inline]
    pub(crate) fn is_helpless(self, who: Who) -> bool {
        self.sheet(who).immobile || !self.plans[who].can_act()
    }

    pub(crate) fn spare(self, who: Who, spare: Spare) -> Option<ItemId> {
        self.sheet(who).spares.get(spare.place()).copied()
    }

    /// Whether it is still somebody's spare weapon, or on his other arm.
    pub(crate) fn is_carried(self, item: ItemId) -> bool {
        Who::each(self.statuses.iter()).any(|(who, status)| {
            [status.hands.second, status.hands.shield].contains(&Some(item))
                || status.spares.iter().any(|spare| self.spare(who, spare) == Some(item))
        })
    }

    /// All that is nobody's weapon.
    pub(crate) fn lying_about(self) -> impl Iterator<Item = ItemId> + use<'a> {
        let loose =
            self.scene.things.each().filter(|(_, thing)| thing.is_loose).map(|(item, _)| item);
        loose.filter(move |item| self.wielder(*item).is_none() && !self.is_carried(*item))
    }

    /// The doses that are left on a thing; `None` if they have no end.
    #[inline]
    pub(crate) fn doses_left(self, item: ItemId) -> Option<i32> {
        let used = self.used_doses.iter().filter(|used| **used == item).count();
        self.scene.things[item].doses.map(|doses| doses - used as i32)
    }

    /// What he has declared that he attacks with.
    #[inline(always)]
    pub(crate) fn armed(self, who: Who) -> Cow<'a, Arms> {
        self.arms(who, self.state.intent(who))
    }

    /// What he would attack with, as things stand.
    #[inline(always)]
    pub(crate) fn arms(self, who: Who, intent: &Intent) -> Cow<'a, Arms> {
        arms_of(self.scene, self.state, who, intent)
    }

    pub(super) fn any_arms(self, who: Who, intent: &Intent) -> Arms {
        let (sheet, means) = (self.sheet(who), self.means(who, intent));
        if means == Means::Spell
            && let Some(spell) = self.spell(who, intent)
        {
            return Arms::of_spell(sheet, spell, self.statuses[who].hands);
        }
        let mut arms =
            self.scene.arms.read(who, self.hold(who, intent, means), sheet, &self.scene.things);
        if let Some(picked) = intent.damage_type.filter(|picked| arms.better.can_do(*picked)) {
            arms.damage_type = picked;
        }
        if !intent.aims.has(Effect::Wound) && arms.is_melee() {
            let pushes = matches!(*intent.aims, [Effect::Push | Effect::PushIntoChasm, ..]);
            let attempt = if pushes { Attempt::Struggle } else { Attempt::Manoeuvre };
            arms.knack = Knack::for_success(sheet, attempt);
        }
        arms
    }

    #[inline]
    pub(crate) fn means(self, who: Who, intent: &Intent) -> Means {
        intent.means.unwrap_or_else(|| self.usual_means(who, intent))
    }

    /// His spell if he can cast one, and else his weapon.
    pub(crate) fn usual_means(self, who: Who, intent: &Intent) -> Means {
        let (status, draws) = (&self.statuses[who], intent.spare().is_some());
        let casts = self.spell(who, intent).is_some() && status.casts != Some(0) && !draws;
        match self.scene.things.weapon(status.hands.weapon) {
            _ if casts || intent.spell.is_some() => Means::Spell,
            Some(weapon)
                if weapon.used == Use::Melee && !draws && self.would_throw(who, intent, weapon) =>
            {
                Means::Throw
            }
            _ => Means::Weapon,
        }
    }

    /// The one that he names, or else the first of his that can attack.
    fn spell(self, who: Who, intent: &Intent) -> Option<Bolt> {
        let spells = &self.sheet(who).spells;
        match intent.spell {
            Some(named) => named.among(spells).copied().flatten(),
            None => spells.iter().copied().flatten().next(),
        }
    }

    /// His hands as they will be once he has drawn, or picked up, what he attacks with.
    #[inline]
    fn hold(self, who: Who, intent: &Intent, means: Means) -> Hold {
        let hands = self.statuses[who].hands;
        let hold =
            Hold { throws: means == Means::Throw, ..Hold::of(hands, self.has_both_arms(who)) };
        let fetched = match means {
            Means::Unarmed => {
                return Hold { hands: Hands { weapon: None, second: None, ..hands }, ..hold };
            }
            Means::Item => intent.item(),
            Means::Weapon | Means::Throw => intent.spare().and_then(|spare| self.spare(who, spare)),
            Means::Spell => None,
        };
        match fetched {
            None => hold,
            second if intent.off_hand => Hold { hands: Hands { second, ..hands }, ..hold },
            weapon => {
                let would_throw = |traits| self.would_throw(who, intent, traits);
                let throws =
                    hold.throws || self.scene.things.weapon(weapon).is_some_and(would_throw);
                Hold { hands: Hands { weapon, ..hands }, throws, is_fetched: true, ..hold }
            }
        }
    }

    /// He throws a weapon that is made for that, if the target is out of contact. With a spear he
    /// would rather charge, from as far as anybody can.
    fn would_throw(self, who: Who, intent: &Intent, weapon: Traits) -> bool {
        let run = self.sheet(who).speed.run().max(Distance::RUN);
        let strikes_within = if weapon.used == Use::Melee { run } else { Distance::CONTACT };
        let target = || intent.targets_as_named().find(|target| self.others(who).contains(*target));
        weapon.can_be_thrown()
            && target().is_some_and(|target| self.gap(who, target) > strikes_within)
    }

    /// How many he can attack in this way. One who cannot move at all attacks nobody.
    pub(crate) fn most_targets(self, who: Who, intent: &Intent) -> usize {
        if self.sheet(who).immobile { 0 } else { self.arms(who, intent).most_targets() }
    }
}

/// What he would attack with. Mostly that is the weapon that he came with, to wound.
#[inline(always)]
pub(super) fn arms_of<'a>(
    scene: &'a Scene,
    state: &State,
    who: Who,
    intent: &Intent,
) -> Cow<'a, Arms> {
    if intent.is_usual()
        && state.status(who).hands == scene.sheets[who].hands
        && state.has_both_arms(who)
    {
        return Cow::Borrowed(scene.arms.usual(who));
    }
    Cow::Owned(View { scene, state }.any_arms(who, intent))
}

/// Whether he holds the `usual` arms that he came with, which are for plain blows, and has not aimed.
#[inline(always)]
pub(crate) fn is_as_usual(sheet: &Sheet, status: &Status, usual: &Arms) -> bool {
    status.hands == sheet.hands && status.aim.is_none() && usual.is_melee() && !usual.has_poison
}
