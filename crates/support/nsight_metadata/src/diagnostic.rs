//! A problem in a file, with its place and its fix.

use std::ops::Range;

use serde::Serialize;

/// Whether a problem makes the entry unusable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The entry can be used, but probably does not say what was meant.
    Warning,
    /// The entry cannot be used.
    Error,
}

/// One problem in a [`Document`](crate::Document).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub fix: String,
    /// The bytes of the document's text that it is about.
    pub span: Range<usize>,
}

impl Diagnostic {
    /// A problem that makes the entry unusable.
    pub fn error(span: Range<usize>, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), fix: fix.into(), span }
    }

    pub(crate) fn warning(
        span: Range<usize>,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message, fix) }
    }
}
