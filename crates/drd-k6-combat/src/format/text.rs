//! Events and choices in a few words of English, for a log or a bot. `kostky` tells whole stories.

use std::fmt;

use super::{Choice, Declaration};
use crate::rules::{Effect, Event, Task};

impl Event {
    /// It in a few words, with these names for its characters.
    ///
    /// ```
    /// use drd_k6_combat::{Effect, Event, dice_core::Who};
    ///
    /// let floors = Event::Buys { who: Who(0), target: Who(1), effect: Effect::Floor };
    /// assert_eq!(floors.text(&["Kara".into(), "orc".into()]), "Kara buys floor against orc");
    /// ```
    pub fn text(&self, names: &[String]) -> String {
        use Event::*;
        let name = |who: dice_core::Who| who.name_in(names);
        let (who, what) = match *self {
            Roll { who, purpose, .. } => (who, format!("rolls for {purpose}")),
            Attacks { who, target, .. } => (who, format!("attacks {}", name(target))),
            FallsShort { who, target } => (who, format!("cannot reach {}", name(target))),
            CannotAttack { who, target } => (who, format!("cannot attack {}", name(target))),
            FinishesOff { who, target } => (who, format!("finishes off {}", name(target))),
            Heals { who, target, points, .. } => {
                (who, format!("heals {} by {points}", name(target)))
            }
            Compares { who, margin, .. } => (who, format!("has a margin of {margin}")),
            Earns { who, successes } => (who, format!("earns successes: {successes}")),
            Spend { who, successes, .. } => (who, format!("is to spend successes: {successes}")),
            Buys { who, target, effect } => {
                (who, format!("buys {effect} against {}", name(target)))
            }
            Begins { who, target, effect } => (who, format!("begins {effect} on {}", name(target))),
            Wounded { who, points, hp, .. } => (who, format!("takes {points}, and has {hp} left")),
            SeriouslyWounded { who, part } => (who, format!("is badly hurt in the {part}")),
            Does { who, task } => (who, format!("does the task {task}")),
            Takes { who, ref item, .. } => (who, format!("takes hold of {item}")),
            Moves { who, position } => (who, format!("moves to {position}")),
            Leaves { who, target, .. } => (who, format!("leaves a spell on {}", name(target))),
            Day(ref milestone) => return milestone.to_string(),
            Ability(ref told) => (told.who, told.text(names)),
            Poisoned { who } => (who, "is poisoned".into()),
            PoisonWorks { who } => (who, "feels the poison".into()),
            Resists { who } => (who, "resists".into()),
            IsOut { who } => (who, "is out".into()),
            Faints { who } => (who, "faints".into()),
            IsPrevented { who } => (who, "is prevented".into()),
            Escapes { who } => (who, "escapes".into()),
        };
        format!("{} {what}", name(who))
    }
}

/// Characters go by their numbers. [`Event::text`] has their names.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(&[]))
    }
}

/// His task, his move and his attack: `draw dagger + floor, wound orc`.
impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (targets, aims) = (self.targets.join(", "), self.task == Some(Task::Aim));
        let weapon = self.draws.as_ref().and_then(|it| it.preset()).map(|it| it.name());
        let object = [&self.item, &self.victim, &self.patient].into_iter().flatten().next();
        let object =
            weapon.or(object.map(String::as_str)).unwrap_or(if aims { &targets } else { "" });
        let spell = self.spell.as_ref().and_then(|it| it.preset()).map(|it| it.name());
        let means = spell.or(self.means.map(|it| it.name())).map(|it| format!(" ({it})"));
        let parts = [
            self.task.map(|task| format!("{task} {object}").trim_end().to_owned()),
            self.movement
                .map(|way| format!("{way} {}", self.relative_to.as_ref().unwrap_or(&targets))),
            (!aims && !targets.is_empty())
                .then(|| format!("{} {targets}{}", list(&self.aims), means.unwrap_or_default())),
        ];
        let parts = Vec::from_iter(parts.into_iter().flatten());
        if parts.is_empty() { f.write_str("wait") } else { f.write_str(&parts.join(" + ")) }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Intent(declaration) => declaration.fmt(f),
            Self::Spend(effects) => f.write_str(&list(effects)),
        }
    }
}

fn list(effects: &[Effect]) -> String {
    Vec::from_iter(effects.iter().map(|effect| effect.name())).join(", ")
}
