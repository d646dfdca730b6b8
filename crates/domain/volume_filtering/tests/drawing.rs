//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

/// The blur takes a 3D chessboard of 0 and 40 to a level of 20, which the bone palette does not show.
#[test]
#[ignore = "it needs an EGL driver"]
fn the_picture_shows_the_filtered_volume_beside_the_original() {
    let folder = TempDir::new().unwrap();
    let volume = folder.path().join("board.raw");
    let path = folder.path().join("board.png");
    // With an odd side, neighbours along each axis differ.
    std::fs::write(&volume, Vec::from_iter((0..9 * 9 * 9).map(|index| 40 * (index % 2) as u8)))
        .unwrap();
    let files = format!("--volume {} --output {}", volume.display(), path.display());
    let look = "--palette bone --density 1 --brightness 10 --step 0.02";
    binary!().passes(&format!("{files} {look} --split --width 24 --height 24"));

    let picture = ColourPicture::open("", &path).unwrap();
    let lit = Vec::from_iter((0..24 * 24).filter(|&i| picture.pixels()[i][0] > 10));
    assert!(lit.len() > 20 && lit.iter().all(|i| i % 24 < 12), "{lit:?}");
}
