//! Draws tessellated curves.

use kernels::{MAX_VERTICES, Point};

/// An SVG of the unit square, with a dot at each vertex. Curves with more vertices are redder.
pub(crate) fn draw(lines: &[&[Point]]) -> String {
    let mut svg = String::from(concat!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 1020 1020" fill="none">"#,
        r#"<rect x="-10" y="-10" width="1020" height="1020" fill="white"/>"#,
        r#"<marker id="dot" overflow="visible"><circle r="1.5" fill="black"/></marker>"#,
        r##"<g marker-start="url(#dot)" marker-mid="url(#dot)" marker-end="url(#dot)">"##,
        "\n",
    ));
    for line in lines {
        let red = 255 * line.len() / MAX_VERTICES as usize;
        let points: Vec<_> =
            line.iter().map(|[x, y]| format!("{:.1},{:.1}", x * 1000.0, y * 1000.0)).collect();
        svg += &format!(
            "<polyline stroke=\"rgb({red},90,{})\" points=\"{}\"/>\n",
            255 - red,
            points.join(" ")
        );
    }
    svg + "</g></svg>\n"
}
