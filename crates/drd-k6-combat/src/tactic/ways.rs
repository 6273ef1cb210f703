//! The ways in which a fighter could attack.

use dice_core::{Group, Who};
use smallvec::SmallVec;

use crate::fight::{
    Armed, Intent, Matchups, Means, Object, Situation, View, is_as_usual, reach::reach,
    speed::top_speed,
};
use crate::rules::Task;
use crate::sheet::{Distance, ItemId, Range, Use};

/// One of them, and the time that it takes.
pub(super) struct Way<'a> {
    /// It has no targets yet.
    pub(super) intent: &'a Intent,
    pub(super) armed: Armed,
    /// How far it reaches in this round.
    pub(super) reach: Distance,
    /// The attacks that he gets in with it in a round.
    pub(super) rate: f32,
    /// What he has to spend this round on first, if anything.
    pub(super) first: Option<Task>,
    /// The most targets that it, his missiles and his sheet allow.
    pub(super) most_targets: usize,
}

impl<'a> Way<'a> {
    /// `None` if he has nothing left to shoot with it.
    #[inline(always)]
    pub(super) fn of(now: &Situation<'_>, intent: &'a Intent) -> Option<Self> {
        let (Situation { view, who, .. }, status) = (*now, now.status(now.who));
        let armed = Armed::for_intent(view, who, intent);
        let arms = armed.arms(view);
        // A bow that he has yet to take up will need them too.
        let needs_missiles =
            arms.takes_ammunition() || matches!(arms.weapon.used, Use::Bow | Use::Crossbow);
        let most_targets = match status.ammunition.filter(|_| needs_missiles) {
            Some(0) => return None,
            Some(missiles) if !arms.strikes_an_area() => arms.most_targets().min(missiles.into()),
            _ => arms.most_targets(),
        };
        let most_targets =
            now.sheet(who).targets.map_or(most_targets, |it| most_targets.min(it.into()));
        let is_crossbow = arms.weapon.used == Use::Crossbow;
        let first = intent.task.filter(|task| !task.leaves_time_for(arms));
        let first = first.or((is_crossbow && !status.loaded).then_some(Task::Load));
        // A crossbow shoots in every other round, but the bolt that is in it costs none.
        let rate = match (is_crossbow, first) {
            (false, _) => 1.0,
            (true, None) => 0.67,
            (true, Some(_)) => 0.5,
        };
        let reach = if view.is_spread { reach(view, who, intent, arms) } else { Distance::CONTACT };
        Some(Self { intent, armed, reach, rate, first, most_targets })
    }

    /// That of one who [has only blows](has_only_blows). With all of it known, most of the weighing compiles away.
    #[inline(always)]
    pub(super) fn plain_blows(who: Who) -> Self {
        let (intent, armed) = (
            const { &Intent { means: Some(Means::Weapon), ..Intent::WAIT } },
            Armed::as_he_came(who),
        );
        Self {
            intent,
            armed,
            reach: Distance::CONTACT,
            rate: 1.0,
            first: None,
            most_targets: usize::MAX,
        }
    }

    /// What it is worth to fight `target` this way from now on, beside what one attack is.
    pub(super) fn in_the_long_run(&self, now: &Situation<'_>, target: Who) -> f32 {
        let Situation { view, who, .. } = *now;
        let (arms, held) =
            (self.armed.arms(view), view.scene.things.weapon(now.status(who).hands.weapon));
        let dropped = held.filter(|_| arms.is_fetched && !arms.is_thrown);
        if arms.is_melee() || arms.is_thrown || arms.spell.is_some() {
            return if dropped.is_some() { 0.9 } else { 1.0 };
        }
        let shots = self.free_shots(view, target);
        match dropped.map(|it| it.used) {
            // He need never be hit.
            _ if shots.is_infinite() && !now.allies().has_several() => 3.0,
            // He would soon miss it.
            Some(Use::Melee) if shots < 6.0 => 0.5,
            Some(_) => 0.9,
            None => 1.0,
        }
    }

    /// The shots that he gets in as he falls back, before `target` can attack him.
    fn free_shots(&self, view: View<'_>, target: Who) -> f64 {
        let (who, his) = (self.armed.who, Armed::as_usual(view, target));
        let (run, step) =
            (top_speed(view, target), top_speed(view, who).half() * i32::from(self.rate == 1.0));
        let gap = view.gap(who, target) - run * i32::from(self.first.is_some());
        let room = gap.min(self.armed.reach(view))
            - his.arms(view).reach.map_or(Distance::CONTACT, Range::far_end);
        if room <= Distance::CONTACT {
            0.0
        } else {
            room.in_rounds() / (run - step).in_rounds().max(0.0)
        }
    }

    /// Its rate, and the rounds that pass before he can attack `enemy` so.
    #[inline(always)]
    pub(super) fn pace(
        &self,
        &Matchups { view, is_spread, .. }: &Matchups<'_>,
        enemy: Who,
    ) -> [f32; 2] {
        let (who, mut delay) =
            (self.armed.who, f32::from(self.first.is_some_and(|it| it != Task::Load)));
        // A charge counts as a round, for what he passes by and leaves behind.
        delay += f32::from(
            is_spread && self.armed.arms(view).is_melee() && !view.in_contact(who, enemy),
        );
        if is_spread && view.gap(who, enemy) > self.reach {
            let (to_go, run) =
                (view.gap(who, enemy) - self.reach, top_speed(view, who).max(Distance::CRAWL));
            delay += (to_go.in_rounds() / run.in_rounds()).ceil() as f32;
        }
        [self.rate, delay]
    }
}

/// Whether he is in the thick of a melee that nothing has disturbed, with just the weapon that he came with.
#[inline(always)]
pub(super) fn has_only_blows(now: &Situation<'_>) -> bool {
    let (sheet, status) = (now.sheet(now.who), now.status(now.who));
    let is_simple =
        sheet.spells.is_empty() && sheet.targets.is_none() && !sheet.immobile && status.is_armed();
    is_simple
        && !now.view.is_spread
        && !is_hindered(now)
        && is_as_usual(sheet, status, now.view.scene.arms.usual(now.who))
}

/// Whether an attack on one in reach may be illegal: for a serious wound, for a weapon to be drawn,
/// or for a circumstance, of which it is quickest to ask whether anybody has one.
#[inline(always)]
pub(super) fn is_hindered(now: &Situation<'_>) -> bool {
    let status = now.status(now.who);
    !(status.serious_wounds.is_empty()
        && status.spares.is_empty()
        && now.view.conditions.all.is_empty())
}

/// Each spell, the weapon in his hand, each that he carries, each at his feet, and his hands.
pub(super) fn each_way(now: &Situation<'_>, mut weigh: impl FnMut(&Way<'_>)) {
    let Situation { view, who, .. } = *now;
    let (sheet, status, with) =
        (now.sheet(who), now.status(who), |means| Intent::WAIT.means(means));
    let mut try_out = |intent: Intent| {
        let rises =
            intent.task.is_none() && now.can_stand_up() && view.arms(who, &intent).is_melee();
        let intent = if rises { intent.task(Task::StandUp) } else { intent };
        let Some(way) = Way::of(now, &intent) else { return };
        weigh(&way);
        // A sword also stabs, which tells only against one who is less proof against that.
        let (arms, soaks) =
            (way.armed.arms(view), |enemy, damage_type| now.sheet(enemy).soaks(damage_type));
        for other in arms.better.other_types.iter().filter(|_| view.scene.has_resistances) {
            let soaks_less = |enemy| soaks(enemy, other) < soaks(enemy, arms.damage_type);
            if now.enemies().iter().any(soaks_less) || view.scene.abilities.tells_types_apart() {
                Way::of(now, &intent.damage_type(other)).iter().for_each(&mut weigh);
            }
        }
    };
    let spells = (0..).zip(&sheet.spells).filter(|(_, it)| it.is_some() && status.casts != Some(0));
    for (nth, (place, _)) in spells.enumerate() {
        try_out(if nth == 0 { with(Means::Spell) } else { with(Means::Spell).casting(place) });
    }
    try_out(with(Means::Weapon));
    let held = view.scene.things.weapon(status.hands.weapon);
    // He does not throw away his last spear.
    if status.ammunition > Some(1)
        && held.is_some_and(|it| it.used == Use::Melee && it.can_be_thrown())
    {
        try_out(with(Means::Throw));
    }
    for spare in status.spares.iter() {
        let drawn = with(Means::Weapon).drawing(spare.0);
        try_out(drawn);
        if view.scene.things.weapon(view.spare(who, spare)).is_some_and(|it| it.can_be_thrown()) {
            try_out(drawn.means(Means::Throw));
        }
        if status.is_armed() && status.hands.second.or(status.hands.shield).is_none() {
            try_out(Intent { off_hand: true, ..drawn });
        }
    }
    for item in at_his_feet(now) {
        try_out(Intent { object: Object::Item(item), ..with(Means::Item).task(Task::PickUp) });
    }
    if held.is_some_and(|it| it.used != Use::Melee) || !view.has_both_arms(who) {
        try_out(with(Means::Unarmed));
    }
}

/// The weapons that lie where he stands and that no ally reaches for, by name.
fn at_his_feet(now: &Situation<'_>) -> SmallVec<[ItemId; 4]> {
    let (Situation { view, who, .. }, things) = (*now, &now.view.scene.things);
    let is_wanted = |item| {
        (now.allies() - Group::of(who)).iter().any(|it| view.intent(it).item() == Some(item))
    };
    let here =
        view.ground.iter().filter(|(_, place)| *place == now.status(who).position).map(|it| it.0);
    let mut weapons = SmallVec::<[_; 4]>::from_iter(
        here.filter(|it| things[*it].weapon.is_some() && !is_wanted(*it)),
    );
    weapons.sort_unstable_by_key(|item| &things[*item].name);
    weapons
}
