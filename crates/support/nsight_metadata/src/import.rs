//! Recovers an entry from text that was copied off a web page.

/// An entry found inside other text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// The entry as a UTF-8 XML file.
    pub xml: String,
    /// The lines that stood before and after it.
    pub surrounding: Vec<String>,
    /// How many lines held nothing but the page's `|` gutter.
    pub gutter_lines: usize,
}

impl Import {
    /// Finds the entry in `text`: all from its first `<entry>` to the `</entry>` after that.
    pub fn find(text: &str) -> Option<Self> {
        let start = text.find("<entry>")?;
        let end = start + text[start..].find("</entry>")? + "</entry>".len();
        let is_gutter =
            |line: &str| line.contains('|') && line.chars().all(|c| c == '|' || c.is_whitespace());
        let is_prolog = |line: &str| line.starts_with("<?xml") || line.starts_with("<!DOCTYPE");

        let outside = text[..start].lines().chain(text[end..].lines()).map(str::trim);
        let surrounding =
            outside.filter(|line| !line.is_empty() && !is_gutter(line) && !is_prolog(line));
        let kept: Vec<_> = text[start..end].lines().filter(|line| !is_gutter(line)).collect();
        Some(Self {
            xml: format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", kept.join("\n")),
            surrounding: surrounding.map(str::to_owned).collect(),
            gutter_lines: text.lines().filter(|line| is_gutter(line)).count(),
        })
    }
}
