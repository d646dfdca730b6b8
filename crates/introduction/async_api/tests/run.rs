//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001");

#[test]
fn is_right_at_awkward_sizes() {
    for n in [1, 257] {
        binary!().passes(&format!("--n {n}"));
    }
}

#[test]
fn the_hosts_count_of_primes_agrees_with_a_sieve() {
    let run = binary!().passes("--n 1001");
    let tested = run.measurement("numbers the host tested meanwhile") as usize;
    let mut crossed_out = vec![false; tested + 1];
    let mut primes = 0.0;
    for number in 2..=tested {
        if !crossed_out[number] {
            primes += 1.0;
            for multiple in (number..=tested).step_by(number) {
                crossed_out[multiple] = true;
            }
        }
    }
    assert_eq!(run.measurement("primes among them"), primes);
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "give a whole number");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 8 MiB");
}
