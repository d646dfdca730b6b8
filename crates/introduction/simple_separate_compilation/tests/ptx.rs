//! The sample is about a call through a pointer, and an optimiser could quietly make it a direct one.

#[test]
fn the_kernel_calls_the_library_through_a_register() {
    let path = concat!(env!("OUT_DIR"), "/simple_separate_compilation.sm_50.ptx");
    let ptx =
        std::fs::read_to_string(path).expect("PTX was built; if not, run `cargo xtask setup`");
    let (_, kernel) = ptx.split_once(".entry apply(").expect("the kernel is in the PTX");
    let (kernel, _) = kernel.split_once("\n}").expect("the kernel ends");

    // An indirect call reads `call (retval0), %rd1, (param0, param1), prototype_0;`.
    let mut calls = kernel.split(';').map(str::trim).filter(|line| line.starts_with("call"));
    assert!(calls.any(|call| call.contains("%rd") && call.contains("prototype")), "{kernel}");

    for function in ["gcd", "lcm", "hamming_distance"] {
        let defines = |line: &str| line.contains(".func") && line.contains(function);
        assert!(ptx.lines().any(defines), "`{function}` is not a function of its own");
    }
}

#[test]
fn the_caller_only_declares_what_the_other_module_exports() {
    let line_of = |module: &str| {
        let ptx =
            std::fs::read_to_string(format!("{}/{module}.sm_50.ptx", env!("OUT_DIR"))).unwrap();
        let line = ptx.lines().find(|line| line.contains(".func") && line.contains("library_lcm"));
        line.unwrap_or_default().to_owned()
    };
    assert!(line_of("caller").starts_with(".extern .func"));
    assert!(line_of("exports").starts_with(".visible .func"));
}
