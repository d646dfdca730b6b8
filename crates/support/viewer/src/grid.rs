//! The triangles of a mesh that is a grid.

/// Joins vertices that lie row by row, in this many columns and rows, for [`Draw::indices`](crate::Draw::indices).
///
/// Each cell has two triangles. Drawn as lines, the same indices give its top and right edges. A grid
/// of one row or one column has cells with no area.
///
/// ```
/// assert_eq!(viewer::grid_indices([2, 2]), [0, 1, 2, 2, 1, 3]);
/// ```
pub fn grid_indices([columns, rows]: [usize; 2]) -> Vec<u32> {
    let cells = |vertices: usize| 0..vertices.min(vertices.max(2) - 1);
    let vertex = |x: usize, y: usize| (y.min(rows - 1) * columns + x.min(columns - 1)) as u32;
    let mut indices = Vec::new();
    for y in cells(rows) {
        for x in cells(columns) {
            indices.extend([vertex(x, y), vertex(x + 1, y), vertex(x, y + 1)]);
            indices.extend([vertex(x, y + 1), vertex(x + 1, y), vertex(x + 1, y + 1)]);
        }
    }
    indices
}
