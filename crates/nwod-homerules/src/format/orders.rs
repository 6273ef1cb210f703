//! Checking orders.

use dice_core::{Who, Within, ability::MOST, in_range};

use super::{Order, stage::Stage};
use crate::fight::{self, Action, Deed, Error, Problem, Situation, legal::legal, require};
use crate::rules::Way;

impl Order {
    fn check(&self, who: Who, path: String, stage: &mut Stage) -> Result<fight::Order, Error> {
        let (mut written, scene) = (self.action.clone(), &stage.scene);
        require(written.who.is_empty(), "who", Problem::NotInOrders)?;
        require(written.action != Deed::Delay, "action", Problem::DelayIsPlayed)?;
        require(written.distance_m.is_none(), "distance_m", Problem::DistanceIsSet)?;
        // His own name stands for whomever he will pick.
        let ways = [&mut written.toward, &mut written.away_from].into_iter().flatten();
        ways.filter(|name| *name == "@other").for_each(|name| *name = scene.cast.name(who).into());
        let conduct = written.read(who, scene, &Default::default())?;
        let target = scene.cast.find(&written.target).ok();
        require(
            target != Some(who) || written.action == Deed::Heal,
            "target",
            Problem::NeedsTarget,
        )?;
        let way = if let Action::Move(way) | Action::Run(way) = conduct.action {
            Some(way)
        } else {
            None
        };
        let goal =
            if let Some(Way::Toward(it) | Way::AwayFrom(it)) = way { Some(it) } else { None };

        // What no turn of the fight could make legal would be passed over in silence.
        let start = scene.start();
        let checked =
            legal(&Situation::of(who, scene, &start), fight::Conduct { uses: None, ..conduct });
        use Problem::{NeedsMap, NoBurstAsWritten, NotAGun, NotForMelee};
        checked.or_else(|error| match error.problem {
            NeedsMap | NoBurstAsWritten | NotAGun | NotForMelee => Err(error),
            _ => Ok(()),
        })?;
        if let (
            Some(gun),
            Action::Shoot(_, crate::rules::Trigger { bullets, .. }) | Action::Burst { bullets, .. },
        ) = (scene.sheets[who].gun(), conduct.action)
        {
            fight::legal::can_fire(gun, bullets, gun.rounds())?;
            require(
                gun.automatic || written.action == Deed::Shoot,
                "action",
                Problem::BurstNeedsAutomatic,
            )?;
        }

        let when = stage.scene.abilities.condition(&self.when).map_err(|error| error.widen())?;
        let (named, fires_what_is_left) =
            (target.or(goal.filter(|it| *it != who)), written.bullets.is_none());
        stage.scene.has_healing |= written.action == Deed::Heal && named.is_some();
        Ok(fight::Order { when, conduct, named, fires_what_is_left, path })
    }
}

impl Stage {
    /// Checks everybody's orders. Only a fight follows them, so no other kind minds whom they name.
    pub(super) fn take_orders(&mut self) -> Result<(), Error> {
        for who in self.cast.everybody().iter() {
            let (orders, sheet) =
                (self.fighters[who].orders.clone(), self.cast.path(who).to_owned());
            in_range("orders.length", orders.len() as f64, 0.0..=MOST as f64).within(&sheet)?;
            for (place, order) in orders.iter().enumerate() {
                let path = format!("orders.{place}");
                let checked = order.check(who, path.clone(), self).within(path).within(&sheet)?;
                self.scene.orders[who].push(checked);
            }
        }
        Ok(())
    }
}
