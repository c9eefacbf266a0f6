//! Grids drawn for people.

use crate::grid::Grid;

/// Appends grids side by side, as eleven lines:
///
/// ```text
/// 8 . . | . . . | . . .
/// . . 3 | 6 . . | . . .
/// . 7 . | . 9 . | 2 . .
/// ------+-------+------
/// ```
pub(crate) fn write_grids(out: &mut Vec<u8>, grids: &[&Grid]) {
    let mut line = |part: &dyn Fn(&Grid) -> Vec<u8>| {
        out.extend(grids.iter().map(|grid| part(grid)).collect::<Vec<_>>().join(&b"     "[..]));
        out.push(b'\n');
    };
    for row in 0..9 {
        if row == 3 || row == 6 {
            line(&|_| b"------+-------+------".to_vec());
        }
        line(&|grid| {
            let mut cells = grid.to_ascii(b'.').into_iter().skip(9 * row);
            let mut fill = |byte| if byte == b'#' { cells.next().unwrap_or(byte) } else { byte };
            b"# # # | # # # | # # #".map(&mut fill).to_vec()
        });
    }
}
