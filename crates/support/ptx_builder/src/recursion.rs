//! Keeps `ptxas` from miscompiling a function that calls itself.
//!
//! In relocatable code, `ptxas` 13.0 compiles such a function as if the threads of a warp never
//! diverged in it: it keeps loop counters in registers that the whole warp shares. It does not if the
//! function's address is taken, so a table takes it.

use crate::module::{Item, Kind, Module};

const TABLE: &str = "simt_recursive_functions";

pub(crate) fn take_addresses(module: &mut Module) {
    let recursive =
        module.items.iter().filter(|item| item.kind == Kind::Function && calls_itself(item));
    let names: Vec<&str> = recursive.map(|function| function.name.as_str()).collect();
    if !names.is_empty() {
        let text = format!(".global .u64 {TABLE}[{}] = {{{}}};\n", names.len(), names.join(", "));
        module.items.push(Item { kind: Kind::Variable, name: TABLE.into(), text });
    }
}

fn calls_itself(function: &Item) -> bool {
    function.instructions().any(|instruction| instruction.callee() == Some(&function.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_the_functions_that_call_themselves_and_no_others() {
        let caller = ".func caller() {\ncall.uni again, ();\n}\n";
        let again = ".func (.param .b32 r) again() {\ncall.uni (r), again, ();\n}\n";
        let table = format!(".global .u64 {TABLE}[1] = {{again}};\n");
        for (text, addition) in [(format!("{again}{caller}"), table.as_str()), (caller.into(), "")]
        {
            let mut module = Module::parse(&text);
            take_addresses(&mut module);
            assert_eq!(module.to_string(), text + addition);
        }
    }
}
