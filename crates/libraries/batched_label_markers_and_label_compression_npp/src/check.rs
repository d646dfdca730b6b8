//! Holds each step's labels against the regions that a flood fill finds.

use harness::Report;
use npp_trial::Grid;

use crate::Steps;

/// `regions` has the index of the first pixel of each pixel's region.
pub(crate) fn steps(report: &mut Report, name: &str, regions: &Grid<u32>, steps: &Steps) {
    // NPP may split a region, but each label must be an earlier pixel of the same one, or the pixel itself.
    let labels = &steps.from_npp.pixels;
    let verdict =
        |(index, &label): (usize, &u32)| match regions.pixels[..=index].get(label as usize) {
            Some(&region) if region == regions.pixels[index] => Ok(()),
            _ => Err(format!("has the label {label}, which is no earlier pixel of its region")),
        };
    report.check_all(format!("{name}: NPP's labels"), labels.iter().enumerate().map(verdict));

    // Giving each pixel its own index would pass that, and leave all the work to the kernels.
    let pixels = labels.len();
    let merges = |labels: &Grid<u32>| (pixels - labels.distinct().len()) as f64;
    let left = merges(regions) - merges(&steps.from_npp);
    let did_most = left <= (merges(regions) / 20.0).max(1.0);
    report.check_eq(format!("{name}: NPP made 95% of the merges"), did_most, true);

    regions.check(report, format!("{name}: joined labels"), &steps.joined.pixels);
    npp_trial::check_compressed(report, name, regions, &steps.compressed.pixels, steps.highest);
}

#[test]
fn a_region_may_be_split_only_before_the_join() {
    let grid = |pixels: [u32; 5]| Grid { size: [5, 1], pixels: pixels.to_vec() };
    let whole = [0, 0, 0, 3, 4];
    let split = [0, 0, 2, 3, 4];
    let dense = [0, 0, 0, 1, 2];
    let failed = |from_npp, joined, compressed, highest| {
        let found = Steps {
            from_npp: grid(from_npp),
            joined: grid(joined),
            compressed: grid(compressed),
            highest,
        };
        harness::testing::failed_checks(|report| steps(report, "a", &grid(whole), &found))
    };
    assert!(failed(split, whole, dense, 2).is_empty());
    assert_eq!(failed([0, 0, 0, 0, 4], whole, dense, 2), ["a: NPP's labels"]);
    assert_eq!(failed([0, 0, 0, 3, 5], whole, dense, 2), ["a: NPP's labels"]);
    assert_eq!(failed([0, 1, 2, 3, 4], whole, dense, 2), ["a: NPP made 95% of the merges"]);
    assert_eq!(failed(split, split, dense, 2), ["a: joined labels"]);
    assert_eq!(failed(split, whole, whole, 2), ["a: compressed labels"]);
    assert_eq!(failed(split, whole, dense, 3), ["a: highest label"]);
}
