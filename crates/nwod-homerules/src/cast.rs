use dice_core::{Roster, Who, Within};

use crate::{
    Attack, Bleeding, Character, DamageType, Error, Nature, Options, Problem, Shock, Status, Track,
    status::{Attacked, Whom},
    wounds::Body,
};

/// The checked characters of a scene, and the way from a sheet to a [`Status`] and back.
#[derive(Clone, Debug)]
pub(crate) struct Cast {
    pub(crate) options: Options,
    pub(crate) roster: Roster,
    sheets: Vec<Character>,
    statuses: Vec<Status>,
    /// Those whom somebody has attacked, but who are not in this scene.
    absent: Vec<String>,
}

impl Cast {
    /// Characters in fields of their own. One without a name takes his field's.
    pub(crate) fn of_roles<const N: usize>(
        options: Options,
        roles: [(&str, Character); N],
    ) -> Result<Self, Error> {
        Self::new(options, roles.map(|(role, sheet)| (role.into(), sheet.or_named(role))))
    }

    /// Characters in a list, which must have `least` or more.
    pub(crate) fn of_list<'a>(
        options: Options,
        list: &str,
        least: usize,
        sheets: impl ExactSizeIterator<Item = &'a Character>,
    ) -> Result<Self, Error> {
        Roster::check_size(list, sheets.len(), least)?;
        let lone_name = if sheets.len() == 1 { "character" } else { "" };
        let placed = sheets
            .enumerate()
            .map(|(at, sheet)| (format!("{list}.{at}"), sheet.clone().or_named(lone_name)));
        Self::new(options, placed)
    }

    /// Characters, each with the path to him.
    pub(crate) fn new(
        options: Options,
        placed: impl IntoIterator<Item = (String, Character)>,
    ) -> Result<Self, Error> {
        options.variant.check_ranges().within("variant")?;
        let (mut roster, mut sheets) = (Roster::default(), Vec::new());
        for (path, sheet) in placed {
            sheet.check().within(&path)?;
            roster.add(&sheet.name).map_err(|e| Error::new("name", e.into()).within(&path))?;
            sheets.push(sheet);
        }
        let mut absent = Vec::new();
        let statuses = sheets.iter().map(|sheet| read(sheet, &roster, &mut absent)).collect();
        Ok(Self { options, roster, sheets, statuses, absent })
    }

    pub(crate) fn names(&self) -> &[String] {
        self.roster.names()
    }

    pub(crate) fn sheet(&self, who: Who) -> &Character {
        &self.sheets[who]
    }

    /// His status as the scene begins.
    pub(crate) fn status(&self, who: Who) -> Status {
        self.statuses[who]
    }

    pub(crate) fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    pub(crate) fn body<'a>(&'a self, who: Who, status: &'a mut Status) -> Body<'a> {
        Body { who, sheet: self.sheet(who), status, options: &self.options }
    }

    /// Fails if he is down or in shock as the scene begins.
    pub(crate) fn check_can_act(&self, who: Who, path: &str) -> Result<(), Error> {
        let status = self.status(who);
        if status.is_down() || status.shock() > 0 {
            let name = self.sheet(who).name.clone();
            return Err(Error::new(path, Problem::CannotAct { name }));
        }
        Ok(())
    }

    /// His sheet, with `status` written on it.
    pub(crate) fn character(&self, who: Who, status: &Status) -> Character {
        let attack = |Attacked { target, melee }| {
            let name = match target {
                Whom::Here(who) => &self.names()[who],
                Whom::Absent(place) => &self.absent[usize::from(place)],
            };
            Attack::new(name).melee(melee)
        };
        let bleeding = || Bleeding::new(status.bleeding).next_in_turns(status.bleeds_in);
        Character {
            damage: status.track.damage(),
            shock: Shock::new()
                .lasting(status.lasting_shock)
                .brief(status.brief_shock)
                .began_this_turn(status.shock_is_new),
            bleeding: status.is_bleeding().then(bleeding),
            unconscious: status.unconscious,
            knocked_out_turns: status.knocked_out.into(),
            rounds_left: status.rounds_left.map(i32::from),
            aimed_turns: status.aimed.into(),
            defense_spent: status.defense_spent.into(),
            dodging: status.dodging,
            attacked_this_turn: status.attacked_now.map(attack),
            attacked_last_turn: status.attacked_before.map(attack),
            ..self.sheet(who).clone()
        }
    }
}

impl Character {
    pub(crate) fn or_named(self, name: &str) -> Self {
        if self.name.is_empty() { self.name(name) } else { self }
    }
}

/// Reads the status off a checked sheet, whose numbers all fit.
fn read(sheet: &Character, roster: &Roster, absent: &mut Vec<String>) -> Status {
    let mut attacked = |attack: &Attack| {
        let target = roster.find(&attack.target).map(Whom::Here).unwrap_or_else(|_| {
            absent.push(attack.target.clone());
            Whom::Absent((absent.len() - 1) as u8)
        });
        Attacked { target, melee: attack.melee }
    };
    let mut track = Track::new(sheet.health() as u8);
    track.mark(DamageType::Aggravated, sheet.damage.aggravated as u32);
    track.mark(DamageType::Lethal, sheet.damage.lethal as u32);
    track.mark(DamageType::Bashing, sheet.damage.bashing as u32);
    // The dead neither bleed nor are in shock. Nor does a vampire bleed, or gauru keep his shock.
    let bleeding =
        sheet.bleeding.as_ref().filter(|_| !track.is_dead() && sheet.nature != Nature::Vampire);
    let has_none = track.is_dead() || sheet.nature == Nature::Gauru;
    let shock = if has_none { &Shock::new() } else { &sheet.shock };
    Status {
        track,
        lasting_shock: shock.lasting as u16,
        brief_shock: shock.brief as u16,
        shock_is_new: shock.began_this_turn,
        bleeding: bleeding.map_or(0, |bleeding| bleeding.successes_needed as u16),
        bleeds_in: bleeding.map_or(0, |bleeding| bleeding.next_in_turns as u8),
        unconscious: sheet.unconscious,
        knocked_out: sheet.knocked_out_turns as u16,
        rounds_left: sheet.rounds_left.map(|rounds| rounds as u16),
        aimed: sheet.aimed_turns.min(crate::firing::MAX_AIM.into()) as u8,
        defense_spent: sheet.defense_spent as u8,
        dodging: sheet.dodging,
        attacked_now: sheet.attacked_this_turn.as_ref().map(&mut attacked),
        attacked_before: sheet.attacked_last_turn.as_ref().map(&mut attacked),
    }
}
