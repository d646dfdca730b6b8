//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--size 4500");

#[test]
fn sorts_sizes_around_a_small_part() {
    for (size, launches) in [(1, 0.0), (3, 0.0), (2048, 0.0), (2049, 4.0)] {
        let run = binary!().passes(&format!("-size={size} -seed={size}"));
        assert_eq!(run.measurement("launches by kernels"), launches);
    }
}

#[test]
fn keys_in_any_order_are_halved_and_equal_keys_take_one_round() {
    for (pattern, launches) in
        [("random", 28.0), ("sorted", 28.0), ("reversed", 28.0), ("all-equal", 2.0)]
    {
        let run = binary!().passes(&format!("--size 12001 --pattern {pattern}"));
        assert_eq!(run.measurement("launches by kernels"), launches, "{pattern}");
    }
}

#[test]
fn a_part_that_is_too_deep_is_sorted_from_either_buffer() {
    for (rounds, launches) in [(0, 0.0), (1, 4.0)] {
        let run = binary!().passes(&format!("--size 5001 --rounds {rounds}"));
        assert_eq!(run.measurement("launches by kernels"), launches);
    }
}

#[test]
fn the_work_of_a_refused_launch_is_done_in_place() {
    // With no place the tail launch is refused. With one or two, partitions and second sides are.
    for flags in [
        "--pending-launches 0 --size 4500",
        "--pending-launches 1 --size 4500 --check",
        "--pending-launches 2 --size 12001",
    ] {
        assert!(binary!().passes(flags).measurement("launches refused") > 0.0, "{flags}");
    }
}

/// How many rows the sample prints in the table that starts with `header`.
fn rows(flags: &str, header: &str) -> usize {
    let text = String::from_utf8(binary!().command(flags).output().unwrap().stdout).unwrap();
    let table = text.lines().skip_while(|line| !line.starts_with(header));
    table.skip(1).take_while(|line| !line.is_empty()).count()
}

#[test]
fn shows_the_keys_and_the_splits() {
    assert_eq!(rows("-size=5 -verbose", "before"), 5);
    assert_eq!(rows("-size=6000 -debug", "round"), 3);
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--size 0", "from 1 to 16777216");
    binary!().refuses("--size 2^24 --cpu-memory 16", "MiB is free");
    binary!().refuses("--rounds 12", "from 0 to 11");
    binary!().refuses("--seed -1", "give a whole number");
}
