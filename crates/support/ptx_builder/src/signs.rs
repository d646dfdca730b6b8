//! Makes negation and `abs` change the sign bit and nothing else, as Rust promises.
//!
//! A GPU treats both as arithmetic, which may turn one NaN into another. And `ptxas` takes the `abs` of
//! an `f32` to be at least zero even if it is a NaN, so it drops a comparison with that. Where either
//! can be seen, the instruction becomes an integer operation. Elsewhere it stays, since it costs nothing
//! as a modifier of the instruction that uses it.

use std::collections::{HashMap, HashSet};

use crate::instruction::{Instruction, code, rewrite};
use crate::module::Module;

/// These hand an operand's bits on to their result.
const COPIES: [&str; 5] = ["mov", "selp", "neg", "abs", "copysign"];

pub(crate) fn make_bitwise(module: &mut Module) {
    for body in module.bodies().filter(|body| body.contains("neg.f") || body.contains("abs.f")) {
        let visible = registers_that_reach(body, sees_bits, is_copy);
        let compared = registers_that_reach(body, may_test_the_sign, keeps_the_sign);
        let bitwise = rewrite(body, |instruction| {
            let (opcode, mask) = match instruction.opcode {
                "neg.f32" => ("xor.b32", "0x80000000"),
                "neg.f64" => ("xor.b64", "0x8000000000000000"),
                "abs.f32" => ("and.b32", "0x7fffffff"),
                "abs.f64" => ("and.b64", "0x7fffffffffffffff"),
                _ => return None,
            };
            let [result, operand] = instruction.operands()[..] else { return None };
            let is_compared = instruction.opcode == "abs.f32" && compared.contains(result);
            (visible.contains(result) || is_compared)
                .then(|| format!("\t{opcode} {result}, {operand}, {mask};\n"))
        });
        *body = bitwise;
    }
}

/// Those that an instruction which `is_use` takes, directly or through ones that hand them on.
fn registers_that_reach(
    body: &str,
    is_use: fn(Instruction<'_>) -> bool,
    hands_on: fn(Instruction<'_>) -> bool,
) -> HashSet<&str> {
    let statements = body.lines().flat_map(|line| code(line).split(';'));
    let mut sources: HashMap<&str, Vec<&str>> = HashMap::new();
    let mut pending = Vec::new();
    for instruction in statements.filter_map(Instruction::parse) {
        let operands = instruction.operands();
        let registers = operands.iter().map(|operand| operand.trim_matches(['{', '}', ' ']));
        if hands_on(instruction) {
            sources.entry(operands[0]).or_default().extend(registers.skip(1));
        } else if is_use(instruction) {
            pending.extend(registers);
        }
    }

    let mut reaching = HashSet::new();
    while let Some(register) = pending.pop() {
        if reaching.insert(register) {
            pending.extend(sources.get(register).into_iter().flatten());
        }
    }
    reaching
}

/// Whether `ptxas` carries what it knows of an operand's sign on to the result.
fn keeps_the_sign(instruction: Instruction<'_>) -> bool {
    let is_negation = instruction.name() == "neg";
    is_copy(instruction) && !is_negation || matches!(instruction.name(), "min" | "max")
}

/// A comparison with a positive constant is safe, unless a negation comes first.
fn may_test_the_sign(instruction: Instruction<'_>) -> bool {
    let is_positive = |operand: &&str| {
        let bits = operand.strip_prefix("0f").and_then(|bits| u32::from_str_radix(bits, 16).ok());
        bits.is_some_and(|bits| f32::from_bits(bits) > 0.0)
    };
    match instruction.name() {
        "setp" => !instruction.operands().iter().any(is_positive),
        name => name == "neg",
    }
}

/// A `mov` that splits a register has its results in braces, and is none.
fn is_copy(instruction: Instruction<'_>) -> bool {
    COPIES.contains(&instruction.name()) && !instruction.operands()[0].starts_with('{')
}

/// Anything but float arithmetic does, such as a store.
fn sees_bits(instruction: Instruction<'_>) -> bool {
    let writes_memory = matches!(instruction.name(), "st" | "atom" | "red");
    writes_memory || !(instruction.has("f32") || instruction.has("f64"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEGATION: &str = "neg.f64 %a, %x;";
    const ABS: &str = "abs.f32 %a, %x;";

    fn rewritten(first: &str, uses: &str) -> String {
        let mut module = Module::parse(&format!(".func f() {{\n{first}\n{uses}\n}}\n"));
        make_bitwise(&mut module);
        module.to_string().lines().nth(1).unwrap().trim().to_owned()
    }

    #[test]
    fn a_negation_stays_where_only_arithmetic_sees_it() {
        let uses = "selp.f64 %b, %a, %x, %p;\nadd.rn.f64 %c, %b, %b;\nst.b64 [%to], %c;";
        assert_eq!(rewritten(NEGATION, uses), NEGATION);
    }

    #[test]
    fn a_negation_flips_the_bit_where_the_bits_can_be_seen() {
        for uses in [
            "st.global.v2.f64 [%to], {%x, %a};",
            "abs.f64 %b, %a;\nselp.f64 %c, %x, %b, %p;\nsetp.lt.s64 %q, %c, 0;",
            "mov.b64 {%low, %high}, %a;",
        ] {
            assert_eq!(rewritten(NEGATION, uses), "xor.b64 %a, %x, 0x8000000000000000;", "{uses}");
        }
    }

    #[test]
    fn abs_clears_the_bit_where_its_sign_could_decide_a_comparison() {
        for uses in [
            "setp.ge.f32 %p, %a, 0f00000000;",
            "max.f32 %b, %a, %y;\nsetp.gt.f32 %p, %b, 0fBE800000;",
            "neg.f32 %b, %a;\nsetp.lt.f32 %p, %b, 0f3E800000;",
        ] {
            assert_eq!(rewritten(ABS, uses), "and.b32 %a, %x, 0x7fffffff;", "{uses}");
        }
        assert_eq!(rewritten(ABS, "setp.lt.f32 %p, %a, 0f3E800000;"), ABS);
    }
}
