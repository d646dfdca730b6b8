//! Looks at what the sample draws off screen.

use harness::binary;
use picture::ColourPicture;
use tempfile::TempDir;

#[test]
#[ignore = "it needs an EGL driver"]
fn both_apis_draw_the_sheet_with_its_crests_above_its_troughs() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sheet.png");
    for api in ["", "--gles"] {
        let flags = format!("{api} --mesh 64 --width 160 --height 120 --output {}", path.display());
        assert!(binary!().passes(&flags).fact("graphics", "interop").starts_with("a copy"));

        let picture = ColourPicture::open("", &path).unwrap();
        assert_eq!(picture.size(), [160, 120]);
        let mean_row = |is_wanted: fn([u8; 4]) -> bool| {
            let places = (0..160 * 120).filter(|&i| is_wanted(picture.pixels()[i]));
            let rows: Vec<_> = places.map(|i| i / 160).collect();
            assert!(rows.len() > 20);
            rows.iter().sum::<usize>() / rows.len()
        };
        let crests = mean_row(|[red, ..]| red > 180);
        let troughs = mean_row(|[_, green, blue, _]| green < 70 && blue > 100);
        assert!(crests < troughs, "{crests} and {troughs}");
    }
}

#[test]
#[ignore = "it needs an EGL driver"]
fn an_animation_has_every_frame() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sheet.gif");
    let flags = format!("--mesh 16 --width 40 --height 30 --output {}", path.display());
    binary!().passes(&format!("{flags} --frames 3"));
    let decoder = gif::Decoder::new(std::fs::File::open(&path).unwrap()).unwrap();
    let sizes = decoder.into_iter().map(|frame| frame.map(|it| (it.width, it.height)).unwrap());
    assert_eq!(Vec::from_iter(sizes), [(40, 30); 3]);
    binary!().refuses(&format!("{flags} --frames 2^30"), "a GIF of 40 × 30 can have");
}
