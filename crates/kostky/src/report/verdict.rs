//! What sums odds up.

use serde::Serialize;

use crate::data::reports;

reports! {
    /// One line of a verdict, in words.
    pub struct Finding {
        /// What it is about, such as `somebody falls`.
        pub label: String,
        /// The answer, such as `63 %`.
        pub value: String,
        /// What more there is to say. It may be empty.
        pub note: String,
    }

    /// By how much a measure's mean differs between two versions.
    pub struct Difference {
        /// The one's mean, less the other's.
        pub mean: f64,
        /// If simulated: its standard error.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub stderr: Option<f64>,
        /// If simulated: a 95 % interval for it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub interval: Option<(f64, f64)>,
    }
}

impl Finding {
    /// A line with no note.
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), note: String::new() }
    }

    /// The same with a note.
    #[must_use]
    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}
