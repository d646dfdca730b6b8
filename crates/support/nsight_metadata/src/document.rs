//! One file: its text, its entry and its problems.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::tree::{self, Element};
use crate::{Diagnostic, Entry, Import, Severity, extract, schema};

const MAX_BYTES: usize = 1 << 20;

/// A file that should hold an entry. Reading one never fails: what is wrong is in its diagnostics.
#[derive(Debug)]
pub struct Document {
    path: PathBuf,
    text: String,
    is_text: bool,
    line_starts: Vec<usize>,
    root: Element,
    entry: Option<Entry>,
    diagnostics: Vec<Diagnostic>,
}

/// The errors of a [`Document`], one on each line, with file and line number.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidEntry(String);

impl Document {
    /// Reads and checks a file.
    pub fn open(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let mut bytes = Vec::new();
        match File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        {
            Ok(_) => Self::parse(path, &bytes),
            Err(error) => Self::refused(path, format!("cannot read it: {error}"), "check the path"),
        }
    }

    /// Checks a file's bytes. `path` is used in messages only.
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Self {
        if bytes.len() > MAX_BYTES {
            let fix = "check that this is an entry: those are a few kilobytes";
            return Self::refused(path, "the file is over 1 MiB", fix);
        }
        let (text, encoding, undecodable) = declared_encoding(bytes).decode(bytes);
        let mut document = Self::new(
            path.as_ref(),
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
        );
        if let Some(at) =
            document.text.find(|c| c == '\0' || undecodable && c == char::REPLACEMENT_CHARACTER)
        {
            let fix = "save it as UTF-8, or name its encoding in the `<?xml ... ?>` line";
            return document.with(
                at..at + 1,
                format!("the file is not {} text", encoding.name()),
                fix,
            );
        }
        document.is_text = true;
        if let Some(at) = document.text.find(|c| c < ' ' && !matches!(c, '\t' | '\n')) {
            let message = "malformed XML: a control character";
            document.diagnostics.push(Diagnostic::error(at..at + 1, message, "delete it"));
        }
        match tree::parse(&document.text) {
            Ok(top) => document.read(top),
            Err(malformed) => {
                document.diagnostics.push(document.copied_from_a_page().unwrap_or(malformed))
            }
        }
        document.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        document
    }

    /// A document for a path that has no entry to read, with the reason as its one error.
    pub fn refused(path: impl AsRef<Path>, message: impl Into<String>, fix: &str) -> Self {
        Self::new(path.as_ref(), String::new()).with(0..0, message, fix)
    }

    fn new(path: &Path, text: String) -> Self {
        let line_starts =
            std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self {
            path: path.into(),
            text,
            is_text: false,
            line_starts,
            root: Element::default(),
            entry: None,
            diagnostics: Vec::new(),
        }
    }

    fn with(mut self, span: Range<usize>, message: impl Into<String>, fix: &str) -> Self {
        self.diagnostics.push(Diagnostic::error(span, message, fix));
        self
    }

    fn read(&mut self, top: Element) {
        if let Some(parent) = schema::with_stray_text(&top) {
            let fix = schema::first_child_of(&parent.name)
                .map_or("remove it".into(), |child| format!("put it in `<{child}>`"));
            let stray =
                Diagnostic::error(parent.value_span(), "text where only elements belong", fix);
            self.diagnostics.push(self.copied_from_a_page().unwrap_or(stray));
        }
        let mut elements = top.children.into_iter();
        match elements.next() {
            Some(root) if root.name == "entry" => {
                schema::check(&root, &mut self.diagnostics);
                self.entry = Some(extract::entry(&root, &mut self.diagnostics));
                self.root = root;
            }
            other => {
                let span = other.map_or(0..0, |root| root.name_span());
                let fix = "an entry is `<entry><name>mySample</name> ... </entry>`";
                let missing =
                    Diagnostic::error(span, "the file's top element is not `<entry>`", fix);
                self.diagnostics.push(self.copied_from_a_page().unwrap_or(missing));
            }
        }
        if let Some(extra) = elements.next().filter(|_| self.entry.is_some()) {
            let message = format!("`<{}>` stands after the end of the entry", extra.name);
            self.diagnostics.push(Diagnostic::error(
                extra.name_span(),
                message,
                "move it inside, or to a file of its own",
            ));
        }
        self.diagnostics.dedup();
    }

    /// The error for a file that would be well formed without the page around it.
    fn copied_from_a_page(&self) -> Option<Diagnostic> {
        let import = Import::find(&self.text)?;
        tree::parse(&import.xml).ok().filter(|top| schema::with_stray_text(top).is_none())?;
        let first_word = self.text.split_whitespace().next().filter(|_| import.numbered_lines > 0);
        let gutter = (import.gutter_lines > 0).then_some("|");
        let litter = import.surrounding.first().map(String::as_str).or(first_word).or(gutter)?;
        let at = self.text.find(litter)?;
        let fix = format!(
            "`cargo xtask metadata import {}` prints the entry inside",
            self.path.display()
        );
        Some(Diagnostic::error(
            at..at + litter.len(),
            "this is not plain XML; it looks copied from a web page",
            fix,
        ))
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's text, with every line ending in `\n` alone.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every problem, in the file's order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The entry, unless the file has an error.
    pub fn entry(&self) -> Option<&Entry> {
        self.entry.as_ref().filter(|_| self.errors().next().is_none())
    }

    /// As much of the entry as could be read, errors or not.
    pub fn as_written(&self) -> Option<&Entry> {
        self.entry.as_ref()
    }

    /// Whether the file could be read and decoded, so that [`text`](Self::text) is all of it.
    pub fn is_text(&self) -> bool {
        self.is_text
    }

    /// The entry, or all of the file's errors.
    pub fn into_entry(self) -> Result<Entry, InvalidEntry> {
        self.entry().cloned().ok_or_else(|| {
            let lines: Vec<_> = self.errors().map(|error| self.in_one_line(error)).collect();
            InvalidEntry(lines.join("\n"))
        })
    }

    /// Each warning as one line, with its place and its fix.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let all = self.diagnostics.iter();
        all.filter(|problem| problem.severity != Severity::Error)
            .map(|warning| self.in_one_line(warning))
    }

    fn in_one_line(&self, Diagnostic { message, fix, span, .. }: &Diagnostic) -> String {
        format!("{}:{}: {message}; {fix}", self.path.display(), self.position(span.start).0)
    }

    /// Adds an error about the value at `path`, such as `primary_file`, that the caller has found.
    pub fn reject(&mut self, path: &str, message: String, fix: String) {
        let span = self.root.all(path).first().map_or(0..0, |element| element.value_span());
        self.diagnostics.push(Diagnostic::error(span, message, fix));
    }

    /// The line and column, both from 1, of a byte of [`text`](Self::text).
    pub fn position(&self, byte: usize) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start <= byte);
        let before = &self.text[self.line_starts[line - 1]..self.text.floor_char_boundary(byte)];
        (line, before.chars().count() + 1)
    }

    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

/// The encoding that the XML declaration names, or UTF-8. When decoding, a byte order mark wins.
fn declared_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let declared = match Reader::from_reader(bytes.trim_ascii_start()).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoder(),
        _ => None,
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    declared.map_or(encoding_rs::UTF_8, encoding_rs::Encoding::output_encoding)
}
