//! Each bug gives exit 1, with a report that names the right threads and the marked lines.

use harness::binary;

/// Expects `phrases` in the report, and `lines` source lines in it, each of which has an arrow.
#[track_caller]
fn finds(flags: &str, lines: usize, phrases: &[&str]) {
    let run = binary!().refuses(flags, phrases[0]);
    let report = run.reason().replace('\\', "/");
    for phrase in phrases {
        assert!(report.contains(phrase), "no `{phrase}` in:\n{report}");
    }
    let mut named = 0;
    for (file, source) in [
        (
            "bug_gallery/src/lib.rs:",
            include_str!("../../../../kernels/testing/bug_gallery/src/lib.rs"),
        ),
        ("cpu_only.rs:", include_str!("../src/cpu_only.rs")),
        ("host.rs:", include_str!("../src/host.rs")),
        ("streams.rs:", include_str!("../src/streams.rs")),
    ] {
        for rest in report.split(file).skip(1) {
            let line: usize =
                rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap();
            assert!(
                source.lines().nth(line - 1).unwrap().ends_with("// <-"),
                "{file}{line} is not marked:\n{report}"
            );
            named += 1;
        }
    }
    assert_eq!(named, lines, "{report}");
}

#[test]
fn indices_out_of_bounds_and_panics() {
    finds(
        "global-overrun",
        1,
        &[
            "kernel `global_overrun`",
            "index 128 is out of bounds of 128",
            "block (1, 0, 0), thread (63, 0, 0)",
        ],
    );
    finds("shared-overrun", 1, &["63 elements in shared memory", "thread (63, 0, 0)"]);
    finds("panic", 1, &["divide by zero", "block (1, 0, 0), thread (6, 0, 0)"]);
}

#[test]
fn threads_that_wait_in_vain() {
    finds(
        "skipped-barrier",
        1,
        &[
            "only some of the block's threads",
            "thread (0, 0, 0) waits",
            "thread (63, 0, 0) has ended",
        ],
    );
    finds("two-barriers", 2, &["only some of the block's threads", "thread (16, 0, 0) waits"]);
    finds("absent-lane", 1, &["names lane 7, which never arrives", "thread (7, 0, 0) has ended"]);
    finds("grid-sync-not-cooperative", 1, &["without a cooperative launch", "block (1, 0, 0)"]);
    finds(
        "grid-sync-in-one-block",
        1,
        &["only some blocks reach", "block (0, 0, 0), thread (0, 0, 0) has ended"],
    );
}

#[test]
fn blocks_at_different_grid_syncs() {
    finds("two-grid-syncs", 2, &["only some blocks reach", "block (0, 0, 0)", "block (1, 0, 0)"]);
}

#[test]
fn spins_that_cannot_end() {
    let spin = "a loop waits for memory that no running thread changes";
    let threads = [spin, "thread (0, 0, 0) spins", "thread (1, 0, 0) waits", "fix:"];
    finds("spin-before-barrier", 2, &threads);
    finds("spin-before-barrier --check", 2, &threads);
    finds("kept-lock", 1, &[spin, "kernel `kept_lock`"]);
    finds("kept-lock-cooperative", 1, &[spin]);
    finds("too-many-blocks-wait", 1, &[spin]);
}

#[test]
fn what_only_looks_like_a_bug_is_not_reported() {
    for flags in [
        "few-blocks-wait",
        "few-blocks-wait --check",
        "flag-from-other-stream",
        "flag-from-host",
        "large-local",
        "drop-from-other-device --cpu-devices 2",
    ] {
        binary!().refuses(flags, "checked nothing");
    }
}

#[test]
fn races_that_atomics_and_spins_could_hide() {
    finds("early-total --check", 2, &["a race on global memory", "writes it atomically"]);
    finds("early-shared-total --check", 2, &["a race on shared memory", "writes it atomically"]);
    finds("wrong-flag --check", 2, &["a race on shared memory", "thread (63, 0, 0) reads it"]);
    finds("plain-spin --check", 2, &["a race on global memory", "thread (32, 0, 0) writes it"]);
}

#[test]
fn misused_memory() {
    finds("heap-double-free", 1, &["already freed", "kernel `heap_double_free`"]);
    finds("double-free", 1, &["double or invalid free", "512 bytes that was already freed"]);
    finds("use-after-free", 1, &["kernel `copy` was not launched: argument 1", "already freed"]);
    finds("aliasing", 1, &["argument 1 is read-only, but argument 2"]);
    finds("copy-overrun", 1, &["4 bytes past the end of an allocation of 512 bytes"]);
}

#[test]
fn misused_stream_ordered_memory() {
    for check in ["", "--check"] {
        let finds = |bug, lines, phrases| finds(&format!("{bug} {check}"), lines, phrases);
        finds("launch-after-async-free", 1, &["was not launched: argument 1", "already freed"]);
        finds("copy-after-async-free", 1, &["a copy's source", "already freed"]);
        finds("double-async-free", 1, &["double or invalid free", "already freed"]);
        finds("free-in-other-stream", 0, &["`copy`: argument 1 was freed before the kernel ended"]);
        finds("drop-in-flight", 0, &["`copy`: argument 1 was freed before the kernel ended"]);
    }
}

#[test]
fn misused_managed_and_mapped_memory() {
    finds("managed-race --check", 2, &["a race on global memory"]);
    finds("mapped-race --check", 2, &["a race on global memory"]);
    finds("prefetch-unmanaged", 1, &["a prefetch of memory that is not managed"]);
}

#[test]
fn races_show_both_accesses() {
    finds(
        "shared-race --check",
        2,
        &["a race on shared memory", "thread (31, 0, 0) reads it", "thread (32, 0, 0) writes it"],
    );
    finds(
        "overwrite-race --check",
        2,
        &["a race on shared memory, at byte 0", "thread (63, 0, 0) writes it"],
    );
    finds("warp-race --check", 2, &["a race on shared memory"]);
    finds(
        "global-race --check",
        2,
        &["a race on global memory", "block (0, 0, 0)", "block (1, 0, 0)"],
    );
    finds("missing-fence --check", 2, &["a race on global memory", "writes it", "reads it"]);
}

#[test]
fn reads_of_unwritten_memory() {
    finds("unwritten-global --check", 1, &["global memory, which nothing has written"]);
    finds(
        "unwritten-shared --check",
        1,
        &["shared memory, at byte 0, which nothing has written", "block (1, 0, 0)"],
    );
}

#[test]
fn streams_and_callbacks() {
    finds("missing-synchronize", 0, &["0, not 42"]);
    finds("panic-in-callback", 0, &["panicked", "in a callback"]);
    finds("call-in-callback", 1, &["a CUDA call inside a stream callback"]);
}

#[test]
fn a_missing_driver_call_waives_by_name_and_a_run_without_checks_does_not_pass() {
    binary!().is_waived("unsupported", "`cuLinkCreate_v2`");
    binary!().refuses("global-race", "checked nothing");
}

#[test]
fn a_race_between_streams_reads_the_same_whichever_ran_first() {
    let race = "a race between stream 1 and stream 2, on byte 0 of a buffer of 512 bytes";
    let phrases = [race, "`fill` writes it", "`add_one` reads it", "record an event in stream 1"];
    let bugs =
        ["stream-race", "stream-race-after-sleep", "stream-race-reader-first", "event-too-early"];
    let reports = bugs.map(|bug| {
        finds(&format!("{bug} --check"), 4, &phrases);
        binary!().refuses(&format!("{bug} --check"), race).reason().to_owned()
    });
    assert!(reports.iter().all(|report| *report == reports[0]), "{reports:#?}");
    finds(
        "memset-and-non-blocking --check",
        2,
        &["the default stream and stream 2", "the memset writes it"],
    );
}

#[test]
fn races_in_a_graph_and_among_launched_grids() {
    finds(
        "missing-edge --check",
        4,
        &["a race between two nodes of a graph", "depend on the first"],
    );
    finds("race-with-child --check", 2, &["between it and a grid that it launched, on byte 20"]);
    finds("race-of-children --check", 2, &["between two grids that it launched"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_host_uses_memory_that_it_has_not_waited_for() {
    let race = "a race between stream 1 and the host";
    finds("missing-synchronize --check", 2, &[race, "the download writes it", "wait for stream 1"]);
    finds("download-and-sleep --check", 2, &[race, "byte 131072 of"]);
    finds("refill-upload --check", 2, &[race, "the upload reads it", "the host writes it"]);
    finds("managed-in-use --check", 3, &[race, "byte 28 of", "`fill` writes it"]);
    // The download and the callback start at about the same moment, so one run would prove little.
    for _ in 0..20 {
        finds(
            "callback-in-other-stream --check",
            2,
            &["stream 1 and stream 2", "a callback uses it"],
        );
    }
}

#[test]
fn work_that_is_ordered_or_apart_has_no_race() {
    for bug in [
        "ordered-children",
        "ordered-by-event",
        "ordered-by-query",
        "ordered-by-callback",
        "two-halves",
        "fill-beside-upload",
        "flag-from-host",
    ] {
        binary!().refuses(&format!("{bug} --check"), "checked nothing");
    }
    binary!().passes("callback-in-same-stream --check");
}

#[test]
fn what_a_gpu_or_its_driver_refuses() {
    finds("misaligned-vector", 1, &["aligned to 16 bytes starts 4 bytes past", "`View::cast`"]);
    finds("shuffle-outside-mask --check", 1, &["reads lane 16", "thread (12, 0, 0)"]);
    finds("unwritten-atomic --check", 1, &["nothing has written", "`DeviceBuffer::zeroed`"]);
    finds("foreign-event --cpu-devices 2", 1, &["device 1 is recorded in a stream of device 0"]);
    finds("late-heap-limit", 1, &["resized after a kernel has used it"]);
    finds("odd-pitch-element", 1, &["elements of 3 bytes", "4, 8 or 16"]);
}

#[test]
fn a_refused_launch_names_the_limit_and_both_numbers() {
    finds("block-too-large", 0, &["a block has 2048 threads, and this kernel takes at most 1024"]);
    finds("grid-too-high", 0, &["the grid is 70000 long in y, and may be from 1 to 65535"]);
    finds("too-much-shared", 0, &["60000 bytes of dynamic shared memory", "allowed 49152"]);
    finds("cooperative-grid-too-large", 0, &["100000 blocks, and the device holds 128 at once"]);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn runaway_recursion_is_a_report() {
    for flags in ["runaway-recursion", "runaway-recursion --check"] {
        let run = binary!().refuses(flags, "kernel `runaway_recursion`: a thread ran out of stack");
        assert!(run.reason().contains("thread (1, 0, 0) stopped at"), "{}", run.reason());
    }
}
