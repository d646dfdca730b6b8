//! A program: variables and arrays of a few types, and statements that stir them.

use rand::RngExt;

use crate::expression::{ARRAY_LEN, VARIABLES, Writer};

pub(crate) fn write(seed: u64) -> String {
    let mut writer = Writer::new(seed);
    let mut declarations = String::new();
    let mut results = String::new();
    for (salt, number) in (0..).step_by(100).zip(writer.types.clone()) {
        let input = |salt: String| match number {
            "f32" => format!("single(x, {salt})"),
            "f64" => format!("double(x, {salt})"),
            _ => format!("integer(x, {salt}, {number}::BITS) as {number}"),
        };
        let digest = if number.starts_with('f') { ".map(bits)" } else { "" };
        let names: Vec<_> = (0..VARIABLES).map(|index| format!("{number}_{index}")).collect();
        for (index, name) in names.iter().enumerate() {
            declarations += &format!("let mut {name} = {};\n", input((salt + index).to_string()));
        }
        let element = input(format!("{salt} + 10 + i as u32"));
        declarations += &format!(
            "let mut {number}s: [{number}; {ARRAY_LEN}] = core::array::from_fn(|i| {element});\n"
        );
        results += &format!("[{}]{digest}, {number}s{digest}, ", names.join(", "));
    }
    let statements: String = (0..10).map(|_| statement(&mut writer, 2)).collect();
    format!("fn seed_{seed}(x) {{\n{declarations}{statements}({results})\n}}\n")
}

fn block(writer: &mut Writer, depth: u32) -> String {
    let count = writer.rng.random_range(1..3);
    (0..count).map(|_| statement(writer, depth - 1)).collect()
}

fn statement(writer: &mut Writer, depth: u32) -> String {
    let number = writer.any_type();
    match writer.rng.random_range(0..if depth == 0 { 7 } else { 12 }) {
        0..3 => format!("{} = {};\n", writer.variable(number), writer.value(number, 3)),
        3..5 => format!(
            "{{ let at = {}; {number}s[at] = {}; }}\n",
            writer.index(1),
            writer.value(number, 2)
        ),
        5 => {
            let other = writer.any_type();
            let targets = format!("({}, {})", writer.variable(other), writer.variable(number));
            format!(
                "{targets} = called({}, {});\n",
                writer.value(number, 1),
                writer.value(other, 1)
            )
        }
        6 => {
            let edit = writer.pick(&[
                "swap(a, b)",
                "rotate_left(a)",
                "copy_within(a.min(b)..a.max(b), 1)",
            ]);
            format!(
                "{{ let (a, b) = ({}, {}); {number}s.{edit}; }}\n",
                writer.index(1),
                writer.index(1)
            )
        }
        7 | 8 => {
            let condition = writer.condition(2);
            format!(
                "if {condition} {{\n{}}} else {{\n{}}}\n",
                block(writer, depth),
                block(writer, depth)
            )
        }
        9 | 10 => {
            let range = match writer.rng.random_range(0..3) {
                0 => format!("0..{ARRAY_LEN}"),
                1 => format!("0..{}", writer.index(1)),
                _ => format!("({}..{ARRAY_LEN}).rev()", writer.index(1)),
            };
            let update = format!("{number}s[i] = {};", writer.value(number, 2));
            let exit = format!(
                "if {} {{ {}; }}",
                writer.condition(1),
                writer.pick(&["break", "continue"])
            );
            format!("for i in {range} {{\n{update}\n{exit}\n{}}}\n", block(writer, depth))
        }
        _ => {
            let arms: String = ["0", "1 | 4", "2..=3", "_"]
                .map(|pattern| format!("{pattern} => {{\n{}}}\n", statement(writer, 0)))
                .concat();
            format!("match {} {{\n{arms}}}\n", writer.index(1))
        }
    }
}
