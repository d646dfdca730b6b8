//! Looks at what the sample draws off screen.

use picture::ColourPicture;

#[test]
#[ignore = "it needs an EGL driver"]
fn each_route_reaches_the_frame_the_right_way_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plaid.png");
    let plaid = format!("--pattern plaid --width 45 --height 35 --output {}", path.display());
    for flags in ["--route buffer", "--route texture", "--gles", "--route texture --gles"] {
        let run = harness::binary!().passes(&format!("{plaid} {flags} --frames 1"));
        assert_eq!(run.json()["checks"][2]["name"], "the last frame");
        let picture = ColourPicture::open("", &path).unwrap();
        assert_eq!(picture.pixel(32, 31), [0, 0, 100, 255]);
        assert_eq!(picture.pixel(31, 32), [100, 0, 0, 255]);
    }
}
