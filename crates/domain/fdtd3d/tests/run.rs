//! Runs the sample on the CPU device.

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--dimx 35 --dimy 18 --dimz 3 --timesteps 2");

/// Weights of like size, so that a neighbour at any distance counts.
const UNEVEN: &str = "--coefficients 0.5,-0.2,0.3,0.1,-0.4";

#[test]
fn is_right_for_any_shape() {
    for (x, y, z) in [(1, 1, 1), (130, 1, 2), (2, 35, 1), (3, 2, 37), (64, 32, 2), (25, 33, 5)] {
        binary!().passes(&format!("-dimx={x} -dimy={y} -dimz={z} -timesteps=1 {UNEVEN}"));
    }
}

/// With more planes than the device holds blocks, a slab has several planes.
#[test]
fn is_right_in_thick_slabs() {
    let layout = kernels::Layout { width: 376, height: 376, depth: 376 };
    assert_eq!(kernels::Slabs::new(layout, 264).depth, 54);
    binary!().passes(&format!(
        "--check -dimx=2 -dimy=1 -dimz=101 -timesteps=1 -block-size=128 {UNEVEN}"
    ));
}

#[test]
fn is_right_for_any_block_size() {
    for threads in [128, 200, 384, 1024] {
        binary!().passes(&format!("-dimx=9 -dimy=19 -dimz=2 -block-size={threads} {UNEVEN}"));
    }
}

#[test]
fn one_hot_cell_spreads_as_the_weights_say() {
    let mut start = [0u8; 2 * 3 * 6];
    start[0] = 1;
    let file = npy("|u1", "False", "2, 3, 6", &start);
    let end = simulate(&file, "--timesteps 1 --coefficients=-1,2,3,4,5").unwrap();
    let mut expected = [0.0; 2 * 3 * 6];
    expected[..5].copy_from_slice(&[-1.0, 2.0, 3.0, 4.0, 5.0]);
    expected[6] = 2.0;
    expected[12] = 3.0;
    expected[18] = 2.0;
    assert_eq!(end, expected);
}

/// The second derivative of x² is 2, so each step warms it by twice the diffusion number.
#[test]
fn each_radius_solves_the_heat_equation() {
    let start: Vec<u8> = (0..9 * 9 * 9).map(|cell| ((cell % 9) as u8).pow(2)).collect();
    for radius in 1..=4 {
        let flags = format!("--timesteps 1 --radius {radius}");
        let middle = simulate(&npy("|u1", "False", "9, 9, 9", &start), &flags).unwrap()[364];
        assert!((middle - (16.0 + 2.0 * 0.08)).abs() < 1e-4, "{radius}: {middle}");
    }
}

#[test]
fn any_type_and_order_gives_the_same_cells() {
    let by_rows = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0f32];
    let by_columns = [1, 4, 2, 5, 3, 6i16];
    let doubles = by_rows.map(|cell| f64::from(cell).to_le_bytes());
    for file in [
        npy("<f8", "False", "2, 1, 3", doubles.as_flattened()),
        npy(">i2", "True", "2, 1, 3", by_columns.map(i16::to_be_bytes).as_flattened()),
    ] {
        assert_eq!(simulate(&file, "--coefficients 1").unwrap(), by_rows);
    }
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    for (file, cause) in [
        (b"1,2,3\n".to_vec(), "does not start as a .npy file"),
        (npy("|u1", "False", "2, 2", &[0; 4]), "it is a 2D array"),
        (npy("|u1", "False", "2, 2, 2", &[0; 7]), "it has 7 numbers, and its shape needs 8"),
        (npy("|u1", "False", "0, 2, 2", &[]), "each side must be from 1"),
        (npy("<c8", "False", "1, 1, 1", &[0; 8]), "astype"),
        (npy("<f4", "False", "1, 1, 1", &f32::NAN.to_le_bytes()), "[0, 0, 0] is NaN"),
    ] {
        let error = simulate(&file, "").unwrap_err();
        assert!(error.contains(cause) && error.contains("give --input"), "{error}");
    }
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--radius 5", "from 1 to 4");
    binary!().refuses("--coefficients 1,2,3,4,5,6", "give 1 to 5 numbers");
    binary!().refuses("--coefficients 1,1 --timesteps 100", "would overflow");
    binary!().refuses("--dimx 2^15 --dimy 2^15 --dimz 2^15", "MiB is free");
}

fn npy(kind: &str, fortran_order: &str, shape: &str, body: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{kind}', 'fortran_order': {fortran_order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), body].concat()
}

/// The cells that the sample writes, or its error.
fn simulate(file: &[u8], flags: &str) -> Result<Vec<f32>, String> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("in.npy"), file).unwrap();
    let flags = format!("--input in.npy --output out.npy --slice out.png {flags}");
    let output = binary!().command(&flags).current_dir(&folder).output().unwrap();
    if !output.status.success() {
        return Err(String::from_utf8([output.stdout, output.stderr].concat()).unwrap());
    }
    assert!(folder.path().join("out.png").exists());
    let written = std::fs::read(folder.path().join("out.npy")).unwrap();
    Ok(written[128..].as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect())
}
