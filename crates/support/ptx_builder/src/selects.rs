//! Keeps `ptxas` from overwriting a value that an inner loop still needs.
//!
//! It turns `result = flag ? computed : kept` into one predicated instruction that writes over `kept`, if
//! that is its last use. Up to release 13.2 it can do so in an inner loop with several exits, though the
//! outer loop made `kept` and the next turn needs it again. Such a select becomes one between zero and the
//! bits in which the two differ, which leaves nothing to overwrite.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::instruction::{Instruction, code, compiled_lines};
use crate::module::{Module, symbols};

pub(crate) fn protect(module: &mut Module) {
    for body in module.bodies().filter(|body| body.contains("selp.") && body.contains("bra")) {
        let flow = Flow::of(body);
        let mut protected = String::new();
        for (number, (line, instruction)) in compiled_lines(body).enumerate() {
            let replacement = instruction.and_then(|select| flow.replacement(number, select));
            protected += replacement.as_deref().unwrap_or(line);
        }
        *body = protected;
    }
}

/// A function's control flow from line to line, and where its registers are set.
struct Flow<'a> {
    /// For each line, those that can run just before it.
    predecessors: Vec<Vec<usize>>,
    /// For each register, the lines that have it as a destination.
    definitions: HashMap<&'a str, BTreeSet<usize>>,
}

impl<'a> Flow<'a> {
    fn of(body: &'a str) -> Self {
        let lines: Vec<&str> = body.lines().map(code).collect();
        let label = |(number, line): (usize, &&'a str)| Some((line.strip_suffix(':')?, number));
        let labels: HashMap<&str, usize> = lines.iter().enumerate().filter_map(label).collect();
        let mut flow =
            Self { predecessors: vec![Vec::new(); lines.len() + 1], definitions: HashMap::new() };
        for (number, line) in lines.into_iter().enumerate() {
            if !["bra", "brx", "ret;", "trap;"].iter().any(|last| line.starts_with(last)) {
                flow.predecessors[number + 1].push(number);
            }
            // A branch names its target, and so does each line of a jump table.
            if line.contains("$L") && !line.ends_with(':') {
                for &target in symbols(line).filter_map(|name| labels.get(name)) {
                    flow.predecessors[target].push(number);
                }
            }
            if let Some(instruction) = Instruction::parse(line) {
                for register in instruction.destinations() {
                    flow.definitions.entry(register).or_default().insert(number);
                }
            }
        }
        flow
    }

    /// What takes the place of the instruction in `line`, if that is a select at risk.
    fn replacement(&self, line: usize, select: Instruction<'_>) -> Option<String> {
        let ("selp", &[result, first, second, flag]) = (select.name(), &select.operands()[..])
        else {
            return None;
        };
        let are_registers = first.starts_with('%') && second.starts_with('%');
        if !are_registers || !self.is_at_risk(first, line) && !self.is_at_risk(second, line) {
            return None;
        }
        let width = select.opcode.trim_start_matches(|c: char| !c.is_ascii_digit());
        Some(format!(
            "\t{{
\t.reg .b{width} %difference;
\txor.b{width} %difference, {first}, {second};
\tselp.b{width} %difference, %difference, 0, {flag};
\txor.b{width} {result}, {second}, %difference;
\t}}
"
        ))
    }

    /// Whether `line` is in a loop inside the loop that sets `register`.
    fn is_at_risk(&self, register: &str, line: usize) -> bool {
        let Some(definitions) = self.definitions.get(register) else { return false };
        self.leads(line, line, definitions)
            && definitions.iter().any(|&set| self.leads(line, set, &BTreeSet::new()))
    }

    /// Whether `to` can run after `from`, with none of the `avoided` lines between.
    fn leads(&self, from: usize, to: usize, avoided: &BTreeSet<usize>) -> bool {
        let mut seen = HashSet::new();
        let mut pending = self.predecessors[to].clone();
        while let Some(line) = pending.pop() {
            if avoided.contains(&line) || !seen.insert(line) {
                continue;
            }
            if line == from {
                return true;
            }
            pending.extend(&self.predecessors[line]);
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the select is replaced, with one more line in each of the three places.
    fn is_replaced([before, outer, inner]: [&str; 3]) -> bool {
        let mut module = Module::parse(&format!(
            ".func f() {{\n{before}\n$L_outer:\n{outer}\n$L_inner:\n{inner}\n\
             selp.f32 %r, %computed, %kept, %p;\n@%q bra $L_outer;\nbra.uni $L_inner;\n}}\n"
        ));
        protect(&mut module);
        module.to_string().contains("xor.b32 %r, %kept, %difference;")
    }

    #[test]
    fn only_a_value_from_the_outer_loop_is_protected() {
        const SET: &str = "ld.b32 %kept, [%a];";
        assert!(is_replaced(["", SET, ""]));
        assert!(!is_replaced([SET, "", ""]));
        assert!(!is_replaced(["", "", SET]));
        assert!(is_replaced(["", SET, "add.rn.f32 %computed, %kept, %x;"]));
    }

    #[test]
    fn a_value_that_is_one_of_several_results_is_protected() {
        assert!(is_replaced(["", "ld.v2.b32 {%kept, %other}, [%a];", ""]));
        assert!(is_replaced(["", "ld.v2.b32 {%other, %kept}, [%a];", ""]));
        assert!(is_replaced(["", "shfl.sync.up.b32 %kept|%valid, %x, 1, 0, -1;", ""]));
        assert!(!is_replaced(["", "st.v2.b32 [%a], {%kept, %other};", ""]));
    }
}
