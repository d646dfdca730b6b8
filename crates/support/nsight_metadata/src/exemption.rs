//! The keywords that spare a sample one of compute-sanitizer's tools.

use crate::dependency::nearest;

/// What a keyword such as `not under memcheck with --link: the reason` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exemption<'a> {
    /// The tool's name, in lower case.
    pub tool: &'static str,
    /// What the tool misjudges.
    pub exempted: Exempted<'a>,
    /// Why.
    pub reason: &'a str,
}

/// The part of a sample that an [`Exemption`] covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exempted<'a> {
    /// All of it.
    EveryRun,
    /// `with FLAG`: the runs that are given this flag.
    RunsWith(&'a str),
    /// `in NAME`: the kernels that have this in their names.
    Kernels(&'a str),
}

impl<'a> Exemption<'a> {
    /// The names of compute-sanitizer's tools.
    pub const TOOLS: &'static [&'static str] = &["memcheck", "racecheck", "synccheck", "initcheck"];

    pub(crate) fn parse(keyword: &'a str) -> Option<Self> {
        let (condition, reason) = keyword.split_once(':')?;
        let words = words_after_not_under(condition)?;
        let (tool, rest) = words.split_first()?;
        let tool = Self::TOOLS.iter().find(|known| known.eq_ignore_ascii_case(tool))?;
        let exempted = match *rest {
            [] => Exempted::EveryRun,
            [word, flag] if word.eq_ignore_ascii_case("with") => Exempted::RunsWith(flag),
            [word, part] if word.eq_ignore_ascii_case("in") => Exempted::Kernels(part),
            _ => return None,
        };
        Some(Self { tool, exempted, reason: reason.trim() })
    }
}

/// If `keyword` is probably meant as an exemption and is none, the tool that it means.
pub(crate) fn malformed_for(keyword: &str) -> Option<&'static str> {
    let condition = keyword.split(':').next()?;
    let tool =
        nearest(words_after_not_under(condition)?.first()?, Exemption::TOOLS.iter().copied())?;
    Exemption::parse(keyword).is_none().then_some(tool)
}

fn words_after_not_under(text: &str) -> Option<Vec<&str>> {
    let words: Vec<_> = text.split_whitespace().collect();
    let (opening, rest) = words.split_at_checked(2)?;
    opening.join(" ").eq_ignore_ascii_case("not under").then(|| rest.to_vec())
}
