//! Makes `%` on floats exact.
//!
//! LLVM compiles `x % y` as `fma(-trunc(x / y), y, x)`. The quotient is rounded, so the result can
//! be wrong in every digit and in its sign. No flag changes that, so each such `fma` becomes a call.

use std::collections::HashMap;

use crate::instruction::{Instruction, compiled_lines, rewrite};
use crate::module::Module;

/// Each float type, with the C function that takes its remainder.
const FUNCTIONS: [(&str, &str); 2] = [("f32", "fmodf"), ("f64", "fmod")];

const INFINITIES: [&str; 2] = ["0f7F800000", "0d7FF0000000000000"];

pub(crate) fn make_exact(module: &mut Module) {
    for (float, function) in FUNCTIONS {
        let truncation = format!("cvt.rzi.{float}.{float}");
        let mut is_called = false;
        for body in module.bodies().filter(|body| body.contains(&truncation)) {
            let values = Values::of(body);
            let exact = rewrite(body, |instruction| {
                if let Some([result, remainder]) = values.infinity_guard(instruction, &truncation) {
                    return Some(format!("\tmov.{float} {result}, {remainder};\n"));
                }
                let [result, dividend, divisor] = values.remainder(instruction, &truncation)?;
                Some(call(float, function, result, dividend, divisor))
            });
            is_called |= exact != *body;
            *body = exact;
        }
        if is_called {
            let bits = float.replace('f', "b");
            crate::builtins::declare(module, function, &bits, &[&bits, &bits]);
        }
    }
}

/// The instruction that gives each register of a function its value.
struct Values<'a>(HashMap<&'a str, Instruction<'a>>);

impl<'a> Values<'a> {
    fn of(body: &'a str) -> Self {
        let instructions = compiled_lines(body).filter_map(|(_, instruction)| instruction);
        Self(instructions.map(|instruction| (instruction.operands()[0], instruction)).collect())
    }

    /// The register that `operand` is the negation of, or else `operand` itself.
    /// LLVM moves negations freely among the steps of a remainder.
    fn unsigned<'b>(&'b self, operand: &'b str) -> &'b str {
        match self.0.get(operand) {
            Some(negation) if negation.name() == "neg" => negation.operands()[1],
            _ => operand,
        }
    }

    /// The result, dividend and divisor, if `fma` is the last step of a remainder.
    fn remainder<'b>(&self, fma: Instruction<'b>, truncation: &str) -> Option<[&'b str; 3]> {
        let ("fma", &[result, left, right, dividend]) = (fma.name(), &fma.operands()[..]) else {
            return None;
        };
        [(left, right), (right, left)].into_iter().find_map(|(whole, divisor)| {
            let whole =
                self.0.get(self.unsigned(whole)).filter(|step| step.opcode == truncation)?;
            // A division may have become a reciprocal, a product or a sum, but keeps an operand.
            let quotient = self.0.get(self.unsigned(whole.operands()[1]))?;
            let sources = [dividend, divisor].map(|operand| self.unsigned(operand));
            let divides_them = quotient.operands()[1..]
                .iter()
                .any(|operand| sources.contains(&self.unsigned(operand)));
            divides_them.then_some([result, dividend, divisor])
        })
    }

    /// The result and the remainder, if `select` is how LLVM gives the dividend back for an infinite
    /// divisor. That is wrong for an infinite dividend, and the call needs no such help.
    fn infinity_guard<'b>(
        &self,
        select: Instruction<'b>,
        truncation: &str,
    ) -> Option<[&'b str; 2]> {
        let ("selp", &[result, chosen, remainder, test]) = (select.name(), &select.operands()[..])
        else {
            return None;
        };
        let [_, dividend, _] = self.remainder(*self.0.get(remainder)?, truncation)?;
        let test = self.0.get(test)?;
        let tests_for_infinity = test.has("infinite")
            || test.has("eq") && test.operands().iter().any(|operand| INFINITIES.contains(operand));
        let chooses_dividend = chosen == dividend || !chosen.starts_with('%');
        (tests_for_infinity && chooses_dividend).then_some([result, remainder])
    }
}

/// The divisor's sign does not change a remainder.
fn call(float: &str, function: &str, result: &str, dividend: &str, divisor: &str) -> String {
    let bits = float.replace('f', "b");
    format!(
        "\t{{
\t.param .{bits} dividend;
\t.param .{bits} divisor;
\t.param .{bits} remainder;
\tst.param.{float} [dividend], {dividend};
\tst.param.{float} [divisor], {divisor};
\tcall.uni (remainder), {function}, (dividend, divisor);
\tld.param.{bits} {result}, [remainder];
\t}}
"
    )
}
