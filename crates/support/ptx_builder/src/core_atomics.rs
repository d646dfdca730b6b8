//! Makes the read-modify-write operations of `core::sync::atomic` do what they do on the host.
//!
//! LLVM drops their ordering, so each gets a fence on both sides. And `atom` faults on a thread's
//! own stack, so there a plain load and store take its place. A view's atomics are inline assembly,
//! which is left alone.

use crate::instruction::{Instruction, rewrite};
use crate::module::Module;

/// What `atom` can do, as LLVM uses it. The other operations become loops around `cas`.
const OPERATIONS: [&str; 8] = ["add", "and", "or", "xor", "min", "max", "exch", "cas"];

pub(crate) fn make_faithful(module: &mut Module) {
    for body in module.bodies().filter(|body| body.contains("\tatom.")) {
        *body = rewrite(body, |instruction| {
            (instruction.name() == "atom").then(|| fenced(instruction))
        });
    }
}

fn fenced(atom: Instruction<'_>) -> String {
    let original = format!("{} {};", atom.opcode, atom.operands().join(", "));
    let access = on_any_memory(atom, &original).unwrap_or(original);
    format!("\tmembar.gl;\n\t{access}\n\tmembar.gl;\n")
}

/// `None` if the instruction names its memory, which is then not the stack.
fn on_any_memory(atom: Instruction<'_>, original: &str) -> Option<String> {
    let operation = OPERATIONS.into_iter().find(|operation| atom.has(operation))?;
    let (_, number) = atom.opcode.rsplit_once('.')?;
    let bits = &number[1..];
    let [old, address, values @ ..] = &atom.operands()[..] else { return None };
    let base = address.trim_matches(['[', ']']).split('+').next()?;
    if atom.has("global") || atom.has("shared") {
        return None;
    }
    let update = match (operation, values) {
        ("exch", [value]) => format!("mov.b{bits} after, {value};"),
        ("cas", [expected, value]) => format!(
            "setp.eq.b{bits} same, before, {expected};\n\tselp.b{bits} after, {value}, before, same;"
        ),
        (_, [value]) => format!("{operation}.{number} after, before, {value};"),
        _ => return None,
    };
    Some(format!(
        "{{
\t.reg .pred on_stack, same;
\t.reg .b{bits} before, after;
\tisspacep.local on_stack, {base};
\t@on_stack ld.b{bits} before, {address};
\t{update}
\t@on_stack st.b{bits} {address}, after;
\t@on_stack mov.b{bits} {old}, before;
\t@!on_stack {original}
\t}}"
    ))
}
