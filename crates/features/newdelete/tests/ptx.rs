//! The optimiser may remove an allocation or resolve a virtual call, and the CPU device cannot show that.

#[test]
fn the_heap_and_the_tables_of_methods_are_really_used() {
    let path = concat!(env!("OUT_DIR"), "/newdelete.sm_50.ptx");
    let ptx =
        std::fs::read_to_string(path).expect("PTX was built; if not, run `cargo xtask setup`");
    // Only a call through a pointer needs a prototype.
    for (kernel, needed) in [
        ("create", "malloc,"),
        ("paint", ".callprototype"),
        ("destroy", ".callprototype"),
        ("destroy", "free,"),
        ("reserve", "malloc,"),
    ] {
        let entry = ptx.split(".entry ").find(|entry| entry.starts_with(&format!("{kernel}(")));
        let body =
            entry.and_then(|entry| entry.split("\n}").next()).expect("the kernel is in the PTX");
        assert!(body.split_whitespace().any(|word| word == needed), "no `{needed}` in {kernel}");
    }
}
