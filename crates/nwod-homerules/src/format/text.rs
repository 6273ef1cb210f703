//! Events and actions in a few words of English, for a log or a bot. `kostky` tells whole stories.

use std::fmt;

use super::Declaration;
use crate::rules::Event;

impl Event {
    /// It in a few words, with these names for its characters.
    ///
    /// ```
    /// use nwod_homerules::{Event, dice_core::Who};
    ///
    /// let shoots = Event::Shoots { who: Who(0), target: Who(1), bullets: 3 };
    /// assert_eq!(shoots.text(&["Ann".into(), "Bob".into()]), "Ann fires 3 at Bob");
    /// assert_eq!(shoots.to_string(), "#0 fires 3 at #1");
    /// ```
    pub fn text(&self, names: &[String]) -> String {
        use Event::*;
        let name = |who: dice_core::Who| who.name_in(names);
        let (who, what) = match *self {
            Roll { who: None, purpose, .. } => return format!("a roll for {purpose}"),
            Roll { who: Some(who), purpose, .. } => (who, format!("rolls for {purpose}")),
            TakesPlace { who, place } => (who, format!("is number {place} in the order")),
            Shoots { who, target, bullets } => {
                (who, format!("fires {bullets} at {}", name(target)))
            }
            Sprays { who, target, .. } => (who, format!("fires a burst at {}", name(target))),
            Strikes { who, target, .. } => (who, format!("strikes at {}", name(target))),
            CannotReach { who, target } => (who, format!("cannot reach {}", name(target))),
            Delays { who, target } => (who, format!("waits for {}", name(target))),
            Heals { who, target } => (who, format!("heals {}", name(target))),
            Aims { who, bonus } => (who, format!("aims, for +{bonus}")),
            Hit { who, points, .. } => (who, format!("is hit for {points}")),
            Threatened { who, bullets, .. } => (who, format!("is in the way of {bullets}")),
            Wounded { who, points, damage_type, .. } => {
                (who, format!("takes {points} {damage_type}"))
            }
            Healed { who, points, damage_type } => (who, format!("heals {points} {damage_type}")),
            Shocked { who, points } => (who, format!("has {points} of shock")),
            Moves { who, distance_m, .. } => (who, format!("moves {} m", f64::from(distance_m))),
            Day(ref milestone) => return milestone.to_string(),
            Ability(ref told) => (told.who, told.text(names)),
            Untreated { who } => (who, "is left untreated".into()),
            Surrenders { who } => (who, "gives up".into()),
            Reloads { who, .. } => (who, "reloads".into()),
            Waits { who } => (who, "waits".into()),
            Charges { who } => (who, "charges".into()),
            Dodges { who } => (who, "dodges".into()),
            Missed { who } => (who, "is missed".into()),
            LosesAction { who, .. } => (who, "loses an action to shock".into()),
            Recovers { who } => (who, "shakes off the shock".into()),
            Bleeds { who, .. } => (who, "bleeds".into()),
            LosesBlood { who } => (who, "loses blood".into()),
            StopsBleeding { who } => (who, "stops bleeding".into()),
            Regenerates { who } => (who, "regenerates".into()),
            KnockedOut { who, .. } => (who, "is knocked out".into()),
            PassesOut { who } => (who, "passes out".into()),
            ComesRound { who } => (who, "comes round".into()),
            GoesDown { who } => (who, "goes down".into()),
            Dies { who } => (who, "dies".into()),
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

/// As a player would say it: `shoot Bob ×3`, `run toward Bob`.
impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = [
            Some(self.target.clone()).filter(|target| !target.is_empty()),
            self.bullets.or(self.points).map(|count| format!("×{count}")),
            self.after.as_ref().map(|other| format!("after {other}")),
            self.toward.as_ref().map(|other| format!("toward {other}")),
            self.away_from.as_ref().map(|other| format!("away from {other}")),
            self.to.map(|[x, y]| format!("to {x}, {y}")),
            self.head.then(|| "at the head".into()),
            self.unarmed.then(|| "unarmed".into()),
            self.willpower.then(|| "with Willpower".into()),
            self.spray_rest.then(|| "spraying the rest".into()),
        ];
        write!(f, "{}", self.action)?;
        details.iter().flatten().try_for_each(|detail| write!(f, " {detail}"))
    }
}
