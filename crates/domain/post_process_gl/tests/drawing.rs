//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;

#[test]
#[ignore = "it needs an EGL driver"]
fn a_lamp_becomes_a_disc_in_the_same_place() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("lamp.ppm");
    let output = folder.path().join("disc.png");
    let lamp = |x, y| if (x, y) == (9, 5) { [255; 4] } else { [0, 0, 0, 255] };
    ColourPicture::from_fn([20, 18], lamp).save("", &input).unwrap();
    for flags in ["", "--gles --route texture"] {
        let files = format!("-file={} --output {}", input.display(), output.display());
        binary!().passes(&format!("{flags} {files} -radius=2 --sharp 0"));
        // A disc of radius 2 has 13 pixels, which share four times the lamp's light.
        let disc = ColourPicture::from_fn([20, 18], |x, y| {
            let is_inside = x.abs_diff(9).pow(2) + y.abs_diff(5).pow(2) <= 4;
            if is_inside { [78, 78, 78, 255] } else { [0, 0, 0, 255] }
        });
        assert_eq!(ColourPicture::open("", &output).unwrap().pixels(), disc.pixels());
    }
}

#[test]
#[ignore = "it needs an EGL driver"]
fn the_knot_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("knot.png");
    binary!()
        .passes(&format!("--gles --width 48 --height 48 -radius=1 --output {}", output.display()));
    let picture = ColourPicture::open("", &output).unwrap();
    assert!(picture.pixels().iter().filter(|pixel| pixel[1] > 40).count() > 300);
}
