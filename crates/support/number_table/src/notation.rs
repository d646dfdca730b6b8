//! The ways in which a number is written.

/// What a table's numbers can be read as: `f32` or `f64`.
pub trait Number: Copy + Into<f64> {
    /// The nearest value, unless `value` is too large for this type.
    fn nearest(value: f64) -> Option<Self>;
}

impl Number for f32 {
    fn nearest(value: f64) -> Option<Self> {
        Some(value as f32).filter(|value| value.is_finite())
    }
}

impl Number for f64 {
    fn nearest(value: f64) -> Option<Self> {
        Some(value).filter(|value| value.is_finite())
    }
}

/// What stands before a fraction. The other of the two may stand between thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DecimalMark {
    Point,
    Comma,
}

const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];
const SPACES_AND_APOSTROPHES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

impl DecimalMark {
    /// The mark that most of `cells` need. There is none if they all read either way.
    pub(crate) fn shown_by<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        const ENOUGH: usize = 1000;
        let votes = cells.filter(|cell| cell.contains(['.', ','])).filter_map(Self::needed_by);
        let (points, commas): (Vec<_>, Vec<_>) =
            votes.take(ENOUGH).partition(|&mark| mark == Self::Point);
        if commas.len() > points.len() { commas.first() } else { points.first() }.copied()
    }

    fn needed_by(cell: &str) -> Option<Self> {
        match (Self::Point.read(cell), Self::Comma.read(cell)) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        }
    }

    /// The number in `cell`, which may have a currency sign or a per cent sign.
    pub(crate) fn read(self, cell: &str) -> Option<f64> {
        let (is_negative, unsigned) = match cell.strip_prefix(['-', '−']) {
            Some(rest) => (true, rest),
            None => (false, cell.strip_prefix('+').unwrap_or(cell)),
        };
        let (digits, divisor) = match unsigned.strip_suffix('%') {
            Some(rest) => (rest, 100.0),
            None => (unsigned.trim_matches(CURRENCIES), 1.0),
        };
        let magnitude = self.read_digits(digits.trim())? / divisor;
        Some(if is_negative { -magnitude } else { magnitude })
    }

    fn read_digits(self, text: &str) -> Option<f64> {
        let (mark, other_mark) = match self {
            Self::Point => ('.', ','),
            Self::Comma => (',', '.'),
        };
        // Rust would also read `NaN` and `inf`.
        if !text.starts_with(|first: char| first.is_ascii_digit() || first == mark) {
            return None;
        }
        // A comma with nothing after it is a separator.
        if text.ends_with(',') {
            return None;
        }
        if self == Self::Point
            && let Ok(value) = text.parse()
        {
            return Some(value);
        }

        let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
        let groups: Vec<_> =
            whole.split(|c| c == other_mark || SPACES_AND_APOSTROPHES.contains(&c)).collect();
        if groups.len() > 1 && !are_thousands(&groups) {
            return None;
        }
        let point = if text.contains(mark) { "." } else { "" };
        format!("{}{point}{fraction}", groups.concat()).parse().ok()
    }
}

fn are_thousands(groups: &[&str]) -> bool {
    let are_digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    are_digits && leads && groups[1..].iter().all(|group| group.len() == 3)
}

/// Whether `cell` is a number with either decimal mark.
pub(crate) fn is_number(cell: &str) -> bool {
    DecimalMark::Point.read(cell).or_else(|| DecimalMark::Comma.read(cell)).is_some()
}

/// Whether `cell` could name a column. A mistyped number cannot, nor a word for a missing one.
pub(crate) fn is_name(cell: &str) -> bool {
    const MISSING: [&str; 7] = ["nan", "na", "n/a", "null", "none", "inf", "infinity"];
    cell.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && !MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word))
}
