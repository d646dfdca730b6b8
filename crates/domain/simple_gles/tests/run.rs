//! Runs the sample on the CPU device, off screen.

use harness::binary;

harness::standard_tests!("--mesh 33 --no-graphics");

#[test]
fn any_mesh_works() {
    for mesh in [1, 2, 65] {
        binary!().passes(&format!("--mesh {mesh} --no-graphics"));
    }
}

#[test]
fn accepts_the_file_that_it_wrote_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.bin");
    let compare = format!("--no-graphics --mesh 8 -file={}", path.display());
    binary!().passes(&compare.replace("-file", "-regression"));
    binary!().passes(&compare);
    std::fs::write(&path, [0; 256]).unwrap();
    binary!().refuses(&compare, "--file");
}
