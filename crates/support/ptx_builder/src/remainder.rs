//! Makes `%` on floats exact.
//!
//! LLVM compiles `x % y` as `fma(-trunc(x / y), y, x)`. The quotient is rounded, so the result can
//! be wrong in every digit and in its sign. No flag changes that, so each such `fma` becomes a call.

use std::collections::HashMap;

use crate::instruction::{Instruction, compiled_lines, rewrite};
use crate::module::Module;

/// Each float type, with the C function that takes its remainder.
const FUNCTIONS: [(&str, &str); 2] = [("f32", "fmodf"), ("f64", "fmod")];

pub(crate) fn make_exact(module: &mut Module) {
    for (float, function) in FUNCTIONS {
        let truncation = format!("cvt.rzi.{float}.{float}");
        let mut is_called = false;
        for body in module.bodies().filter(|body| body.contains(&truncation)) {
            let values = Values::of(body);
            let exact = rewrite(body, |fma| {
                let [result, dividend, divisor] = values.remainder(fma, &truncation)?;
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
