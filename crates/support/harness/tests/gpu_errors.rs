//! What a sample says when the driver or the GPU does not suit it, against a mock `libcuda.so.1`.
//!
//! The test starts itself again as the sample, since a process has one driver.

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

use harness::__private::{Declared, Embedded, GpuCode, Image};
use harness::{Gpu, Report, Result, Sample};

#[simt::kernel]
fn nothing() {}

static CODE: GpuCode = GpuCode {
    images: &[Image {
        sm: 80,
        specific: false,
        is_cubin: false,
        is_relocatable: false,
        stack_bytes: (8192, 16384),
        kernels: &["nothing"],
        left_out: &[],
        bytes: b"ptx",
    }],
    declared: &[Declared {
        name: "nothing",
        crate_name: module_path!(),
        version: env!("CARGO_PKG_VERSION"),
        signature: <() as simt::Params>::SIGNATURE,
    }],
    device_runtime: None,
    unavailable: None,
};

static NO_CODE: GpuCode = GpuCode { unavailable: Some("run `cargo xtask setup`"), ..CODE };

fn sample((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
    report.check_eq("the kernel loads", gpu.try_kernel(nothing)?.is_some(), true);
    Ok(())
}

/// The table of a device runtime that has a cubin for sm_80, and PTX 9.0 for sm_121.
fn device_runtime() -> &'static [u8] {
    let header = [0xBA55_ED50, 1 | 16 << 16, 64, 0];
    let cubin = [2, 32, 0, 0, 0, 0, 0, 80];
    let ptx = [1, 32, 0, 0, 0, 0, 9 << 16, 121];
    let words = header.into_iter().chain(cubin).chain(ptx);
    words.flat_map(u32::to_le_bytes).collect::<Vec<_>>().leak()
}

fn examine_each((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
    gpu.for_each_device(report, |gpu, report| {
        report.check_eq(format!("device {} answers", gpu.device().as_raw()), gpu.sm(), 80);
        Ok(())
    })
}

fn share_an_event((): (), _: &Gpu, report: &mut Report) -> Result<()> {
    report.check_eq("the event is made", simt_host::ipc::Event::new().map(|_| true)?, true);
    Ok(())
}

fn main() -> ExitCode {
    if let Ok(way) = env::var("MOCK") {
        let embedded = Embedded {
            name: "mocked",
            entry_name: "mocked",
            title: "",
            description: "",
            from: 60,
            exclude: &[],
            cooperative: true,
            code: if way == "no-code" { &NO_CODE } else { &CODE },
        };
        let program = Sample::new(embedded);
        return match way.split('-').next() {
            Some("two" | "wait") => program.on_all_devices().run(examine_each),
            Some("register") => {
                program.run(|(), _, _| harness::Registered::new(vec![0u8]).map(drop))
            }
            Some("event") => program.run(share_an_event),
            Some("cdp") => {
                let code = GpuCode { device_runtime: Some(device_runtime()), ..CODE };
                Sample::new(Embedded { code: Box::leak(Box::new(code)), ..embedded }).run(sample)
            }
            _ => program.run(sample),
        };
    }
    if cfg!(target_os = "linux") {
        each_cause_is_named();
    } else {
        println!("not run: the mock driver is for Linux");
    }
    ExitCode::SUCCESS
}

fn each_cause_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("libcuda.so.1");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mock/libcuda.rs");
    let mut rustc = Command::new("rustc");
    assert!(
        rustc
            .args(["--edition=2024", "--crate-type=cdylib", "-Awarnings", "-o"])
            .args([&library, &source])
            .status()
            .unwrap()
            .success()
    );

    let expect = |way: &str, sm: &str, flags: &str, exit: i32, phrases: &[&str]| {
        let mut sample = Command::new(env::current_exe().unwrap());
        // As in a shell, a first word can set the variable.
        let (default, flags) =
            flags.strip_prefix("DEVICE=").map_or(("", flags), |rest| rest.split_once(';').unwrap());
        sample
            .args(flags.split_whitespace())
            .env("CUDA_SAMPLES_DEVICE", default)
            .envs([("MOCK", way), ("MOCK_SM", sm)])
            .env("LD_LIBRARY_PATH", folder.path());
        let output = sample.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(exit)
                && phrases.iter().all(|phrase| text.contains(phrase)),
            "{way} {flags}: {}\n{text}",
            output.status
        );
    };
    expect("no-gpu", "80", "", 0, &["mocked on cpu (no GPU found"]);
    expect("no-gpu", "80", "--json", 0, &[r#""device": "cpu (no GPU found"#]);
    expect("no-gpu", "80", "-device=0", 1, &["sees no GPU", "--device cpu"]);
    expect("mismatch", "80", "", 1, &["installed but does not work", "error 803"]);
    expect("mismatch", "80", "--device cpu", 0, &["PASSED"]);
    expect("", "80", "--device 3", 1, &["there is no GPU 3"]);
    expect("", "80", "--device 0 --check", 1, &["for the CPU device"]);
    expect("", "52", "", 2, &["needs sm_60 or later, and this device is sm_52"]);
    expect("not-cooperative", "80", "", 2, &["cooperative launch"]);
    expect("", "75", "", 1, &["this GPU is sm_75", "only sm_80 PTX", "--sm 75"]);
    expect("no-code", "80", "", 1, &["no GPU code", "cargo xtask setup"]);
    expect(
        "",
        "86",
        "",
        1,
        &[
            "on Mock (GPU 0, sm_86)",
            "newer than the driver",
            "Unsupported .version 9.9",
            "update the NVIDIA driver",
        ],
    );
    // A quarter of the free memory, for the mock's one thread.
    expect("slow", "80", "", 1, &["a stack of 12000", "still compiling the PTX"]);
    expect("no-room", "80", "", 1, &["for a stack of 12000 bytes", "#[kernel(stack = "]);
    expect("context-914", "80", "", 1, &["`cuDevicePrimaryCtxRetain` failed with error 914"]);
    // The mock has no call that finds a kernel. Only an old driver is told that it is too old.
    expect("old", "80", "", 2, &["too old to have `cuModuleGetFunction`"]);
    expect("new", "80", "", 1, &["has no `cuModuleGetFunction`", "for CUDA 13.0 should have it"]);

    expect("no-gpu", "80", "--device gpu", 1, &["sees no GPU"]);
    expect("no-gpu", "80", "DEVICE= GPU\r;", 1, &["sees no GPU"]);
    expect("no-gpu", "80", "DEVICE=gpu; --device cpu", 0, &["mocked on cpu"]);
    expect("no-gpu", "80", "DEVICE=gpu; --check", 0, &["mocked on cpu"]);
    expect("", "80", "DEVICE=cpu;", 0, &["mocked on cpu"]);
    expect("", "80", "DEVICE=cuda;", 1, &["CUDA_SAMPLES_DEVICE is \"cuda\"", "`gpu` or `cpu`"]);

    expect("init-34", "80", "", 1, &["used: `cuInit` failed", "`stubs` folder"]);
    expect("init-804", "80", "", 1, &["forward-compatibility", "`cuda-compat` folder"]);
    expect("context-46", "80", "", 1, &["error 46: the GPU is busy", "compute mode"]);
    expect("wait-214", "80", "", 1, &["ECC could not correct", "out of service"]);
    expect("wait-702", "80", "", 1, &["time limit", "drives no display"]);
    expect("register", "80", "", 2, &["cannot page-lock"]);
    expect("event-new", "80", "", 2, &["cannot share events"]);
    // A driver from before CUDA 12 has shared events, and not the attribute that says so.
    expect("event-old", "80", "", 0, &["the event is made"]);

    expect("two", "80", "", 0, &["device 0 answers", "device 1 answers"]);
    for (way, code) in [("two-lost", "error 999"), ("two-busy", "error 46")] {
        expect(way, "80", "", 1, &["WRONG  device 0", code, "ok     device 1 answers"]);
        expect(way, "80", "--device 0", 1, &[code]);
        expect(way, "80", "--device 1", 0, &["device 1 answers"]);
    }

    expect("cdp-12.4", "80", "", 2, &["CUDA 13.0 or later, where this one is for 12.4"]);
    expect("cdp", "87", "", 2, &["no code for sm_87"]);
    expect("cdp-mps", "80", "", 2, &["outside MPS"]);
    expect("cdp-811", "80", "", 2, &["outside MPS"]);
    // With no such reason, a module that does not load is a failure.
    expect("cdp", "80", "", 1, &["image did not load"]);

    std::fs::write(&library, "not a library").unwrap();
    expect("", "80", "", 1, &["installed but does not work", "libcuda.so.1"]);
}
