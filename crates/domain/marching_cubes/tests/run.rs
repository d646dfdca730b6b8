//! Runs the sample on the CPU device.

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--no-graphics --tangle --size 9");

#[test]
fn any_grid_and_method_works() {
    for flags in [
        "--tangle -xsize=67 -ysize=9 -zsize=11 --flat --method compacted",
        "-gridx=6 -gridy=3 -gridz=4 --method every-cell --animate --frames 3",
        "-size=1",
        "-grid=3 --isovalue 1",
    ] {
        binary!().passes(&format!("--no-graphics {flags}"));
    }
    binary!().refuses("--tangle --size 1", "2 or more along each side");
}

/// Noise has every ambiguous case, levels that equal the isovalue, and a surface that reaches the faces.
#[test]
fn a_users_noise_gives_a_watertight_mesh_and_an_stl_file() {
    let folder = TempDir::new().unwrap();
    let volume = folder.path().join("noise_30x9x8.raw");
    let mesh = folder.path().join("noise.stl");
    let level = |index: u32| (index.pow(2).wrapping_mul(0x9e37_79b9) >> 20) % 3 * 51 + index % 2;
    std::fs::write(&volume, Vec::from_iter((0..30 * 9 * 8).map(|index| level(index) as u8)))
        .unwrap();
    let run = binary!().passes(&format!(
        "--no-graphics -file={} --mesh {}",
        volume.display(),
        mesh.display()
    ));

    let triangles = run.measurement("triangles") as usize;
    assert!(triangles > 5000, "{triangles}");
    let stl = std::fs::read(&mesh).unwrap();
    assert_eq!(
        (stl.len(), &stl[80..84]),
        (84 + 50 * triangles, &(triangles as u32).to_le_bytes()[..])
    );
}

#[test]
fn each_array_can_be_stored_and_compared() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("array.bin");
    for dump in 0..3 {
        let flags = |flag| {
            format!("--no-graphics --tangle -grid=3 -dump={dump} -{flag}={}", path.display())
        };
        binary!().passes(&flags("regression"));
        binary!().passes(&flags("file"));

        let mut stored = std::fs::read(&path).unwrap();
        stored[3] ^= 0x40;
        std::fs::write(&path, &stored).unwrap();
        binary!().refuses(&flags("file"), "matches --file");
    }
    binary!().refuses(
        &format!("--no-graphics -grid=3 -dump=0 -file={}", path.display()),
        "the array has",
    );
    for flag in ["regression", "file"] {
        let empty = "--no-graphics -grid=3 --isovalue 1 -dump=0";
        binary!().passes(&format!("{empty} -{flag}={}", path.display()));
    }
}
