//! Checks the GPU's tree against a plain recursion, which filters the points for each square.

use kernels::{LEAF_POINTS, NONE, Node, Point, REFUSED};

/// What a walk down both trees found.
pub(crate) struct Comparison {
    /// One for each place in the buffer of nodes.
    pub(crate) verdicts: Vec<Result<(), String>>,
    /// The GPU's leaves that are right, in the order of their points.
    pub(crate) leaves: Vec<Node>,
}

/// Compares `nodes` with the tree of `points`. Blocks take their nodes in any order, so this follows
/// the links. A place that no link leads to must be untouched.
pub(crate) fn compare(nodes: &[Node], points: &[Point], levels: u32) -> Comparison {
    let mut found =
        Comparison { verdicts: nodes.iter().map(check_unused).collect(), leaves: Vec::new() };
    let root = Node { side: 1.0, len: points.len() as u32, ..Node::default() };
    found.verdicts[0] = found.visit(nodes, nodes[0], root, points, levels);
    found
}

fn check_unused(node: &Node) -> Result<(), String> {
    if bytemuck::cast::<Node, [u32; 6]>(*node) == harness::poison_value::<[u32; 6]>() {
        Ok(())
    } else {
        Err(format!("is not in the tree, but holds {node:?}"))
    }
}

impl Comparison {
    /// Gives the verdict on `actual`, whose square should hold `points`, and records its descendants'.
    fn visit(
        &mut self,
        nodes: &[Node],
        actual: Node,
        expected: Node,
        points: &[Point],
        levels: u32,
    ) -> Result<(), String> {
        if actual.children == REFUSED {
            return Err("was refused the launch of its children; raise --pending-launches".into());
        }
        let is_leaf = levels == 1 || points.len() <= LEAF_POINTS as usize;
        let children = if is_leaf { NONE } else { actual.children };
        if actual != (Node { children, ..expected }) {
            return Err(format!("is {actual:?}, not {expected:?}"));
        }
        if is_leaf {
            self.leaves.push(actual);
            return Ok(());
        }
        if children == NONE || children as usize + 4 > nodes.len() {
            return Err(format!("should have children, but links to {children}"));
        }

        let Node { corner: [x, y], mut start, .. } = expected;
        let side = expected.side / 2.0;
        let corners = [[x, y], [x + side, y], [x, y + side], [x + side, y + side]];
        for (index, corner) in (children as usize..).zip(corners) {
            let square = Node { corner, side, start, ..Node::default() };
            let inside: Vec<_> = points.iter().copied().filter(|&p| holds(&square, p)).collect();
            let child = Node { len: inside.len() as u32, ..square };
            self.verdicts[index] = self.visit(nodes, nodes[index], child, &inside, levels - 1);
            start += child.len;
        }
        Ok(())
    }
}

/// Whether each point lies in the leaf whose run it is in.
pub(crate) fn containment(
    leaves: &[Node],
    points: &[Point],
) -> impl Iterator<Item = Result<(), String>> {
    (0..).zip(points).map(|(index, &point)| {
        match leaves.get(leaves.partition_point(|leaf| leaf.start + leaf.len <= index)) {
            Some(leaf) if leaf.start <= index && holds(leaf, point) => Ok(()),
            _ => Err(format!("is {point:?}, which is not in its leaf")),
        }
    })
}

/// The points in an order that does not depend on the one they came in.
pub(crate) fn in_order(points: &[Point]) -> Vec<Point> {
    let mut points = points.to_vec();
    points.sort_unstable_by_key(|point| point.map(f32::to_bits));
    points
}

fn holds(Node { corner, side, .. }: &Node, point: Point) -> bool {
    (0..2).all(|axis| (corner[axis]..corner[axis] + side).contains(&point[axis]))
}
