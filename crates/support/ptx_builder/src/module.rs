//! A PTX module as a list of items, and which of them refer to which.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use crate::instruction::{Instruction, code};

/// A parsed module. Printing it gives its text back.
pub(crate) struct Module {
    pub(crate) items: Vec<Item>,
}

/// One top-level piece of a module.
pub(crate) struct Item {
    pub(crate) kind: Kind,
    /// Empty for [`Kind::Other`].
    pub(crate) name: String,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Kernel,
    Function,
    /// A function's prototype, with no body.
    Declaration,
    /// A variable in global memory, such as a `static` or a trait object's table of methods.
    Variable,
    Other,
}

impl Module {
    pub(crate) fn parse(text: &str) -> Self {
        let mut lines = text.split_inclusive('\n');
        let mut items = Vec::new();
        while let Some(line) = lines.next() {
            let has = |directive| code(line).split_whitespace().any(|word| word == directive);
            items.push(if has(".entry") {
                Item::function(Kind::Kernel, line, &mut lines)
            } else if has(".func") {
                Item::function(Kind::Function, line, &mut lines)
            } else if has(".global") {
                Item::variable(line)
            } else {
                Item { kind: Kind::Other, name: String::new(), text: line.into() }
            });
        }
        Self { items }
    }

    /// The kernels and functions, for rewriting their bodies.
    pub(crate) fn bodies(&mut self) -> impl Iterator<Item = &mut String> {
        self.items.iter_mut().filter(|item| item.has_body()).map(|item| &mut item.text)
    }

    /// The functions that are declared here and defined elsewhere.
    pub(crate) fn external_functions(&self) -> impl Iterator<Item = &str> {
        self.items
            .iter()
            .filter(|item| item.kind == Kind::Declaration && item.text.starts_with(".extern"))
            .map(|item| item.name.as_str())
    }

    /// Where each kernel, function and variable is defined, by its name.
    pub(crate) fn definitions(&self) -> HashMap<&str, usize> {
        let is_definition = |item: &Item| item.has_body() || item.kind == Kind::Variable;
        let definitions = self.items.iter().enumerate().filter(|(_, item)| is_definition(item));
        definitions.map(|(index, item)| (item.name.as_str(), index)).collect()
    }

    /// For each item, the definitions that it names: by a call, or by taking an address.
    pub(crate) fn references(&self) -> Graph {
        let definitions = self.definitions();
        let named_by = |item: &Item| match item.kind {
            Kind::Declaration => BTreeSet::new(),
            _ => symbols(&item.text).filter_map(|name| definitions.get(name).copied()).collect(),
        };
        Graph(self.items.iter().map(named_by).collect())
    }

    /// Removes the definitions at `unwanted`, with all that only they refer to.
    /// One that the rest of the module refers to stays.
    pub(crate) fn remove(&mut self, unwanted: &BTreeSet<usize>) {
        let references = self.references();
        let candidates = references.reachable(unwanted.iter().copied());
        let is_root = |index: &usize| {
            let is_exported = self.items[*index].is_exported();
            !candidates.contains(index) || is_exported && !unwanted.contains(index)
        };
        let kept = references.reachable((0..self.items.len()).filter(is_root));
        let removed: BTreeSet<String> =
            candidates.difference(&kept).map(|&index| self.items[index].name.clone()).collect();
        self.items.retain(|item| !removed.contains(&item.name));
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items.iter().try_for_each(|item| f.write_str(&item.text))
    }
}

impl Item {
    /// Reads on to the brace that ends a definition, or to the semicolon that ends a declaration.
    fn function<'a>(
        mut kind: Kind,
        first: &'a str,
        rest: &mut impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut text = String::new();
        let mut depth = 0;
        for line in std::iter::once(first).chain(rest) {
            text += line;
            let code = code(line);
            depth += code.matches('{').count() as isize - code.matches('}').count() as isize;
            if depth == 0 && code.ends_with('}') {
                break;
            }
            if depth == 0 && code.ends_with(';') {
                kind = Kind::Declaration;
                break;
            }
        }
        // The name follows the result, as in `.visible .func (.param .b32 result) name(`.
        let (_, header) = first.split_once(".entry").or(first.split_once(".func")).unzip();
        let header = header.unwrap_or_default().trim_start();
        let after_result = header.strip_prefix('(').and_then(|result| result.split_once(')'));
        let name = symbols(after_result.map_or(header, |(_, rest)| rest)).next();
        Self { kind, name: name.unwrap_or_default().into(), text }
    }

    fn variable(line: &str) -> Self {
        let declarator = line.split(['[', '=', ';']).next().unwrap_or_default();
        let name = declarator.split_whitespace().last().unwrap_or_default();
        Self { kind: Kind::Variable, name: name.into(), text: line.into() }
    }

    pub(crate) fn has_body(&self) -> bool {
        matches!(self.kind, Kind::Kernel | Kind::Function)
    }

    /// Whether the host or another module can name it.
    pub(crate) fn is_exported(&self) -> bool {
        self.kind == Kind::Kernel || self.text.trim_start().starts_with(".visible")
    }

    pub(crate) fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        let statements = self.text.lines().flat_map(|line| code(line).split(';'));
        statements.filter_map(Instruction::parse)
    }
}

/// The words of `text` that could name a function or a variable.
pub(crate) fn symbols(text: &str) -> impl Iterator<Item = &str> {
    let ends_a_word = |c: char| !(c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '%' | '.'));
    let words = text.lines().flat_map(move |line| code(line).split(ends_a_word));
    words.filter(|word| word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_' || c == '$'))
}

/// For each item of a module, the items that it leads to.
pub(crate) struct Graph(pub(crate) Vec<BTreeSet<usize>>);

impl Graph {
    /// The `starts`, and all that they lead to.
    pub(crate) fn reachable(&self, starts: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let mut pending: Vec<usize> = starts.into_iter().collect();
        let mut reached = BTreeSet::new();
        while let Some(index) = pending.pop() {
            if reached.insert(index) {
                pending.extend(&self.0[index]);
            }
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "\
.version 6.3
.func  (.param .b32 func_retval0) method
(
)
;
.extern .func stop()
.noreturn;
.global .align 8 .u64 table_$_0[2] = {4, method};
.func  (.param .b32 func_retval0) method(
)
{
\t{ // callseq 0 }
\tcall.uni shared, ();
\t}
}
.func shared() { ret; }
.visible .entry first(
)
{
\tmov.b64 %rd1, table_$_0;
}
.visible .entry second()
{
\tcall.uni shared, (); // method
}
";

    fn names(module: &Module) -> Vec<(Kind, &str)> {
        let named = module.items.iter().filter(|item| item.kind != Kind::Other);
        named.map(|item| (item.kind, item.name.as_str())).collect()
    }

    #[test]
    fn parsing_finds_each_item_and_loses_nothing() {
        let module = Module::parse(TEXT);
        assert_eq!(module.to_string(), TEXT);
        assert_eq!(
            names(&module),
            [
                (Kind::Declaration, "method"),
                (Kind::Declaration, "stop"),
                (Kind::Variable, "table_$_0"),
                (Kind::Function, "method"),
                (Kind::Function, "shared"),
                (Kind::Kernel, "first"),
                (Kind::Kernel, "second"),
            ]
        );
        assert_eq!(module.external_functions().collect::<Vec<_>>(), ["stop"]);
    }

    #[test]
    fn a_kernel_takes_with_it_only_what_no_other_uses() {
        let mut module = Module::parse(TEXT);
        let unwanted = ["first", "shared"].map(|name| module.definitions()[name]);
        module.remove(&unwanted.into());
        assert_eq!(
            names(&module),
            [(Kind::Declaration, "stop"), (Kind::Function, "shared"), (Kind::Kernel, "second")]
        );
    }
}
