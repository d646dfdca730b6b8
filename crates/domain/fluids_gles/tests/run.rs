//! Runs the sample on the CPU device, off screen. The tests of `fluids_gl` cover the flags.

harness::standard_tests!("--grid 16 --particles 9 --frames 1 --no-graphics");
