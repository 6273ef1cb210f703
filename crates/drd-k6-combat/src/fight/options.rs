//! The plain intents that are open to a fighter, as a player is offered them.

use dice_core::{Group, Who};

use super::{Intent, Means, Movement, Object, Situation};
use crate::rules::{Effect, Lasts, Restriction, Task};

impl Situation<'_> {
    /// Wounds, then tasks and moves, then manoeuvres. None takes a potion or the table's call.
    pub(crate) fn plain_intents(&self) -> Vec<Intent> {
        let wounds = self.all_ways().flat_map(|way| self.wounds(way));
        let all = wounds.chain(self.tasks()).chain(self.moves());
        let all = all.chain(self.aiming()).chain(self.manoeuvres());
        all.filter(|intent| self.can(intent)).collect()
    }

    /// For advice: also each set of targets, each manoeuvre alone, and each shot while falling back.
    /// Finishing off wins nothing.
    pub(crate) fn intents_worth_trying(&self) -> Vec<Intent> {
        /// More enemies than this have too many sets to try.
        const FEW: usize = 8;
        let mut intents = self.plain_intents();
        intents.retain(|intent| !intent.does(Task::FinishOff));
        let sets = self.all_ways().flat_map(|way| {
            let crowds =
                self.crowds(way, self.in_reach(way)).into_iter().filter(|it| it.len() <= FEW);
            let sets = crowds.flat_map(Group::subsets).filter(|set| set.len() > 1);
            sets.map(move |targets| Intent { targets, ..way })
        });
        let alone = intents.iter().filter(|it| it.aims.len() > 1).map(|it| it.aims([it.aims[0]]));
        let more = Vec::from_iter(sets.chain(alone).filter(|intent| self.can(intent)));
        intents.extend(more);
        let nearest = self.enemies().iter().min_by_key(|enemy| self.view.gap(self.who, *enemy));
        let shots = intents.iter().filter(|it| !it.targets.is_empty() && !self.is_melee(it));
        let falling_back =
            shots.filter_map(|shot| Some(shot.movement(Movement::Retreat(nearest?))));
        intents.extend(Vec::from_iter(falling_back.filter(|intent| self.can(intent))));
        intents
    }

    /// Each spell, the weapon in his hand, each spare one, and one that lies there if he has none.
    fn all_ways(&self) -> impl Iterator<Item = Intent> {
        let (status, with) = (self.status(self.who), |means| Intent::WAIT.means(means));
        let spells = (0..).zip(&self.sheet(self.who).spells);
        let spells =
            spells.filter(|(_, bolt)| bolt.is_some()).enumerate().map(move |(nth, (at, _))| {
                if nth == 0 { with(Means::Spell) } else { with(Means::Spell).casting(at) }
            });
        let in_hand = self.rising(with(Means::Weapon));
        let thrown = self.is_melee(&in_hand).then(|| with(Means::Throw));
        let drawn = status.spares.iter().map(move |spare| with(Means::Weapon).drawing(spare.0));
        let second = drawn.clone().map(|way| Intent { off_hand: true, ..way });
        let second = second.filter(|_| status.is_armed() && status.hands.second.is_none());
        let fetched =
            self.pick_ups().filter(|_| !status.is_armed()).map(|it| it.means(Means::Item));
        spells.chain([in_hand]).chain(thrown).chain(drawn).chain(fetched).chain(second)
    }

    /// Each enemy alone, and as many at once as he can get at.
    fn wounds(&self, way: Intent) -> impl Iterator<Item = Intent> {
        let in_reach = self.in_reach(way);
        let several = self.crowds(way, in_reach).into_iter().map(move |crowd| {
            crowd.iter().take(self.view.most_targets(self.who, &way)).collect::<Group>()
        });
        let sets = in_reach.iter().map(Group::of).chain(several.filter(|set| set.len() > 1));
        sets.map(move |targets| Intent { targets, ..way })
    }

    fn in_reach(&self, way: Intent) -> Group {
        let can_attack = |enemy: &Who| self.can(&Intent { targets: Group::of(*enemy), ..way });
        self.enemies().iter().filter(can_attack).collect()
    }

    /// One blow or one area reaches only those who stand together.
    fn crowds(&self, way: Intent, mut enemies: Group) -> Vec<Group> {
        let (one_place, mut crowds) =
            (self.view.arms(self.who, &way).strikes_one_place(), Vec::new());
        while let Some(first) = enemies.first() {
            let is_with_him = |other: &Who| !one_place || self.view.in_contact(first, *other);
            crowds.push(enemies.iter().filter(is_with_him).collect());
            enemies = enemies.iter().filter(|other| !is_with_him(other)).collect();
        }
        crowds
    }

    fn tasks(&self) -> impl Iterator<Item = Intent> {
        let Self { who, view, .. } = *self;
        let (status, does) = (self.status(who), |task| Intent::WAIT.task(task));
        let can_clear = view.conditions.in_force_on(who).any(|it| it.lasts == Lasts::UntilCleared);
        let own = [
            (!view.sheet(who).immobile, Task::FullDefence),
            (true, Task::Ward),
            (!status.loaded, Task::Load),
            (self.is(who, Restriction::Floored), Task::StandUp),
            (can_clear, Task::Clear),
        ];
        let fallen = self.fallen() & view.scene.cast.enemies_of(who);
        (own.into_iter().filter(|(is_of_use, _)| *is_of_use).map(move |(_, task)| does(task)))
            .chain(status.spares.iter().map(|spare| Intent::WAIT.drawing(spare.0)))
            .chain(self.pick_ups())
            .chain(fallen.iter().filter(|it| !self.status(*it).dead).map(Intent::finish_off))
    }

    /// For one who shoots or casts, and has not aimed yet.
    fn aiming(&self) -> impl Iterator<Item = Intent> {
        let is_of_use = !self.is_melee(&Intent::WAIT) && !self.status(self.who).has_aimed();
        self.enemies().iter().filter(move |_| is_of_use).map(Intent::aim_at)
    }

    fn pick_ups(&self) -> impl Iterator<Item = Intent> {
        let items = self.view.lying_about().filter(|_| !self.sheet(self.who).immobile);
        items.map(|item| Intent { object: Object::Item(item), ..Intent::WAIT.task(Task::PickUp) })
    }

    /// Toward each place where enemies stand, away from the nearest, and nowhere.
    fn moves(&self) -> impl Iterator<Item = Intent> {
        let Self { who, view, .. } = *self;
        let enemies = if view.sheet(who).immobile { Group::EMPTY } else { self.enemies() };
        let is_first_there = move |enemy: &Who| {
            let mut there = [who].into_iter().chain(enemies.iter());
            there.find(|other| view.in_contact(*other, *enemy)) == Some(*enemy)
        };
        let go = |movement| Intent::WAIT.movement(movement);
        let onward = enemies.iter().filter(is_first_there);
        let nearest = enemies.iter().min_by_key(|enemy| view.gap(who, *enemy));
        let usual = view.usual_means(who, &Intent::WAIT);
        let onward =
            onward.map(move |it| go(Movement::Approach(it)).means(usual).meeting_a_charge());
        let away = nearest.into_iter().flat_map(|it| [Movement::Retreat(it), Movement::Flee(it)]);
        onward.chain(away.map(go)).chain([Intent::WAIT])
    }

    /// Each goes with a wound, so that he has a choice once he has rolled.
    fn manoeuvres(&self) -> impl Iterator<Item = Intent> {
        let with_weapon = Intent::WAIT.means(Means::Weapon);
        let way = if self.is_melee(&with_weapon) {
            with_weapon
        } else {
            with_weapon.means(Means::Unarmed)
        };
        let way = self.rising(way);
        self.enemies().iter().flat_map(move |enemy| {
            let effects = self.effects_on(enemy).filter(|(is_of_use, _)| *is_of_use);
            let attack = Intent { targets: Group::of(enemy), ..way };
            effects.map(move |(_, effect)| attack.aims([effect, Effect::Wound]))
        })
    }

    fn effects_on(&self, enemy: Who) -> impl Iterator<Item = (bool, Effect)> + use<> {
        let (his, is_down) = (self.sheet(enemy), self.is(enemy, Restriction::Floored));
        let is_held =
            self.view.conditions.in_force_on(self.who).any(|it| it.by == Some(enemy.into()));
        let casts = !his.spells.is_empty();
        [
            (is_held, Effect::BreakHold),
            (!is_down, Effect::Floor),
            (is_down && !self.is(enemy, Restriction::Pinned), Effect::Pin),
            (!self.is(enemy, Restriction::Grabbed), Effect::Grab),
            (self.status(enemy).is_armed(), Effect::Disarm),
            (true, Effect::Push),
            (his.hands.shield.is_some(), Effect::BypassShield),
            (his.incomplete_armor, Effect::BypassArmor),
            (casts && !self.is(enemy, Restriction::Silenced), Effect::Silence),
        ]
        .into_iter()
    }

    /// One who is floored can stand up and strike in the same round.
    fn rising(&self, way: Intent) -> Intent {
        if self.is_melee(&way) && self.can_stand_up() { way.task(Task::StandUp) } else { way }
    }

    fn is_melee(&self, way: &Intent) -> bool {
        self.view.arms(self.who, way).is_melee()
    }
}
