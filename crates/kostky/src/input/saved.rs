//! A saved play's file: the play as it once was on one line, and perhaps a line for each later save.

use dice_core::play::{Bookmark, PlayError};
use serde::Deserialize;
use serde_json::Value;

use super::json;
use crate::{error::Error, wording::Words};

/// The field that makes a scenario a saved play.
pub(crate) const PLAY: &str = "play";

/// Whether a text has that field, for all that can be told before it is parsed.
pub(super) fn is_likely(text: &[u8]) -> bool {
    const KEY: &[u8] = b"\"play\"";
    text.windows(KEY.len()).any(|window| window == KEY)
}

/// Its first line and its further ones, if it is such a file and has any. One that a killed command
/// left unfinished is dropped.
pub(super) fn lines(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (first, further) = text.split_at(text.iter().position(|byte| *byte == b'\n')?);
    let is_ours = first.starts_with(b"{\"kind\":") && first.trim_ascii_end().ends_with(b"}]}}");
    let whole = further.iter().rposition(|byte| *byte == b'\n')?;
    (is_ours && !further.trim_ascii().is_empty() && is_likely(first))
        .then(|| (first, &further[..whole]))
}

/// The play as it is after the last line.
pub(super) fn parse(first: &str, further: &str) -> Result<Value, Error> {
    let mut lines = (1..).zip(further.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines.try_fold(json::parse(first)?, |before, (number, line)| {
        let damaged =
            || Words::default().error(PlayError::Damaged("`since` is out of range".into()));
        let after =
            json::parse(line).and_then(|later| continued(before, later).ok_or_else(damaged));
        after.map_err(|error| error.on_line(Some(number)))
    })
}

/// The `later` save, with the rounds before its bookmark put back in.
fn continued(mut before: Value, mut later: Value) -> Option<Value> {
    let since = Bookmark::deserialize(later.as_object_mut()?.remove("since")?).ok()?;
    let mut rounds = std::mem::take(before.pointer_mut("/play/rounds")?.as_array_mut()?);
    let new = later.pointer_mut("/play/rounds")?.as_array_mut()?;
    for (list, kept) in [("requests", since.requests), ("record", since.record)] {
        let old = rounds.get_mut(since.round)?.get_mut(list)?.as_array_mut()?;
        let more = new.first_mut()?.get_mut(list)?.as_array_mut()?;
        old.get(..kept)?;
        old.splice(kept.., more.drain(..));
        std::mem::swap(old, more);
    }
    rounds.splice(since.round.., new.drain(..));
    *new = rounds;
    // The rounds that were put back are of the format in which they were saved.
    *later.pointer_mut("/play/format")? = before.pointer_mut("/play/format")?.take();
    Some(later)
}
