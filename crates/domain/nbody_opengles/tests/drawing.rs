//! Looks at what the sample draws.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

const SMALL: &str = "--frames 1 -width=120 -height=80 -numbodies=200 -blockSize=32";

#[test]
#[ignore = "it needs an EGL driver"]
fn opengl_es_draws_a_galaxy_on_each_side() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("stars.png");
    let run = binary!().passes(&format!("{SMALL} -fp64 --output {}", path.display()));
    assert!(run.fact("graphics", "driver").starts_with("OpenGL ES 3"));

    let picture = ColourPicture::open("", &path).unwrap();
    let light = |x: usize| (0..80).map(|y| u32::from(picture.pixel(x, y)[1] / 16)).sum::<u32>();
    let [left, middle, right] = [30..45, 57..63, 75..90].map(|part| part.map(light).sum::<u32>());
    assert!(left > 4 * middle + 50 && right > 4 * middle + 50, "{left} {middle} {right}");
}

#[test]
#[ignore = "it needs Xvfb and an OpenGL ES driver"]
fn dispno_chooses_the_display() {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args("-displayfd 1 -nolisten tcp -screen 0 160x120x24".split(' ')).stdout(Stdio::piped());
    let mut server = xvfb.spawn().expect("Xvfb is not installed");
    // It prints its display's number when it is ready.
    let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();

    let mut sample = binary!().command(&format!("{SMALL} --window -dispno={number}"));
    let output = sample.env_remove("DISPLAY").output();
    server.kill().unwrap();
    server.wait().unwrap();
    let output = output.unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("in a window, 120 × 80"), "{output:?}");
}
