//! The small phrases that sentences are built from.

use std::fmt::Display;

use crate::grid::{CellSet, DigitSet, Unit, UnitKind};
use crate::logic::language::{Language, say};
use crate::logic::shapes::Subset;
use crate::logic::units::UnitSet;

impl Language {
    /// `a, b and c`
    pub(super) fn and(self, items: impl IntoIterator<Item: Display>) -> String {
        list(&mut items.into_iter().map(|item| item.to_string()), &|_| self.pick("and", "y"))
    }

    /// `a, b or c`. Spanish says `u` before *ocho*.
    pub(super) fn or(self, items: impl IntoIterator<Item: Display>) -> String {
        list(&mut items.into_iter().map(|item| item.to_string()), &|last| {
            self.pick("or", if last == "8" { "u" } else { "o" })
        })
    }

    /// `3 and 7`, or `el 3 y el 7`
    pub(super) fn digits(self, digits: DigitSet) -> String {
        self.and(digits.iter().map(|digit| say!(self, "{digit}", "el {digit}")))
    }

    /// `row 3`, or `la fila 3`. Every kind of unit is feminine in Spanish.
    pub(super) fn unit(self, unit: Unit) -> String {
        let (kind, number) = (self.kind(unit.kind()), unit.position() + 1);
        say!(self, "{kind} {number}", "la {kind} {number}")
    }

    /// A subset's unit, cells and digits.
    pub(super) fn subset(self, set: Subset) -> (String, String, String) {
        (self.unit(set.unit), self.and(set.cells.iter()), self.digits(set.digits))
    }

    /// `rows 3 and 7 and box 1`
    pub(crate) fn units(self, units: UnitSet) -> String {
        let of_kind = |kind| {
            let mut units = units.iter().filter(move |unit| unit.kind() == kind);
            let (kinds, numbers) =
                (self.kinds(kind), self.and(units.clone().map(|unit| unit.position() + 1)));
            match (units.next()?, units.next()) {
                (unit, None) => Some(self.unit(unit)),
                _ => Some(say!(self, "{kinds} {numbers}", "las {kinds} {numbers}")),
            }
        };
        self.and([UnitKind::Row, UnitKind::Column, UnitKind::Box].into_iter().filter_map(of_kind))
    }

    pub(crate) fn kind(self, kind: UnitKind) -> &'static str {
        self.pick(["row", "column", "box"], ["fila", "columna", "caja"])[kind as usize]
    }

    pub(super) fn kinds(self, kind: UnitKind) -> &'static str {
        self.pick(["rows", "columns", "boxes"], ["filas", "columnas", "cajas"])[kind as usize]
    }

    /// The word for the size of a set, from two to six.
    pub(super) fn number(self, size: usize) -> &'static str {
        self.pick(["two", "three", "four", "five", "six"], ["dos", "tres", "cuatro", "cinco", "seis"])
            [size - 2]
    }

    /// `no cell that sees both can be 5`, where one of `cells` holds the digit.
    pub(super) fn none_seeing(self, cells: CellSet, digit: impl Display) -> String {
        match cells.len() {
            2 => say!(
                self,
                "no cell that sees both can be {digit}",
                "ninguna casilla que vea a ambas puede ser {digit}"
            ),
            _ => say!(
                self,
                "no cell that sees them all can be {digit}",
                "ninguna casilla que las vea a todas puede ser {digit}",
            ),
        }
    }
}

fn list(items: &mut dyn Iterator<Item = String>, conjunction: &dyn Fn(&str) -> &'static str) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {} {last}", items.join(", "), conjunction(&last)) }
}

/// The phrase with a capital, to start a sentence.
pub(super) fn capital(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
