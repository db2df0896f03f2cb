//! Traces the boundary of a set of cells as one polygon.

use std::collections::BTreeMap;

use isoframe::{DVec2, Grid, IVec2};

/// A vertex in fixed point, so that adjacent cells agree on it exactly.
type VertexKey = [i64; 2];

/// The vertices of a polygon that contains exactly `cells`, which must be distinct, under the
/// even-odd rule.
///
/// An edge that two cells share cancels out, and the remaining edges are chained into loops. Further
/// loops, such as holes, are joined to the first by a pair of opposite edges, which enclose no area.
pub fn trace_outline(grid: &Grid, cells: &[IVec2]) -> Vec<DVec2> {
    let to_key =
        |vertex: DVec2| (vertex * 4096.0).round().to_array().map(|component| component as i64);
    let mut edges: BTreeMap<(VertexKey, VertexKey), DVec2> = BTreeMap::new();
    for corners in cells.iter().map(|&cell| grid.outline(cell)) {
        for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            if edges.remove(&(to_key(end), to_key(start))).is_none() {
                edges.insert((to_key(start), to_key(end)), start);
            }
        }
    }
    let mut outline = Vec::new();
    while let Some(((_, mut next), start)) = edges.pop_first() {
        let mut vertices = vec![start];
        while let Some(((_, end), vertex)) =
            edges.extract_if((next, [i64::MIN; 2])..=(next, [i64::MAX; 2]), |_, _| true).next()
        {
            vertices.push(vertex);
            next = end;
        }
        let vertices = remove_collinear_vertices(&vertices);
        let (bridge_start, loop_start) = (outline.last().copied(), vertices.first().copied());
        outline.extend(vertices);
        outline.extend(loop_start.zip(bridge_start).into_iter().flat_map(|(a, b)| [a, b]));
    }
    outline
}

fn remove_collinear_vertices(vertices: &[DVec2]) -> Vec<DVec2> {
    let count = vertices.len();
    let is_corner = |&index: &usize| {
        let (previous, next) =
            (vertices[(index + count - 1) % count], vertices[(index + 1) % count]);
        (vertices[index] - previous).perp_dot(next - vertices[index]).abs() > 1e-9
    };
    (0..count).filter(is_corner).map(|index| vertices[index]).collect()
}
