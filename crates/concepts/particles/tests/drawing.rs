//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

/// The mean row of the coloured pixels. Only the spheres have a strong colour.
fn row_of_the_spheres(flags: &str) -> usize {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("spheres.png");
    binary!()
        .passes(&format!("--n 300 --width 80 --height 60 {flags} --output {}", path.display()));
    let picture = ColourPicture::open("", &path).unwrap();
    let is_coloured = |&(x, y): &(usize, usize)| {
        let [red, green, blue, _] = picture.pixel(x, y);
        red.max(green).max(blue) - red.min(green).min(blue) > 60
    };
    let pixels = (0..60).flat_map(|y| (0..80).map(move |x| (x, y)));
    let rows: Vec<usize> = pixels.filter(is_coloured).map(|(_, y)| y).collect();
    assert!(rows.len() > 100, "only {} pixels are coloured", rows.len());
    rows.iter().sum::<usize>() / rows.len()
}

#[test]
#[ignore = "it needs an EGL driver"]
fn the_spheres_fall_from_the_lid_to_the_floor() {
    assert!(row_of_the_spheres("--frames 1 --gles") < 25);
    assert!(row_of_the_spheres("--frames 60") > 35);
}
