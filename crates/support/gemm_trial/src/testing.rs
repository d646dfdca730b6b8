//! What the tests of the samples with a `--kernel` flag have in common.

use harness::testing::Binary;

/// Panics unless `--kernel` 0, 1 and 2 each run just their own kernel, and 4 is refused.
pub fn runs_only_the_kernel_asked_for(binary: &Binary) {
    for (number, name) in ["tuned", "staged", "plain"].into_iter().enumerate() {
        let run = binary.passes(&format!("-kernel={number} --k 1"));
        let kernels = run.json()["kernels"].as_array().into_iter().flatten();
        assert_eq!(Vec::from_iter(kernels.map(|kernel| &kernel["name"])), [name]);
    }
    binary.refuses("--kernel 4", "from 0 to");
}
