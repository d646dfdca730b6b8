//! XML text to a tree of elements that remember where they stood.
//!
//! quick-xml's serde support gives no positions and stops at the first problem, so this reads events.

use std::collections::BTreeMap;
use std::ops::Range;

use quick_xml::errors::{Error, IllFormedError};
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::Diagnostic;

const MAX_DEPTH: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Element {
    pub(crate) name: String,
    pub(crate) attributes: BTreeMap<String, String>,
    pub(crate) children: Vec<Element>,
    /// From its opening `<` to its closing `>`.
    pub(crate) span: Range<usize>,
    /// Where its first text that is not white space stands.
    pub(crate) text_span: Option<Range<usize>>,
    text: String,
}

impl Element {
    pub(crate) fn text(&self) -> &str {
        self.text.trim()
    }

    /// Its value if it has one, and otherwise all of it.
    pub(crate) fn value_span(&self) -> Range<usize> {
        self.text_span.clone().unwrap_or(self.span.clone())
    }

    pub(crate) fn name_span(&self) -> Range<usize> {
        self.span.start + 1..self.span.start + 1 + self.name.len()
    }

    /// The descendants at a path such as `libraries/library`, in the file's order.
    pub(crate) fn all(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |parents, name| {
            parents
                .iter()
                .flat_map(|parent| &parent.children)
                .filter(|child| child.name == name)
                .collect()
        })
    }
}

/// Gives a nameless element that holds all that is at the top level of `text`.
pub(crate) fn parse(text: &str) -> Result<Element, Diagnostic> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut current = Element::default();
    let mut ancestors = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let span = start..reader.buffer_position() as usize;
        let content = match event.map_err(|error| malformed(&error, span.clone()))? {
            Event::Start(_) if ancestors.len() == MAX_DEPTH => {
                let message = format!("elements are nested over {MAX_DEPTH} deep");
                return Err(Diagnostic::error(
                    span,
                    message,
                    "check that this is an entry: those nest 4 deep",
                ));
            }
            Event::Start(tag)
                if !tag.name().as_ref().starts_with(|c: char| c.is_alphabetic() || c == '_') =>
            {
                let fix = "start an element's name with a letter, and write `<` in text as `&lt;`";
                return Err(Diagnostic::error(
                    span,
                    "malformed XML: this is not an element's name",
                    fix,
                ));
            }
            Event::Start(tag) => {
                let child = open(&tag, span.clone()).map_err(|error| malformed(&error, span))?;
                ancestors.push(std::mem::replace(&mut current, child));
                continue;
            }
            Event::End(_) => {
                current.span.end = span.end;
                // The reader has matched this tag with its opening one.
                let child = std::mem::replace(&mut current, ancestors.pop().unwrap_or_default());
                // Markup inside a value, such as `<b>`, must not take its words with it.
                if current.text_span.is_some() {
                    current.text.push_str(&child.text);
                }
                current.children.push(child);
                continue;
            }
            Event::Eof if ancestors.is_empty() => return Ok(current),
            Event::Eof => {
                let message = format!("the file ends before `<{}>` is closed", current.name);
                let fix =
                    format!("add `</{}>`, or get the file again if it was cut short", current.name);
                return Err(Diagnostic::error(current.span, message, fix));
            }
            Event::Text(text) => text.xml10_content().into_owned(),
            Event::CData(text) => text.xml10_content().into_owned(),
            Event::GeneralRef(name) => match name.resolve_char_ref() {
                Ok(Some(character)) => character.to_string(),
                _ => resolve_predefined_entity(&name).map(str::to_owned).ok_or_else(|| {
                    let message = format!("`&{};` is not one of XML's own entities", &*name);
                    Diagnostic::error(
                        span.clone(),
                        message,
                        "write the text itself: DTDs are never loaded",
                    )
                })?,
            },
            _ => continue,
        };
        if current.text_span.is_none() && !content.trim().is_empty() {
            let raw = text.get(span.clone()).unwrap_or_default();
            let first = span.end - raw.trim_start().len();
            current.text_span = Some(first..first + raw.trim().lines().next().map_or(0, str::len));
        }
        current.text.push_str(&content);
    }
}

fn open(tag: &BytesStart<'_>, span: Range<usize>) -> Result<Element, Error> {
    let mut attributes = BTreeMap::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        attributes.insert(attribute.key.as_ref().to_owned(), value.trim().to_owned());
    }
    Ok(Element { name: tag.name().as_ref().to_owned(), attributes, span, ..Element::default() })
}

fn malformed(error: &Error, span: Range<usize>) -> Diagnostic {
    let fix = match error {
        Error::IllFormed(IllFormedError::MismatchedEndTag { expected, .. }) => {
            format!("close `<{expected}>` first")
        }
        Error::IllFormed(IllFormedError::UnclosedReference) => "write `&` as `&amp;`".to_owned(),
        Error::Syntax(_) => "finish it, or get the file again if it was cut short".to_owned(),
        Error::InvalidAttr(_) => {
            "write attributes as `name=\"value\"`, and `<` in text as `&lt;`".to_owned()
        }
        _ => "correct or remove it".to_owned(),
    };
    let what =
        std::error::Error::source(error).map_or_else(|| error.to_string(), ToString::to_string);
    Diagnostic::error(span, format!("malformed XML: {what}"), fix)
}
