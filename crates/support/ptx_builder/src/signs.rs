//! Makes negation and `abs` change the sign bit and nothing else, as Rust promises.
//!
//! A GPU treats both as arithmetic, which may turn one NaN into another. Where the bits of the
//! result can be seen, each becomes an integer operation. Elsewhere it stays, since it costs nothing
//! as a modifier of the instruction that uses it.

use std::collections::{HashMap, HashSet};

use crate::instruction::{Instruction, code, rewrite};
use crate::module::Module;

/// These hand an operand's bits on to their result.
const COPIES: [&str; 5] = ["mov", "selp", "neg", "abs", "copysign"];

pub(crate) fn make_bitwise(module: &mut Module) {
    for body in module.bodies().filter(|body| body.contains("neg.f") || body.contains("abs.f")) {
        let visible = registers_with_visible_bits(body);
        let bitwise = rewrite(body, |instruction| {
            let (opcode, mask) = match instruction.opcode {
                "neg.f32" => ("xor.b32", "0x80000000"),
                "neg.f64" => ("xor.b64", "0x8000000000000000"),
                "abs.f32" => ("and.b32", "0x7fffffff"),
                "abs.f64" => ("and.b64", "0x7fffffffffffffff"),
                _ => return None,
            };
            let [result, operand] = instruction.operands()[..] else { return None };
            visible.contains(result).then(|| format!("\t{opcode} {result}, {operand}, {mask};\n"))
        });
        *body = bitwise;
    }
}

/// Those that reach anything but float arithmetic, such as a store, directly or through copies.
fn registers_with_visible_bits(body: &str) -> HashSet<&str> {
    let statements = body.lines().flat_map(|line| code(line).split(';'));
    let mut sources: HashMap<&str, Vec<&str>> = HashMap::new();
    let mut pending = Vec::new();
    for instruction in statements.filter_map(Instruction::parse) {
        let operands = instruction.operands();
        let registers = operands.iter().map(|operand| operand.trim_matches(['{', '}', ' ']));
        if is_copy(instruction) {
            sources.entry(operands[0]).or_default().extend(registers.skip(1));
        } else if !is_float_arithmetic(instruction) {
            pending.extend(registers);
        }
    }

    let mut visible = HashSet::new();
    while let Some(register) = pending.pop() {
        if visible.insert(register) {
            pending.extend(sources.get(register).into_iter().flatten());
        }
    }
    visible
}

/// A `mov` that splits a register has its results in braces, and is none.
fn is_copy(instruction: Instruction<'_>) -> bool {
    COPIES.contains(&instruction.name()) && !instruction.operands()[0].starts_with('{')
}

fn is_float_arithmetic(instruction: Instruction<'_>) -> bool {
    let writes_memory = matches!(instruction.name(), "st" | "atom" | "red");
    (instruction.has("f32") || instruction.has("f64")) && !writes_memory
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_instruction(uses: &str) -> String {
        let mut module = Module::parse(&format!(".func f() {{\nneg.f64 %a, %x;\n{uses}\n}}\n"));
        make_bitwise(&mut module);
        module.to_string().lines().nth(1).unwrap().trim().to_owned()
    }

    #[test]
    fn a_negation_stays_where_only_arithmetic_sees_it() {
        let uses = "selp.f64 %b, %a, %x, %p;\nadd.rn.f64 %c, %b, %b;\nst.b64 [%to], %c;";
        assert_eq!(first_instruction(uses), "neg.f64 %a, %x;");
    }

    #[test]
    fn a_negation_flips_the_bit_where_the_bits_can_be_seen() {
        for uses in [
            "st.global.v2.f64 [%to], {%x, %a};",
            "abs.f64 %b, %a;\nselp.f64 %c, %x, %b, %p;\nsetp.lt.s64 %q, %c, 0;",
            "mov.b64 {%low, %high}, %a;",
        ] {
            assert_eq!(first_instruction(uses), "xor.b64 %a, %x, 0x8000000000000000;", "{uses}");
        }
    }
}
