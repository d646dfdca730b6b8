//! Keeps `ptxas` from losing a negation in a chain of signed minima or maxima.
//!
//! For sm_90 and sm_100 it merges two of them into one instruction of three operands. If the first had
//! a negated operand, it drops the sign, so `a.max(-b).max(c)` gives `a.max(b).max(c)`. It finds
//! negations in many forms, so the first of every such pair becomes a comparison and a select.

use std::collections::HashSet;

use crate::instruction::{Instruction, compiled_lines, rewrite};
use crate::module::Module;

pub(crate) fn keep_apart(module: &mut Module) {
    for (opcode, comparison) in [("min.s32", "lt"), ("max.s32", "gt")] {
        for body in module.bodies().filter(|body| body.contains(opcode)) {
            let at_risk = registers_that_reach(opcode, body);
            *body = rewrite(body, |instruction| {
                let &[result, left, right] = &instruction.operands()[..] else { return None };
                // Beside a constant the negation is kept.
                let are_registers = left.starts_with('%') && right.starts_with('%');
                let is_first = instruction.opcode == opcode && at_risk.contains(result);
                (is_first && are_registers).then(|| as_select(comparison, [result, left, right]))
            });
        }
    }
}

fn as_select(comparison: &str, [result, left, right]: [&str; 3]) -> String {
    format!(
        "\t{{
\t.reg .pred %is_left;
\tsetp.{comparison}.s32 %is_left, {left}, {right};
\tselp.b32 {result}, {left}, {right}, %is_left;
\t}}
"
    )
}

/// The registers whose value may be an operand of `opcode` unchanged, as far as `ptxas` can follow it.
fn registers_that_reach<'a>(opcode: &str, body: &'a str) -> HashSet<&'a str> {
    let instructions: Vec<Instruction<'_>> =
        compiled_lines(body).filter_map(|(_, instruction)| instruction).collect();
    let mut reaching = HashSet::new();
    loop {
        let known = reaching.len();
        for instruction in instructions.iter().rev() {
            let passes_on = matches!(instruction.name(), "mov" | "cvt" | "selp")
                && instruction.destinations().any(|register| reaching.contains(register));
            // It inlines calls, and may keep a thread's own memory in registers.
            let leaves_sight = instruction.name() == "st"
                && (instruction.has("param") || instruction.has("local"));
            if instruction.opcode == opcode || passes_on || leaves_sight {
                let sources = instruction.operands().into_iter().skip(1);
                reaching.extend(sources.map(|source| source.trim_matches(['{', '}', ' '])));
            }
        }
        if reaching.len() == known {
            return reaching;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether `first` becomes a select, if `rest` follows it.
    fn is_replaced(first: &str, rest: &str) -> bool {
        let mut module = Module::parse(&format!(".func f() {{\n{first}\n{rest}\n}}\n"));
        keep_apart(&mut module);
        !module.to_string().contains(first)
    }

    #[test]
    fn the_first_of_a_chain_is_replaced() {
        let first = "max.s32 %m, %a, %b;";
        assert!(is_replaced(first, "max.s32 %r, %c, %m;"));
        assert!(is_replaced(
            first,
            "cvt.s16.s32 %n, %m;\ncvt.s32.s16 %w, %n;\nmax.s32 %r, %w, %c;"
        ));
        assert!(is_replaced(first, "mov.b32 %a, %m;"), "a loop can be unrolled");
        assert!(is_replaced(first, "st.param.v2.b32 [func_retval0], {%m, %c};"));
        assert!(is_replaced("min.s32 %m, %a, %b;", "min.s32 %r, %m, %c;"));
    }

    #[test]
    fn a_clamp_a_constant_and_unsigned_integers_are_left() {
        assert!(!is_replaced("max.s32 %m, %a, %b;", "min.s32 %r, %m, %c;"));
        assert!(!is_replaced("max.s32 %m, %a, 5;", "max.s32 %r, %m, %c;"));
        assert!(!is_replaced("max.u32 %m, %a, %b;", "max.u32 %r, %m, %c;"));
    }
}
