use std::io;

use kostky::Solution;

use super::{Page, say};

impl Page<'_> {
    pub(crate) fn solution(&mut self, solution: &Solution) -> io::Result<()> {
        let Solution { axis, until, found, points, .. } = solution;
        let (lang, Some(last)) = (self.lang, points.last()) else { return Ok(()) };
        let label = |place: usize| axis.full_label_in(place, last.odds.sheet.words(lang));
        let at = label(last.places[0]);
        self.line(&match (found, points.len()) {
            (None, _) => say(
                lang,
                format!("`{until}` holds nowhere up to {at}."),
                format!("`{until}` neplatí nikde; naposledy {at}."),
            ),
            (_, 1) => say(
                lang,
                format!("`{until}` holds from the start: {at}."),
                format!("`{until}` platí už na začátku: {at}."),
            ),
            _ => say(
                lang,
                format!("`{until}` first holds at {at}."),
                format!("`{until}` poprvé platí pro: {at}."),
            ),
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
