//! Runs the sample on the CPU device, off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

harness::standard_tests!("--grid 16 --particles 9 --frames 2 --no-graphics");

#[test]
fn the_report_names_the_transforms_and_nothing_poses_as_cufft() {
    let run = binary!().passes("--grid 16 --frames 1 --no-graphics");
    assert!(run.fact("fluid", "transforms").contains("not cuFFT"));
    binary!().is_waived("--fft cufft --no-graphics", "cuFFT runs only on a GPU");
}

#[test]
fn any_viscosity_and_any_number_of_particles_work() {
    for flags in ["--viscosity 0 --particles 1", "--viscosity 1 --particles 17"] {
        binary!().passes(&format!("{flags} --grid 32 --frames 3 --no-graphics"));
    }
}

#[test]
fn a_grid_or_a_viscosity_that_cannot_be_is_refused() {
    binary!().refuses("--grid 100", "a power of two");
    binary!().refuses("--grid 2048", "from 16 to 1024");
    binary!().refuses("--viscosity -1", "from 0 to 1");
    binary!().refuses("--viscosity nan", "from 0 to 1");
}

#[test]
fn a_reference_must_be_as_evenly_covered_as_the_fluid() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("reference.ppm");
    let flags =
        format!("--grid 16 --particles 64 --frames 2 --no-graphics -file={}", path.display());
    let save = |has_dot: fn(usize) -> bool| {
        let pixels = (0..64 * 64).map(|i| [0, 128 * u8::from(has_dot(i)), 0, 255]).collect();
        ColourPicture::new([64, 64], pixels).unwrap().save("", &path).unwrap();
    };
    save(|i| i % 3 == 0);
    binary!().passes(&flags);
    save(|i| i % 64 < 40);
    binary!().refuses(&flags, "tiles unlike --file's");
    save(|_| false);
    binary!().refuses(&flags, "tiles unlike --file's");
}
