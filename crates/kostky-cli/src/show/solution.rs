use std::io;

use kostky::sweep::Solution;

use super::{Page, say};

impl Page<'_> {
    pub(crate) fn solution(&mut self, solution: &Solution) -> io::Result<()> {
        let Solution { axis, until, found, points, .. } = solution;
        let (lang, Some(last)) = (self.lang, points.last()) else { return Ok(()) };
        let label = |place: usize| axis.full_label(place, last.odds.sheet.words(lang));
        let at = label(last.places[0]);
        self.line(&match (found, points.len()) {
            (None, _) => say!(lang, "holds-nowhere-up", until, at),
            (_, 1) => say!(lang, "holds-from-the", until, at),
            _ => say!(lang, "first-holds-at", until, at),
        })?;
        self.assumed(&last.odds.sheet)?;
        for point in points {
            self.gap()?;
            self.line(&label(point.places[0]))?;
            self.values(&point.odds.sheet)?;
            self.summary(&point.odds)?;
        }
        self.gap()?;
        self.footer(&last.odds)
    }
}
