//! Draws a quadtree.

use kernels::{Node, Point};

/// An SVG of the unit square, with the outline of each leaf and a dot at each point.
pub(crate) fn draw(leaves: &[Node], points: &[Point]) -> String {
    let mut svg = String::from(concat!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -8 1040 1040">"#,
        r#"<rect x="-8" y="-8" width="1040" height="1040" fill="white"/>"#,
        r#"<g fill="none" stroke="steelblue" stroke-width="0.5">"#,
        "\n",
    ));
    for &Node { corner: [x, y], side, .. } in leaves {
        let [x, y, side] = [x, y, side].map(|length| length * 1024.0);
        svg += &format!("<path d=\"M{x} {y}h{side}v{side}h-{side}z\"/>\n");
    }
    svg += "</g><g fill=\"crimson\">\n";
    for [x, y] in points {
        svg += &format!("<circle cx=\"{:.2}\" cy=\"{:.2}\" r=\"1\"/>\n", x * 1024.0, y * 1024.0);
    }
    svg + "</g></svg>\n"
}
