//! The game master's word: what changes a play's scene, beside its own rules.

use dice_core::{
    Who,
    notation::{Data, Expr, Limits},
    play,
};
use serde_json::{Value, json};

use super::{Circumstance, Host, Storable, Wound, host::Fields, sheets};
use crate::{
    data::{drop_nulls, to_json},
    error::Error,
    input::Document,
    names::fold,
    report::Amendment,
    wording::Words,
};

pub(super) struct GameMaster<'a, G: Storable> {
    pub(super) play: &'a mut dice_core::Play<G>,
    pub(super) host: &'a Host<G>,
    pub(super) names: Vec<String>,
    pub(super) words: Words,
}

impl<G: Storable> GameMaster<'_, G> {
    pub(super) fn set(self, settings: &Fields) -> Result<(), Error> {
        let before = to_json(&self.play.scene());
        let mut scene = Document::from(before.clone());
        settings.iter().try_for_each(|(path, value)| scene.set(path, value.clone()))?;
        // A field that is set to null goes back to its default.
        let mut scene = Value::from(scene);
        drop_nulls(&mut scene);
        let scene = self.words.read(&scene)?;
        let word = Amendment::between(&before, &to_json(&scene));
        self.amend(scene, &word)
    }

    pub(super) fn join(self, given: &Fields) -> Result<(), Error> {
        let (mut scene, newcomers) = (to_json(&self.play.scene()), self.newcomers(given)?);
        let who = Vec::from_iter(newcomers.iter().map(|it| sheets::text(it, "name"))).join(", ");
        let list = scene.get_mut(self.host.players).and_then(Value::as_array_mut);
        list.ok_or_else(|| Error::new("missing-field", self.host.players, json!({})))?
            .extend(newcomers.into_iter().map(Value::from));
        let scene = self.words.read(&scene)?;
        self.amend(scene, &Amendment::Join { who })
    }

    /// A bare `goblin` beside "goblin 1" is like him too.
    fn newcomers(&self, given: &Fields) -> Result<Vec<Fields>, Error> {
        let (mut given, name) = (given.clone(), sheets::text(given, "name"));
        let is_numbered = |it: &String| *it != name && sheets::unnumbered(it) == name;
        let like = match given.remove("like") {
            Some(like) => self.words.read::<String>(&like).map_err(|it| it.within(&"like"))?,
            None if given.len() == 1 && self.names.iter().any(is_numbered) => {
                given.clear();
                name
            }
            None => return Ok(vec![given]),
        };
        let kin = self.names.iter().position(|it| fold(sheets::unnumbered(it)) == fold(&like));
        let who = self.find(&like, "like").map(Who::index).or_else(|error| kin.ok_or(error))?;
        let [came, _] = sheets::came_and_left(self.play, self.host, self.words)?;
        let mut sheet = came.into_iter().nth(who).unwrap_or_default();
        (self.host.unhurt)(&mut sheet);
        sheet.remove("id");
        if sheet.contains_key("side") {
            sheet["side"] = sheets::side(&sheet).into();
        }
        let count = given
            .remove("count")
            .map_or(Ok(1), |it| self.words.read::<u8>(&it))
            .map_err(|it| it.within(&"count"))?;
        Error::check_range("count", count.into(), 1.0..=128.0)?;
        let (mut names, mut all) = (self.names.clone(), Vec::new());
        for _ in 0..count {
            names.push(sheets::next_name(&self.names[who], &names));
            let mut sheet = Document::from(Value::from(sheet.clone()));
            sheet.set("name", names.last().cloned())?;
            given.iter().try_for_each(|(path, value)| sheet.set(path, value.clone()))?;
            all.push(sheet.value().as_object().cloned().unwrap_or_default());
        }
        Ok(all)
    }

    pub(super) fn wound(
        self,
        Wound { who, points, damage_type }: &Wound,
        heals: bool,
    ) -> Result<(), Error> {
        let his = self.find(who, "who")?;
        let who = self.names[his].clone();
        let (mut wound, word) = match heals {
            true => (play::Wound::healed(his, *points), Amendment::Heal { who }),
            false => (play::Wound::taken(his, *points), Amendment::Hurt { who }),
        };
        let known = |it: &String| self.key(it, self.host.damage_types, "damage_type");
        wound.damage_type = damage_type.as_ref().map(known).transpose()?;
        self.play.improvise(word.note(), &wound).map_err(|error| self.words.error(error))
    }

    pub(super) fn circumstance(
        self,
        Circumstance { who, what, amount }: &Circumstance,
    ) -> Result<(), Error> {
        let (his, mut scene) = (self.find(who, "who")?, self.play.scene());
        let what = self.key(what, &self.host.circumstances.concat(), "what")?;
        Error::check_range("amount", amount.unwrap_or(0).into(), 0.0..=1000.0)?;
        (self.host.impose)(&mut scene, his, &what, *amount, self.words)?;
        let word = Amendment::Circumstance { who: self.names[his].clone(), what, amount: *amount };
        self.amend(scene, &word)
    }

    pub(super) fn remove(self, who: &str) -> Result<(), Error> {
        let (his, mut scene) = (self.find(who, "remove")?, self.play.scene());
        (self.host.impose)(&mut scene, his, "escaped", None, self.words)?;
        let word = Amendment::Remove { who: self.names[his].clone() };
        self.amend(scene, &word)
    }

    pub(super) fn roll(self, text: &str) -> Result<(), Error> {
        let rolled = Expr::read(text, &Data::new(), Limits::new())
            .and_then(|(it, _)| self.play.roll_aside(&it));
        rolled.map(drop).map_err(|error| Error::of_notation(text, error))
    }

    fn amend(self, amended: G::Scene, word: &Amendment) -> Result<(), Error> {
        self.play
            .amend(word.note(), |scene| *scene = amended)
            .map_err(|error| self.words.error(error))
    }

    fn find(&self, name: &str, path: &str) -> Result<Who, Error> {
        let place =
            |is_his: &dyn Fn(&String) -> bool| Who::each(&self.names).find(|it| is_his(it.1));
        let found = place(&|it| it == name).or_else(|| place(&|it| fold(it) == fold(name)));
        let allowed = || Vec::from_iter(self.names.iter().map(String::as_str));
        found.map(|(who, _)| who).ok_or_else(|| Error::unknown_name(path, name, &allowed()))
    }

    fn key(&self, written: &str, keys: &[&str], path: &str) -> Result<String, Error> {
        let key = Some(self.words.key(written, keys)).filter(|key| keys.contains(&key.as_str()));
        key.ok_or_else(|| Error::unknown_name(path, written, keys))
    }
}
