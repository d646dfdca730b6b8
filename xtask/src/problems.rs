//! Shows what is wrong in files, for people and for programs.

use std::io::IsTerminal;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use nsight_metadata::{Diagnostic, Document, Severity};
use runner::console::printable;
use serde::Serialize;

/// How much of a very long line is shown on each side of a problem.
const CONTEXT_BYTES: usize = 120;

/// One problem. Programs rely on these names.
#[derive(Serialize)]
pub(crate) struct Problem {
    path: String,
    /// From 1. A problem with a whole file or folder has none.
    line: Option<usize>,
    column: Option<usize>,
    pub(crate) severity: Severity,
    message: String,
    fix: String,
    /// The source line, and the part of it to underline.
    #[serde(skip)]
    excerpt: (String, std::ops::Range<usize>),
}

impl Problem {
    /// An error about a file or folder as a whole.
    pub(crate) fn at(path: &Path, message: String, fix: String) -> Self {
        let path = crate::workspace::relative(path).display().to_string();
        Self {
            path,
            line: None,
            column: None,
            severity: Severity::Error,
            message,
            fix,
            excerpt: Default::default(),
        }
    }

    pub(crate) fn all_in(document: &Document) -> impl Iterator<Item = Self> {
        document.diagnostics().iter().map(|Diagnostic { severity, message, fix, span, .. }| {
            let text = document.text();
            let at = |byte: usize| text.floor_char_boundary(byte);
            let before = text[at(span.start.saturating_sub(CONTEXT_BYTES))..at(span.start)]
                .rsplit('\n')
                .next()
                .unwrap_or_default();
            let after = text[at(span.start)..at(span.start + CONTEXT_BYTES)]
                .lines()
                .next()
                .unwrap_or_default();
            let (before, marked, rest) = {
                let (marked, rest) = after.split_at(after.floor_char_boundary(span.len()));
                (printable(before), printable(marked), printable(rest))
            };
            let position = (!text.is_empty()).then(|| document.position(span.start));
            Self {
                path: document.path().display().to_string(),
                line: position.map(|(line, _)| line),
                column: position.map(|(_, column)| column),
                severity: *severity,
                message: message.clone(),
                fix: fix.clone(),
                excerpt: (
                    format!("{before}{marked}{rest}"),
                    before.len()..before.len() + marked.len(),
                ),
            }
        })
    }

    /// As rustc shows its errors, for standard output.
    pub(crate) fn render(&self) -> String {
        let coloured = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(printable(&self.message));
        let (source, marked) = &self.excerpt;
        let path = printable(&self.path);
        let group = match self.line.zip(self.column) {
            Some((line, column)) => {
                let snippet = Snippet::source(source)
                    .line_start(line)
                    .annotation(AnnotationKind::Primary.span(marked.clone()));
                // A snippet counts columns from its own start, which in a very long line is not the line's.
                if column == source[..marked.start].chars().count() + 1 {
                    title.element(snippet.path(&path))
                } else {
                    title
                        .element(Origin::path(&path).line(line).char_column(column))
                        .element(snippet)
                }
            }
            None => title.element(Origin::path(&path)),
        };
        let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
        renderer
            .render(&[group.element(Level::HELP.with_name("fix").message(printable(&self.fix)))])
            + "\n"
    }
}

/// Prints the errors and warnings of `documents` to standard error, for a command whose output is
/// something else. Says whether there were no errors.
pub(crate) fn report(documents: &[Document]) -> bool {
    let mut is_valid = true;
    for problem in documents.iter().flat_map(Problem::all_in) {
        eprintln!("{}", problem.render());
        is_valid &= problem.severity != Severity::Error;
    }
    is_valid
}
