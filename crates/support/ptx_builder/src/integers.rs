//! Replaces the integer instructions that `ptxas` gets wrong by ones that it leaves alone.
//!
//! - It assumes that `abs` is never negative, though that of the lowest integer wraps.
//! - It negates a 16-bit integer in 32 bits, so that -32768 becomes 32768. A subtraction is a negation
//!   to it as soon as it finds the first operand to be zero.
//! - For sm_90 it merges a 16-bit `min` or `max` with a comparison of its result, and gets that wrong.

use crate::instruction::{Instruction, rewrite};
use crate::module::Module;

/// A function with none of these needs no repair.
const SIGNS: [&str; 3] = ["abs.s", ".s16", ".u16"];

pub(crate) fn repair(module: &mut Module) {
    let is_affected = |body: &&mut String| SIGNS.iter().any(|sign| body.contains(sign));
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
        ("abs.s16", [result, operand]) => Some(format!(
            "\t{{
\t.reg .s32 %negated, %wide;
\tcvt.s32.s16 %wide, {operand};
\tneg.s32 %negated, %wide;
\tmax.s32 %wide, %wide, %negated;
\tcvt.s16.s32 {result}, %wide;
\t}}
"
        )),
        ("abs.s32" | "abs.s64", [result, operand]) => {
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
        ("min.s16" | "max.s16" | "min.u16" | "max.u16", [result, left, right]) => {
            let (name, narrow) = instruction.opcode.split_once('.')?;
            let wide = narrow.replace("16", "32");
            Some(format!(
                "\t{{
\t.reg .{wide} %left, %right;
\tcvt.{wide}.{narrow} %left, {left};
\tcvt.{wide}.{narrow} %right, {right};
\t{name}.{wide} %left, %left, %right;
\tcvt.{narrow}.{wide} {result}, %left;
\t}}
"
            ))
        }
        _ => None,
    }
}
