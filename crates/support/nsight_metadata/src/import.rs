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
    /// How many lines began with their own number.
    pub numbered_lines: usize,
}

impl Import {
    /// Finds the entry in `text`: all from its first `<entry>` to the `</entry>` after that.
    pub fn find(text: &str) -> Option<Self> {
        let (text, numbered_lines) = without_line_numbers(text);
        let opens = |(at, _): &(usize, _)| {
            text[at + "<entry".len()..].starts_with(|c: char| c == '>' || c.is_whitespace())
        };
        let (start, _) = text.match_indices("<entry").find(opens)?;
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
            numbered_lines,
        })
    }
}

/// Takes off the numbers that count up at the starts of lines, if the entry's first line has one,
/// and says how many there were. A value that merely starts with a digit does not count up.
fn without_line_numbers(text: &str) -> (String, usize) {
    fn split(line: &str) -> Option<(usize, &str)> {
        let line = line.trim_start();
        let (digits, rest) =
            line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
        Some((
            digits.parse::<u32>().ok()? as usize,
            rest.strip_prefix([':', '.']).unwrap_or(rest).trim_start_matches([' ', '\t', '|']),
        ))
    }
    let is_first =
        |(_, rest): &(usize, &str)| rest.starts_with("<entry") || rest.starts_with("<?xml");
    let Some((first, _)) = text.lines().filter_map(split).find(is_first) else {
        return (text.into(), 0);
    };
    let mut next = first;
    let strip = |line| {
        split(line)
            .filter(|&(number, _)| number == next)
            .inspect(|_| next += 1)
            .map_or(line, |(_, rest)| rest)
    };
    (text.lines().map(strip).collect::<Vec<_>>().join("\n"), next - first)
}
