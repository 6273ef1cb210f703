//! Time as a clock has it. Days are left alone, since a day of DrD+ has twelve hours.

use drdplus_bonus::Unit;

pub(super) fn seconds_in(unit: Unit) -> Option<f64> {
    match unit {
        Unit::Round => Some(10.0),
        Unit::Minute => Some(60.0),
        Unit::Hour => Some(3600.0),
        _ => None,
    }
}

/// `3 min 20 s`, or from an hour on `2 h 5 min`. Czech writes the same.
pub(super) fn duration(seconds: f64) -> String {
    let (count, units) = match seconds.round() < 3600.0 {
        true => (seconds.round(), ["min", "s"]),
        false => ((seconds / 60.0).round(), ["h", "min"]),
    };
    match ((count / 60.0).floor(), count % 60.0) {
        (0.0, small) => format!("{small} {}", units[1]),
        (large, 0.0) => format!("{large} {}", units[0]),
        (large, small) => format!("{large} {} {small} {}", units[0], units[1]),
    }
}
