//! Boards for tests, sketched on a blank grid that has every candidate.

use super::board::LogicBoard;
use super::deduction::{Deduction, Effect};
use super::units::{Scope, cells_at};
use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid, Marks, Unit, UnitKind};

/// What a technique finds on a sketch, such as `1.2: r1c1 is 5` or `2.6: 5 from r1c456 r2c3`.
///
/// In a sketch, `r1c2=37` leaves that cell only 3 and 7 (one digit fills it), and `5@b1=14` leaves 5
/// only the first and fourth cells of box 1.
pub(super) fn found(find: impl Fn(&LogicBoard, Scope) -> Option<Deduction>, sketch: &str) -> String {
    let board = LogicBoard::from_marks(&marks(sketch));
    let Some(deduction) = find(&board, Scope::EVERYTHING) else { return "nothing".into() };
    match deduction.effect {
        Effect::Place(cell, digit) => format!("{}: {cell} is {digit}", deduction.rating),
        Effect::Eliminate(cells, digits) => {
            let digits: String = digits.iter().map(|digit| digit.to_string()).collect();
            format!("{}: {digits} from {}", deduction.rating, by_row(cells))
        }
        Effect::EliminateEach(candidates) => {
            let digits = Digit::all().filter(|&digit| !candidates[digit].is_empty());
            let clauses = digits.map(|digit| format!("{digit} from {}", by_row(candidates[digit])));
            format!("{}: {}", deduction.rating, clauses.collect::<Vec<_>>().join(", "))
        }
    }
}

fn marks(sketch: &str) -> Marks {
    let mut marks = Marks::from(&Grid::EMPTY);
    for clause in sketch.split_whitespace() {
        let (subject, list) = clause.split_once('=').unwrap();
        let list: DigitSet = list.bytes().map(|byte| Digit::new(byte - b'0').unwrap()).collect();
        match *subject.as_bytes() {
            [b'r', row, b'c', column] => marks[Cell::new(row - b'0', column - b'0').unwrap()] = list,
            [digit, b'@', kind, number] => {
                let kind =
                    [UnitKind::Row, UnitKind::Column, UnitKind::Box]["rcb".find(char::from(kind)).unwrap()];
                let unit = Unit::new(kind, usize::from(number - b'1'));
                for cell in cells_at(unit, !list.bits()).iter() {
                    marks[cell].remove(Digit::new(digit - b'0').unwrap());
                }
            }
            _ => panic!("cannot read {clause}"),
        }
    }
    marks
}

fn by_row(cells: CellSet) -> String {
    let cells: Vec<Cell> = cells.iter().collect();
    let row = |cells: &[Cell]| {
        let columns: String = cells.iter().map(|cell| cell.column().to_string()).collect();
        format!("r{}c{columns}", cells[0].row())
    };
    cells.chunk_by(|a, b| a.row() == b.row()).map(row).collect::<Vec<_>>().join(" ")
}
