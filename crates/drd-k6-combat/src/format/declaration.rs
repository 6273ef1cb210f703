//! The written form of an intent.

use dice_core::setup;

use super::{Spell, Weapon};
use crate::fight::{Means, Move};
use crate::rules::{BodyPart, Effect, Kind, Task};
use crate::sheet::{DamageType, ranges};

setup! {
    /// An [`Intent`](crate::fight::Intent) with names in it, as a scenario gives it.
    pub struct Declaration: unnamed {
        required {}
        optional {
            /// Whose intent it is. An order has no use for it.
            #[serde(skip_serializing_if = "String::is_empty")]
            who: String = String::new(),
            /// Whom he attacks, or aims at.
            targets: Vec<String> = Vec::new(),
            /// With what; by default his spell if it can attack, and otherwise his weapon.
            means: Option<Means> = None,
            /// What he wants to do to them, best first.
            aims: Vec<Effect> = vec![Effect::Wound],
            /// What his successes do go to, chosen once the roll is known. Without it, his aims in order.
            spend: Option<Vec<Effect>> = None,
            /// The effect that `prevent` stops, if not the target's task, movement and spell.
            prevents: Option<Effect> = None,
            /// The type of damage, where his weapon has several.
            damage_type: Option<DamageType> = None,
            /// Where a serious wound would land.
            body_part: BodyPart = BodyPart::Leg,
            /// The game master's modifier to his roll for success.
            modifier: i32 {ranges::MODIFIER} = 0,
            /// What else he does.
            task: Option<Task> = None,
            /// The item that he picks up.
            item: Option<String> = None,
            /// The one whom he finishes off.
            victim: Option<String> = None,
            /// The hit points that he gives his patient, or else that are in the potion that he drinks.
            heals: i32 {0..=100} = 0,
            /// How he moves.
            movement: Option<Move> = None,
            /// Whom he moves towards or away from, if not his first target.
            relative_to: Option<String> = None,
            /// The one whom he heals.
            patient: Option<String> = None,
            /// The weapon that he draws, of those that he carries.
            draws: Option<Weapon> = None,
            /// Whether he draws it into his off hand.
            off_hand: bool = false,
            /// The spell that he attacks with, of those that he has.
            spell: Option<Spell> = None,
            /// The disadvantage that `hinder` gives; poor visibility, if left out.
            inflicts: Option<Kind> = None,
            /// What his successes go to against some of his targets, in place of `spend`.
            spend_on: Vec<SpendOn> = Vec::new(),
            /// Whether, if he attacks nobody and is charged, he stops and strikes back.
            meets_a_charge: bool = false,
            /// A counter of his that must be above 0, and falls by 1.
            #[serde(skip_serializing_if = "String::is_empty")]
            uses: String = String::new(),
        }
    }
}

setup! {
    /// What a fighter's successes against one of his targets go to.
    pub struct SpendOn {
        required {
            /// That target.
            target: String,
            /// The effects, in order.
            spend: Vec<Effect>,
        }
        optional {}
    }
}

impl Declaration {
    /// An intent of his, to do nothing as yet.
    pub fn new(who: impl Into<String>) -> Self {
        Self::unnamed().who(who)
    }

    /// Whether it says anything of how he attacks.
    pub(super) fn is_attack(&self) -> bool {
        let says_how = self.means.is_some() || self.damage_type.is_some() || self.spell.is_some();
        self.aims != [Effect::Wound] || says_how || self.spend.is_some()
    }

    /// Declares an attack on one target, to wound.
    pub fn attack(who: &str, target: &str) -> Self {
        Self::new(who).targets([target.into()])
    }
}
