//! Counters from one fight of a day to the next.

use super::{Abilities, Counter, Counts, Ledger, Told};
use crate::{Chance, Group, Who};

impl Abilities {
    /// Gives the party the counters that it had at the end of another fight, and the damage that it has done.
    pub fn bring(&self, ledger: &mut Ledger, party: Group, (old, before): (&Self, &Ledger)) {
        for (counter, name, _) in self.counters() {
            let Ok(same) = old.sight.names.counter(name) else { continue };
            party
                .iter()
                .for_each(|who| self.set(ledger, who, counter, old.count(before, who, same)));
        }
        for (who, points) in Who::each(before.dealt()).filter(|(who, _)| party.contains(*who)) {
            ledger.note_damage(who, *points);
        }
    }

    /// The counters that anybody of the party has or may come to, each with all that they have of it.
    pub fn supplies(&self, ledger: &Ledger, party: Group) -> impl Iterator<Item = (&str, i64)> {
        let held = self.counters().filter(move |(.., holders)| !(*holders & party).is_empty());
        held.map(move |(counter, name, _)| {
            (name, party.iter().map(|who| i64::from(self.count(ledger, who, counter))).sum())
        })
    }

    /// Gives him back the counters that a rest names, up to what his sheet has in the `morning`.
    pub fn refill<E: From<Told>>(
        &self,
        ledger: &mut Ledger,
        who: Who,
        (gives, morning): (&Counts, &Self),
        chance: &mut impl Chance<E>,
    ) {
        for (name, amount) in gives {
            let found = [self, morning].map(|it| it.sight.names.counter(name).ok());
            let [Some(counter), Some(same)] = found else { continue };
            let had = self.count(ledger, who, counter);
            let now =
                had.saturating_add(*amount).min(morning.counts[morning.sight.cell(who, same)]);
            if now > had {
                self.set(ledger, who, counter, now);
                chance.tell(|| Told::regained(who, name, now - had, now).into());
            }
        }
    }

    fn set(&self, ledger: &mut Ledger, who: Who, counter: Counter, count: i32) {
        ledger.pages().counts[self.sight.cell(who, counter)] = count;
    }
}
