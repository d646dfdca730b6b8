//! Random expressions that never panic, and whose value Rust defines to the bit.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The variables of each type.
pub(crate) const VARIABLES: usize = 3;
/// Each type has one array too.
pub(crate) const ARRAY_LEN: usize = 7;

const TYPES: [&str; 12] =
    ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "u128", "i128", "f32", "f64"];

/// `A` and `B` stand for values of the result's type `T`, `N` for a `u32`, and `K` for a literal.
/// `S` is the signed type of that width.
const INTEGER_FORMS: &[&str] = &[
    "A.wrapping_add(B)",
    "A.wrapping_add(K)",
    "A.wrapping_sub(B)",
    "A.wrapping_mul(B)",
    "A.wrapping_mul(K)",
    "A.saturating_add(B)",
    "A.saturating_sub(B)",
    "A.saturating_mul(B)",
    "A.checked_mul(B).unwrap_or(K)",
    "A.checked_div(B).unwrap_or(K)",
    "A.checked_rem(B).unwrap_or(K)",
    "A.checked_div(K).unwrap_or(1)",
    "A.checked_rem_euclid(K).unwrap_or(1)",
    "(A & B)",
    "(A & K)",
    "(A | B)",
    "(A ^ B)",
    "(!A)",
    "A.wrapping_neg()",
    "((A as S).wrapping_abs() as T)",
    "((A as S).saturating_neg() as T)",
    "((A as S).signum() as T)",
    "A.min(0)",
    "A.wrapping_shl(N)",
    "A.wrapping_shr(N)",
    "A.wrapping_shl(K as u32)",
    "A.wrapping_shr(K as u32)",
    "(A.wrapping_shr(K as u32) & K)",
    "A.unbounded_shl(N)",
    "A.unbounded_shr(N)",
    "A.rotate_left(N)",
    "A.rotate_right(K as u32)",
    "A.min(B)",
    "A.max(B)",
    "A.max(0).min(K)",
    "(A.abs_diff(B) as T)",
    "A.midpoint(B)",
    "A.swap_bytes()",
    "A.reverse_bits()",
    "(A.count_ones() as T)",
    "(A.leading_zeros() as T)",
    "(A.trailing_zeros() as T)",
    "(A.cmp(&B) as T)",
];

/// Adding zero settles which of two zeros `min` and `max` give.
const FLOAT_FORMS: &[&str] = &[
    "(A + B)",
    "(A - B)",
    "(A * B)",
    "(A * K)",
    "(A / B)",
    "(A / K)",
    "(K / A)",
    "(A % B)",
    "(A % K)",
    "(K % A)",
    "(A * B + K)",
    "(-A)",
    "A.abs()",
    "(A.min(B) + 0.0)",
    "(A.max(K) + 0.0)",
    "A.clamp(0.0, 1.0)",
    "A.signum()",
];

pub(crate) struct Writer {
    pub(crate) rng: Xoshiro256PlusPlus,
    /// The types that this program has variables of.
    pub(crate) types: Vec<&'static str>,
}

impl Writer {
    pub(crate) fn new(seed: u64) -> Self {
        let mut writer = Self { rng: SeedableRng::seed_from_u64(seed), types: Vec::new() };
        while writer.types.len() < 3 {
            let number = writer.pick(&TYPES);
            if !writer.types.contains(&number) {
                writer.types.push(number);
            }
        }
        writer
    }

    pub(crate) fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.random_range(0..choices.len())]
    }

    pub(crate) fn any_type(&mut self) -> &'static str {
        self.pick(&self.types.clone())
    }

    pub(crate) fn variable(&mut self, number: &str) -> String {
        format!("{number}_{}", self.rng.random_range(0..VARIABLES))
    }

    /// A `usize` below [`ARRAY_LEN`].
    pub(crate) fn index(&mut self, depth: u32) -> String {
        match self.rng.random_range(0..4) {
            0 => format!(
                "({} - usize::from({}))",
                self.rng.random_range(1..ARRAY_LEN),
                self.condition(depth)
            ),
            1 => format!("({} & 3)", self.cast("usize", depth)),
            _ => format!("({} % {ARRAY_LEN})", self.cast("usize", depth)),
        }
    }

    pub(crate) fn condition(&mut self, depth: u32) -> String {
        if depth > 0 && self.rng.random_ratio(1, 4) {
            let operator = self.pick(&["&&", "||", "^", "&", "=="]);
            return format!(
                "({} {operator} !{})",
                self.condition(depth - 1),
                self.condition(depth - 1)
            );
        }
        let number = self.any_type();
        let operator = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
        let right =
            if self.rng.random() { self.literal(number) } else { self.value(number, depth) };
        format!("({} {operator} {right})", self.value(number, depth))
    }

    pub(crate) fn value(&mut self, number: &str, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            let source = if self.types.contains(&number) { number } else { self.any_type() };
            return format!("({} as {number})", self.variable(source));
        };
        match self.rng.random_range(0..12) {
            0 | 1 => self.cast(number, depth),
            2 => {
                let condition = self.condition(depth);
                format!(
                    "(if {condition} {{ {} }} else {{ {} }})",
                    self.value(number, depth),
                    self.value(number, depth)
                )
            }
            3 => format!("({}s[{}] as {number})", self.any_type(), self.index(depth)),
            4 => format!("(-i8::from({}) as {number})", self.condition(depth)),
            _ => self.operation(number, depth),
        }
    }

    /// Mostly from one of the program's types, and sometimes through any other.
    fn cast(&mut self, number: &str, depth: u32) -> String {
        let source = if self.rng.random() { self.any_type() } else { self.pick(&TYPES) };
        format!("({} as {number})", self.value(source, depth))
    }

    fn operation(&mut self, number: &str, depth: u32) -> String {
        let form = self.pick(if number.starts_with('f') { FLOAT_FORMS } else { INTEGER_FORMS });
        let fill = |character| match character {
            'A' | 'B' => self.value(number, depth),
            'N' => self.cast("u32", depth),
            'K' => self.literal(number),
            'T' => number.to_owned(),
            'S' => number.replace('u', "i"),
            other => String::from(other),
        };
        form.chars().map(fill).collect()
    }

    fn literal(&mut self, number: &str) -> String {
        if number.starts_with('f') {
            let literal = self.pick(&[
                "0.0", "-0.0", "1.0", "-1.0", "0.5", "2.0", "-0.25", "0.1", "3.0", "-360.0",
                "1e30", "1e-40",
            ]);
            return format!("({literal}{number})");
        }
        let bit = 1i128 << self.rng.random_range(0..number[1..].parse().unwrap_or(8));
        let value = match self.rng.random_range(0..4) {
            0 => self.rng.random_range(-2..33),
            1 => bit,
            2 => bit.wrapping_sub(1),
            _ => self.rng.random(),
        };
        format!("({value}i128 as {number})")
    }
}
