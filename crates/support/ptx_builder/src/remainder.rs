//! Makes `%` on floats exact.
//!
//! LLVM compiles `x % y` as `x - trunc(x / y) * y`. The quotient is rounded, so the result can be
//! wrong in every digit and in its sign. No flag changes that, so the last step is mended here. It is an
//! `fma`, which becomes a call, except in two cases. For a `y` of ±1 it is a subtraction, which is exact.
//! For an `x` of -0 it is a product, which is the right zero with the wrong sign.

use std::collections::HashMap;

use crate::instruction::{Instruction, compiled_lines, rewrite};
use crate::module::Module;

/// Each float type, with the C function that takes its remainder.
const FUNCTIONS: [(&str, &str); 2] = [("f32", "fmodf"), ("f64", "fmod")];

/// What a division may have become. A cast to an integer and back truncates too, but after a `min`.
const DIVISIONS: [&str; 5] = ["div", "rcp", "mul", "add", "sub"];

const INFINITIES: [&str; 2] = ["0f7F800000", "0d7FF0000000000000"];

pub(crate) fn make_exact(module: &mut Module) {
    for (float, function) in FUNCTIONS {
        let truncation = format!("cvt.rzi.{float}.{float}");
        let mut is_called = false;
        for body in module.bodies().filter(|body| body.contains(&truncation)) {
            let values = Values::of(body, &truncation);
            let exact = rewrite(body, |step| {
                if let Some([result, remainder]) = values.infinity_guard(step) {
                    Some(format!("\tmov.{float} {result}, {remainder};\n"))
                } else if let Some([result, dividend, divisor]) = values.remainder(step) {
                    Some(call(float, function, result, dividend, divisor))
                } else {
                    values.of_negative_zero(step, float)
                }
            });
            is_called |= exact.contains(&format!("(remainder), {function},"));
            *body = exact;
        }
        if is_called {
            let bits = float.replace('f', "b");
            crate::builtins::declare(module, function, &bits, &[&bits, &bits]);
        }
    }
}

/// Where the registers of a function get their values.
struct Values<'a> {
    /// A register that joins two branches has an instruction in each.
    definitions: HashMap<&'a str, Vec<Instruction<'a>>>,
    truncation: &'a str,
}

impl<'a> Values<'a> {
    fn of(body: &'a str, truncation: &'a str) -> Self {
        let mut definitions: HashMap<_, Vec<_>> = HashMap::new();
        for instruction in compiled_lines(body).filter_map(|(_, instruction)| instruction) {
            definitions.entry(instruction.operands()[0]).or_default().push(instruction);
        }
        Self { definitions, truncation }
    }

    fn definitions(&self, register: &str) -> impl Iterator<Item = Instruction<'a>> {
        self.definitions.get(register).into_iter().flatten().copied()
    }

    /// `operand`, and what it is the negation of. LLVM moves negations freely among a remainder's steps.
    fn with_either_sign<'b>(&'b self, operand: &'b str) -> impl Iterator<Item = &'b str> {
        let negations = self.definitions(operand).filter(|step| step.name() == "neg");
        negations.map(|negation| negation.operands()[1]).chain([operand])
    }

    /// Whether `whole` is a truncated quotient that one of `operands` went into, with either sign.
    fn is_whole_quotient(&self, whole: &str, operands: [&str; 2]) -> bool {
        let known: Vec<_> =
            operands.into_iter().flat_map(|own| self.with_either_sign(own)).collect();
        self.steps_to(whole)
            .filter(|step| step.opcode == self.truncation)
            .flat_map(|truncation| self.steps_to(truncation.operands()[1]))
            .filter(|step| DIVISIONS.contains(&step.name()))
            .flat_map(|division| division.operands().into_iter().skip(1))
            .any(|source| self.with_either_sign(source).any(|source| known.contains(&source)))
    }

    /// The definitions of `register`, with either sign.
    fn steps_to<'b>(&'b self, register: &'b str) -> impl Iterator<Item = Instruction<'a>> {
        self.with_either_sign(register).flat_map(|register| self.definitions(register))
    }

    /// The result, dividend and divisor, if `fma` is the last step of a remainder.
    fn remainder<'b>(&self, fma: Instruction<'b>) -> Option<[&'b str; 3]> {
        let ("fma", &[result, left, right, dividend]) = (fma.name(), &fma.operands()[..]) else {
            return None;
        };
        let orders = [(left, right), (right, left)];
        let fits = |&(whole, divisor): &_| self.is_whole_quotient(whole, [dividend, divisor]);
        let (_, divisor) = orders.into_iter().find(fits)?;
        Some([result, dividend, divisor])
    }

    /// Mends `product` if it is that of `-0.0 % y`.
    fn of_negative_zero(&self, product: Instruction<'_>, float: &str) -> Option<String> {
        // Only there does LLVM leave the rounding open.
        let ("mul.f32" | "mul.f64", &[result, left, right]) =
            (product.opcode, &product.operands()[..])
        else {
            return None;
        };
        let opcode = product.opcode;
        [left, right].iter().any(|whole| self.is_whole_quotient(whole, [left, right])).then(|| {
            format!("\t{opcode} {result}, {left}, {right};\n\tneg.{float} {result}, {result};\n")
        })
    }

    /// The result and the remainder, if `select` is how LLVM gives the dividend back for an infinite
    /// divisor. That is wrong for an infinite dividend, and the call needs no such help.
    fn infinity_guard<'b>(&self, select: Instruction<'b>) -> Option<[&'b str; 2]> {
        let ("selp", &[result, chosen, remainder, test]) = (select.name(), &select.operands()[..])
        else {
            return None;
        };
        let [_, dividend, _] = self.definitions(remainder).find_map(|fma| self.remainder(fma))?;
        let tests_for_infinity = self.definitions(test).any(|test| {
            let has_infinity = test.operands().iter().any(|operand| INFINITIES.contains(operand));
            test.has("infinite") || test.has("eq") && has_infinity
        });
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

#[test]
fn a_remainder_is_found_when_its_quotient_joins_two_branches() {
    let body = "div.rn.f32 %q, %x, %y;\ncvt.rzi.f32.f32 %w, %q;\nneg.f32 %n, %w;\n\
                fma.rn.f32 %r, %n, %y, %x;\n@%p bra $end;\nmov.f32 %q, %z;\n$end:";
    let mut module = Module::parse(&format!(".func f() {{\n{body}\n}}\n"));
    make_exact(&mut module);
    let text = module.to_string();
    assert!(text.contains("(remainder), fmodf,") && !text.contains("fma."), "{text}");
}
