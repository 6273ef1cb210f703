//! What an attack is worth: the harm that its target does in a round, times the share of him that it takes.

use dice_core::{Group, Who};
use smallvec::SmallVec;

use crate::fight::{Armed, Exchange, Intent, Matchups, Opponent, Situation, View};
use crate::sheet::Use;

/// So that there is still a best choice against the harmless and the invulnerable.
const TRACE: f32 = 1e-3;

/// The last blow wastes about two points.
#[inline(always)]
fn share_of_a_point(hp: f32) -> f32 {
    1.0 / (hp + 2.0)
}

/// Each side's enemies, sized up when its first fighter chooses.
#[derive(Default)]
pub(crate) struct FoesBySide(SmallVec<[(Group, Foes); 2]>);

#[derive(Default, derive_more::Deref)]
#[deref(forward)]
pub(super) struct Foes(SmallVec<[Foe; 8]>);

#[derive(derive_more::Deref)]
pub(super) struct Foe {
    #[deref]
    pub(super) opponent: Opponent,
    /// How many attacks he makes in a round.
    attacks: f32,
    /// Those whom he can get at, and the chance for each that he goes for him.
    threatens: (Group, f32),
    hp: f32,
    /// The share of him that a point of harm takes.
    per_point: f32,
    /// The harm that has been aimed at him in this round, in whole 1024ths, so that no order of adding tells.
    aimed: u32,
    /// 1, falling to a half where that should put him out anyway, and further beyond.
    need: f32,
}

impl FoesBySide {
    #[inline(always)]
    pub(super) fn of(&mut self, now: &Situation<'_>) -> &mut Foes {
        let place =
            self.0.iter().position(|(allies, _)| allies.contains(now.who)).unwrap_or_else(|| {
                let (enemies, last) = (now.enemies(), self.0.len());
                self.0.push((now.view.standing() - enemies, Foes::default()));
                let (allies, foes) = &mut self.0[last];
                foes.size_up(now, *allies, enemies);
                last
            });
        &mut self.0[place].1
    }
}

impl Foes {
    /// Adds these `enemies`, with what his allies have declared against each.
    fn size_up(&mut self, now: &Situation<'_>, allies: Group, enemies: Group) {
        let view = now.view;
        enemies.iter().for_each(|enemy| self.0.push(Foe::of(view, allies, enemy)));
        (allies - Group::of(now.who))
            .iter()
            .for_each(|ally| self.hear(view, ally, view.intent(ally)));
    }

    /// Takes note of an ally's intent.
    #[inline(always)]
    pub(super) fn hear(&mut self, view: View<'_>, ally: Who, intent: &Intent) {
        if !intent.targets.is_empty() {
            self.note(&Matchups::of(view, &Armed::for_intent(view, ally, intent)), intent.targets);
        }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, his: &Matchups<'_>, targets: Group) {
        let count = if targets.has_several() { targets.len() } else { 1 };
        for foe in self.0.iter_mut().filter(|foe| targets.contains(foe.who)) {
            foe.aimed += (1024.0 * his.against(foe.opponent, count).deals[0]) as u32;
            let (hp, aimed) = (foe.hp, foe.aimed as f32 / 1024.0);
            foe.need = hp * hp * hp / (hp * hp * hp + aimed * aimed * aimed);
        }
    }
}

impl Foe {
    #[inline(always)]
    fn of(view: View<'_>, allies: Group, who: Who) -> Self {
        let armed = Armed::as_usual(view, who);
        let within = |reach| allies.iter().filter(|it| view.gap(who, *it) <= reach).collect();
        let (in_reach, arms) =
            (if view.is_spread { within(armed.reach(view)) } else { allies }, armed.arms(view));
        let attacks = match arms.spell {
            _ if view.sheet(who).immobile => 0.0,
            Some(_) => arms.most_targets().min(allies.len()) as f32,
            None if arms.weapon.used == Use::Crossbow => 0.5,
            None => 1.0,
        };
        let threatens = (in_reach, (attacks / in_reach.len().max(1) as f32).min(1.0));
        let hp = view.status(who).hp as f32;
        Self {
            attacks,
            threatens,
            hp,
            per_point: share_of_a_point(hp),
            aimed: 0,
            need: 1.0,
            opponent: (&armed).into(),
        }
    }

    /// Whether he can shoot or cast at any of the side from where he is, and so will not come closer.
    pub(super) fn shoots_at_us(&self, view: View<'_>) -> bool {
        !self.threatens.0.is_empty() && !Armed::as_usual(view, self.who).arms(view).is_melee()
    }

    /// What it is worth to attack him as one of so many `targets`, at a `rate` a round, after a `delay`.
    #[inline(always)]
    pub(super) fn worth(
        &self,
        matchups: &Matchups<'_>,
        targets: usize,
        [rate, delay]: [f32; 2],
    ) -> f32 {
        let (Matchups { own, .. }, Exchange { deals, takes }) =
            (*matchups, matchups.against(self.opponent, targets));
        let answers = if self.threatens.0.contains(own.who) { self.threatens.1 } else { 0.0 };
        let harm = rate * (deals[0] + answers * (deals[1] - deals[0]) + TRACE);
        let (threat, per_point) = (self.attacks * takes[0] + TRACE, share_of_a_point(matchups.hp));
        let share = harm * self.per_point;
        let worth = threat * share * self.need;
        // His attack is also his defence against one who attacks him back. A worse one leaves it worth something.
        let parried = harm * answers * (takes[0] - takes[1]) * per_point;
        let worth = worth + parried.max(-0.9 * worth);
        // A delay counts by how soon either of the two would have fallen.
        if delay > 0.0 { worth / (1.0 + delay * (share + threat * per_point + 0.1)) } else { worth }
    }
}

/// What it is worth to attack this enemy alone, in this way and now.
pub(super) fn rate(now: &Situation<'_>, way: &Intent, enemy: Who) -> f32 {
    let mut foes = Foes::default();
    foes.size_up(now, now.allies(), Group::of(enemy));
    foes[0].worth(
        &Matchups::of(now.view, &Armed::for_intent(now.view, now.who, way)),
        1,
        [1.0, 0.0],
    )
}
