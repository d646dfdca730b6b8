//! Makes the negation and the absolute value of the lowest integer wrap, as LLVM means them to.
//!
//! `ptxas` assumes that `abs` is never negative, and drops a comparison that follows it. It also negates
//! a 16-bit integer in 32 bits, so that -32768 becomes 32768. A subtraction is a negation to it as soon
//! as it finds the first operand to be zero. Each is replaced by instructions that it leaves alone.

use crate::instruction::{Instruction, rewrite};
use crate::module::Module;

const OPCODES: [&str; 3] = ["abs.s", "neg.s16", "sub.s16"];

pub(crate) fn make_wrap(module: &mut Module) {
    let is_affected = |body: &&mut String| OPCODES.iter().any(|opcode| body.contains(opcode));
    for body in module.bodies().filter(is_affected) {
        *body = rewrite(body, replacement);
    }
}

fn replacement(instruction: Instruction<'_>) -> Option<String> {
    match (instruction.opcode, &instruction.operands()[..]) {
        ("neg.s16", [result, operand]) => Some(format!("\tmul.lo.s16 {result}, {operand}, -1;\n")),
        ("sub.s16", [result, left, right]) => {
            Some(format!("\tmad.lo.s16 {result}, {right}, -1, {left};\n"))
        }
        ("abs.s16" | "abs.s32" | "abs.s64", [result, operand]) => {
            let integer = instruction.opcode.strip_prefix("abs.")?;
            Some(format!(
                "\t{{
\t.reg .{integer} %negated;
\tmul.lo.{integer} %negated, {operand}, -1;
\tmax.{integer} {result}, {operand}, %negated;
\t}}
"
            ))
        }
        _ => None,
    }
}
