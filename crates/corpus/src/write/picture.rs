//! Grids drawn for people.

use ninefold_core::geometry::symbol;

/// Appends one or more grids of any size, side by side:
///
/// ```text
/// 8 . . | . . . | . . .
/// . . 3 | 6 . . | . . .
/// . 7 . | . 9 . | 2 . .
/// ------+-------+------
/// ```
///
/// `boxes` are so many rows by so many columns.
pub(crate) fn write_boxed(out: &mut Vec<u8>, boxes: Option<(usize, usize)>, grids: &[&[u8]]) {
    let size = grids[0].len().isqrt();
    let (high, wide) = boxes.filter(|&(high, wide)| high.min(wide) > 1).unwrap_or((size, size));
    let mut line = |part: &dyn Fn(&[u8]) -> Vec<u8>| {
        out.extend(grids.iter().map(|grid| part(grid)).collect::<Vec<_>>().join(&b"     "[..]));
        out.push(b'\n');
    };
    let spaced = |cells: &[u8]| cells.iter().map(|&value| [symbol(value)]).collect::<Vec<_>>().join(&b' ');
    for row in 0..size {
        if row > 0 && row % high == 0 {
            line(&|_| vec![vec![b'-'; 2 * wide - 1]; size / wide].join(&b"-+-"[..]));
        }
        line(&|grid| {
            grid[row * size..][..size].chunks(wide).map(spaced).collect::<Vec<_>>().join(&b" | "[..])
        });
    }
}
