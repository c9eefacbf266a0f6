//! Finding the answer and the count in a line of a solver's output.

use std::io::{self, BufRead};

use ninefold_core::geometry::value_of;

/// What separates fields. A line with none of these has its fields separated by spaces.
const SEPARATORS: &[u8] = b",;:|\t";

/// What one line claims.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Claim {
    /// The last run of as many digits as a grid has cells.
    pub(super) answer: Option<Box<[u8]>>,
    /// The number in the count's field.
    pub(super) count: Option<u64>,
}

impl Claim {
    /// Whether it says that its puzzle can be solved.
    pub(super) fn claims_a_solution(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| !answer.contains(&0))
            || self.count.is_some_and(|count| count > 0)
    }
}

/// Shows `visit` each line that has an answer or a count. `count_field` is from 1. A grid that
/// `is_regions` is no answer.
pub(super) fn for_each_claim(
    mut output: impl BufRead,
    size: usize,
    count_field: Option<usize>,
    is_regions: impl Fn(&[u8]) -> bool,
    mut visit: impl FnMut(Claim),
) -> io::Result<()> {
    let mut line = Vec::new();
    while output.read_until(b'\n', &mut line)? > 0 {
        let claim = Claim {
            answer: answer(&line, size, &is_regions),
            count: count_field.and_then(|field| count(&line, field)),
        };
        if claim.answer.is_some() || claim.count.is_some() {
            visit(claim);
        }
        line.clear();
    }
    Ok(())
}

fn answer(line: &[u8], size: usize, is_regions: impl Fn(&[u8]) -> bool) -> Option<Box<[u8]>> {
    let is_digit = |byte: &u8| byte.is_ascii_digit() || size > 9 && byte.is_ascii_alphabetic();
    let value = |&byte: &u8| value_of(byte).filter(|&value| usize::from(value) <= size);
    let runs = line.rsplit(|byte| !is_digit(byte));
    let grids = runs.filter(|run| run.len() == size * size && !is_regions(run));
    grids.filter_map(|run| run.iter().map(value).collect()).next()
}

/// The number in a field, which may be quoted, and may end in `+` for "or more".
fn count(line: &[u8], field: usize) -> Option<u64> {
    let text = if line.iter().any(|byte| SEPARATORS.contains(byte)) {
        line.split(|byte| SEPARATORS.contains(byte)).nth(field - 1)?
    } else {
        line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).nth(field - 1)?
    };
    let number =
        str::from_utf8(text).ok()?.trim().trim_matches(['"', '{', '}', '[', ']']).trim_end_matches('+');
    // A row of 81 zeros is a blank grid, not a count.
    if number.len() > 20 { None } else { number.parse().ok() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_separated_by_punctuation_or_else_by_spaces() {
        for line in ["a,,2,b", "a:b:2\r\n", "a b\tc\t\"2\"", "a; b; 2+", "  a   b 2 c", "a | b | 2"] {
            assert_eq!(count(line.as_bytes(), 3), Some(2), "{line}");
        }
        for line in ["a,b", "a,b,two", "a,b,-1", "a,b,", "a b 2,c"] {
            assert_eq!(count(line.as_bytes(), 3), None, "{line}");
        }
    }
}
