//! Runs the sample on the CPU device.

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--num-bodies 40 --frames 1 --block-size 16 --no-graphics --fp64");

#[test]
fn the_tuned_kernel_has_no_race_and_takes_any_count() {
    binary!().passes("--compare --check --num-bodies 130");
    for bodies in [1, 2, 1025] {
        binary!().passes(&format!("--compare --num-bodies {bodies}"));
    }
}

#[test]
fn each_pair_is_counted_once_whether_the_tiles_are_odd_or_even() {
    binary!().passes("--pairs-once --compare --check --num-bodies 257 --fp64");
    for bodies in [1, 600, 1024] {
        binary!().passes(&format!("--pairs-once --compare --num-bodies {bodies}"));
    }
    binary!().refuses("--pairs-once --num-devices 2", "cannot be used with");
}

#[test]
fn every_engine_is_right() {
    for engine in ["-fp64", "-hostmem", "-cpu", "-blockSize=1", "-fp64 -blockSize=48 -hostmem"] {
        binary!().passes(&format!("-benchmark -i=2 -numbodies=50 {engine}"));
    }
}

#[test]
fn every_start_and_preset_is_right() {
    for (preset, start) in (1..=7).zip(["galaxies", "shell", "random", "expand"].iter().cycle()) {
        let flags = format!("--preset {preset} --start {start}");
        binary!().passes(&format!("-benchmark -numbodies=30 -blockSize=32 {flags}"));
    }
}

#[test]
fn several_devices_share_the_bodies() {
    for flags in ["-numbodies=100", "-numbodies=2 -hostmem"] {
        binary!().passes(&format!("--cpu-devices 3 -numdevices=3 -benchmark -i=2 {flags}"));
    }
    binary!().refuses("-numdevices=2", "this run can use 1");
}

#[test]
#[cfg(unix)]
fn prints_the_lines_that_scripts_parse() {
    for (flag, precision, flops) in [("", "single", 20.0), ("-fp64", "double", 30.0)] {
        let flags = format!("-benchmark -numbodies=256 -cpu {flag}");
        let output = binary!().command(&flags).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let figure = |ending: &str| -> f64 {
            let found = text.lines().find_map(|line| line.strip_prefix("= ")?.strip_suffix(ending));
            found.unwrap_or_else(|| panic!("no `{ending}` in {text}")).parse().unwrap()
        };
        let billions = figure(" billion interactions per second");
        let gigaflops =
            figure(&format!(" {precision}-precision GFLOP/s at {flops} flops per interaction"));
        assert!((gigaflops - flops * billions).abs() < 0.02, "{text}");
    }
}

#[test]
#[cfg(unix)]
fn a_benchmark_fails_with_no_gpu_unless_it_asks_for_the_host() {
    let (code, output) = binary!().run_as("nbody", "-benchmark -numbodies=8");
    assert!(code == Some(1) && !output.contains("billion"), "{output}");
    assert_eq!(binary!().run_as("nbody", "-benchmark -numbodies=8 -cpu").0, Some(0));
}

/// A gas, a dark and a star particle.
fn tipsy(encode: fn(u32) -> [u8; 4], padding: usize, mass: f32) -> Vec<u8> {
    let mut words = vec![0, 0, 3, 3, 1, 1, 1];
    words.resize(7 + padding, 0);
    for (length, x) in [(12, -1.0), (9, 0.5), (11, 2.0)] {
        let fields = [mass, x, 0.0, 0.0, 0.0, x, 0.0].into_iter().chain([f32::NAN; 5]);
        words.extend(fields.take(length).map(f32::to_bits));
    }
    words.into_iter().flat_map(encode).collect()
}

#[test]
fn reads_tipsy_files_and_refuses_damaged_ones() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("three.bin");
    let flags = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        format!("-compare -blockSize=4 -tipsy={}", path.display())
    };
    let whole = tipsy(u32::to_le_bytes, 1, 1.0);
    binary!().passes(&flags(&whole));
    binary!().passes(&flags(&tipsy(u32::to_be_bytes, 0, 1.0)));
    binary!().refuses(&flags(&whole[..100]), "has 100 bytes, and its header promises 160");
    binary!().refuses(&flags(&[]), "shorter than a header");
    binary!().refuses(&flags(&[b'x'; 64]), "three dimensions");
    binary!().refuses(&flags(&tipsy(u32::to_le_bytes, 1, f32::NAN)), "particle 0");
}

#[test]
fn takes_the_flag_of_the_container_guides_and_says_how_many_bodies_it_checks() {
    let run = binary!().passes("-gpu -benchmark -i=1 -numbodies=1100");
    let checks = run.json()["checks"].as_array().unwrap();
    assert!(checks.iter().any(|check| check["name"] == "bodies after one step, 1 in 3"));
    binary!().refuses("-gpu -cpu", "cannot be used with");
}
