//! The same tree by union-find on the pixels, with no graph to contract.

use harness::Report;
use picture::ColourPicture;

use crate::Tree;

/// Two neighbouring pixels.
pub(crate) struct Link {
    pub(crate) number: usize,
    pub(crate) pixels: [usize; 2],
    weight: i32,
}

/// All links, from the lightest up. Of two that weigh the same, the lower number comes first.
pub(crate) fn links(picture: &ColourPicture) -> Vec<Link> {
    let [width, height] = picture.size();
    let link = |number: usize, pixels: [usize; 2]| {
        let [a, b] = pixels.map(|pixel| picture.pixels()[pixel].map(i32::from));
        let weight = (0..3).map(|channel| (a[channel] - b[channel]).pow(2)).sum();
        Link { number, pixels, weight }
    };
    let mut links = Vec::new();
    for pixel in 0..width * height {
        if pixel % width + 1 < width {
            links.push(link(2 * pixel, [pixel, pixel + 1]));
        }
        if pixel / width + 1 < height {
            links.push(link(2 * pixel + 1, [pixel, pixel + width]));
        }
    }
    links.sort_by_key(|link| link.weight);
    links
}

/// Each level must divide the pixels as a round on the host does, whatever numbers it gives the segments.
pub(crate) fn check_levels(report: &mut Report, links: &[Link], tree: &Tree) {
    let pixels = tree.in_tree.len() / 2;
    let mut sets = Sets::new(pixels);
    let mut expected = Vec::new();
    while merge_with_nearest(&mut sets, links) {
        expected.push((0..pixels).map(|pixel| sets.first_of(pixel) as u32).collect::<Vec<_>>());
    }
    report.check_eq("number of levels", tree.levels.len(), expected.len());

    for (level, (labels, expected)) in tree.levels.iter().zip(expected).enumerate() {
        let mut first_pixels = vec![None; pixels];
        let first_of_same_label = |(&label, pixel): (&u32, u32)| {
            first_pixels.get_mut(label as usize).map(|first| *first.get_or_insert(pixel))
        };
        let firsts: Vec<_> = labels.iter().zip(0..).map(first_of_same_label).collect();
        report.check_each(format!("level {level}"), &firsts, |pixel| Some(expected[pixel]));
    }
}

/// Kruskal's algorithm takes each link, from the lightest up, that closes no circle. No two links
/// rank alike, so there is only one minimum spanning tree.
pub(crate) fn check_spanning_tree(report: &mut Report, links: &[Link], tree: &Tree) {
    let mut sets = Sets::new(tree.in_tree.len() / 2);
    let mut expected = vec![0; tree.in_tree.len()];
    for link in links {
        expected[link.number] = u8::from(sets.join(link.pixels));
    }
    report.check_each("spanning tree, against Kruskal's", &tree.in_tree, |link| expected[link]);
}

/// Joins each set across the first link that leaves it, and says whether there was any.
fn merge_with_nearest(sets: &mut Sets, links: &[Link]) -> bool {
    let mut has_picked = vec![false; sets.0.len()];
    let mut picked = Vec::new();
    for link in links {
        let [a, b] = link.pixels.map(|pixel| sets.first_of(pixel));
        if a != b && !(has_picked[a] && has_picked[b]) {
            has_picked[a] = true;
            has_picked[b] = true;
            picked.push(link.pixels);
        }
    }
    for &pixels in &picked {
        sets.join(pixels);
    }
    !picked.is_empty()
}

/// Disjoint sets of pixels. Each pixel points to an earlier one of its set, and the first to itself.
struct Sets(Vec<usize>);

impl Sets {
    fn new(pixels: usize) -> Self {
        Self((0..pixels).collect())
    }

    fn first_of(&mut self, mut pixel: usize) -> usize {
        while self.0[pixel] != pixel {
            self.0[pixel] = self.0[self.0[pixel]];
            pixel = self.0[pixel];
        }
        pixel
    }

    /// Whether the two were apart until now.
    fn join(&mut self, pixels: [usize; 2]) -> bool {
        let [a, b] = pixels.map(|pixel| self.first_of(pixel));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
