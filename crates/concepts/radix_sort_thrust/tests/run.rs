//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 8200 --keybits 16");

#[test]
fn is_right_around_the_edges_of_tiles() {
    for n in [1, 33, 4609, 7168, 3 * 7168 - 1] {
        binary!().passes(&format!("-n={n} -keybits=11"));
    }
}

#[test]
fn sorts_floats_and_any_number_of_bits() {
    for flags in ["-float", "-keybits=1", "-keybits=8 -keysonly", "-keybits=17 -iterations=2"] {
        binary!().passes(&format!("-n=5000 {flags}"));
    }
}

#[test]
fn refuses_bad_flags() {
    for flags in ["--n 0", "--n 2^32", "--keybits 0", "--keybits 33"] {
        binary!().refuses(flags, "give a whole number");
    }
    binary!().refuses("--n 2^29", "MiB is free");
}
