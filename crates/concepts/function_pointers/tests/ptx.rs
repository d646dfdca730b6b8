//! An optimiser that sees a whole table could turn a call through it into a choice of inlined bodies.

fn ptx() -> String {
    let path = concat!(env!("OUT_DIR"), "/function_pointers.sm_50.ptx");
    std::fs::read_to_string(path).expect("PTX was built; if not, run `cargo xtask setup`")
}

/// How many calls of a kernel go through a register. Only those name a prototype.
fn indirect_calls(kernel: &str) -> usize {
    let ptx = ptx();
    let start = ptx.find(&format!(".entry {kernel}(")).expect("the kernel is in the PTX");
    let body = ptx[start..].split("\n}").next().unwrap();
    let calls = body.split(';').filter(|statement| statement.trim().starts_with("call"));
    calls.filter(|call| call.contains("%rd") && call.contains("prototype")).count()
}

#[test]
fn each_pixel_takes_two_indirect_calls() {
    assert_eq!(indirect_calls("copy"), 0);
    assert_eq!(indirect_calls("filter_from_texture"), 2);
    assert_eq!(indirect_calls("filter_from_tiles"), 4 * 2);
}

#[test]
fn a_table_in_device_memory_holds_each_functions_address() {
    let ptx = ptx();
    for function in ["sobel_block", "box_block", "threshold_point", "negative_point"] {
        let is_table = |line: &str| line.contains(".global") && line.contains(function);
        assert!(ptx.lines().any(is_table), "no table has `{function}`");
    }
}
