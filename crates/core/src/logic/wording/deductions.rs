//! Why each kind of step is right.

use super::words::{Words, capital, say};
use super::{chains, effects, large, reasons};
use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit, UnitKind};
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::evidence::Grounds;
use crate::logic::shapes::{Escape, Subset};
use crate::logic::units::UnitSet;

/// The pattern, why it holds, and what follows.
pub(in crate::logic) fn deduction(
    words: Words,
    board: &Board,
    deduction: &Deduction,
    grounds: Grounds,
) -> String {
    let Deduction { pattern, effect, .. } = deduction;
    let scene = Scene { words, board, cells: pattern.cells(board, effect) };
    let reason = match *pattern {
        Pattern::LastCell(unit) => scene.last_cell(unit),
        Pattern::OnlyPlace(unit, digit) => scene.only_place(unit, digit, grounds),
        Pattern::OnlyCandidate(cell) => scene.only_candidate(cell, grounds),
        Pattern::Locked { digit, base, cover, .. } => scene.locked(digit, base, cover),
        Pattern::Naked(set) => scene.naked(set),
        Pattern::Hidden(set) => scene.hidden(set),
        Pattern::Fish { digit, base, cover } => scene.fish(digit, base, cover),
        Pattern::Links { digit, units, bridge } => scene.links(digit, units, bridge),
        Pattern::Wing { digit, pivot, wings } => scene.wing(digit, pivot, wings),
        Pattern::Deadly { cells, pair, escape } => scene.deadly(cells, pair, escape),
        Pattern::LinkPath(ref path) => large::link_path(words, path),
        Pattern::LargeWing(wing) => large::wing(words, board, wing),
        Pattern::Grave(ref grave) => large::grave(words, grave),
        Pattern::Aligned(alignment) => large::alignment(words, board, alignment, effect.eliminated(board)),
        Pattern::Chain(ref chain) => return chains::chain(words, board, chain, effect).text(),
    };
    let result = match (effect, pattern) {
        (Effect::Eliminate(..) | Effect::EliminateEach(_), _) => {
            effects::eliminate(words, effect.eliminated(board))
        }
        (&Effect::Place(cell, digit), &Pattern::Locked { uncovered: Some(unit), .. })
        | (&Effect::Place(cell, digit), &Pattern::Hidden(Subset { unit, .. })) => {
            scene.uncovers(unit, cell, digit)
        }
        // A single's reason already says what is placed.
        (Effect::Place(..), _) => return reason,
    };
    format!("{reason} {result}")
}

/// A pattern's cells on their board.
struct Scene<'a> {
    words: Words,
    board: &'a Board,
    cells: CellSet,
}

impl Scene<'_> {
    fn last_cell(&self, unit: Unit) -> String {
        let (unit, cell) = (self.words.unit(unit), self.words.and(self.cells.iter()));
        let digit = self.words.digits(self.board.candidates_in(self.cells));
        say!(
            self.words,
            "The last empty cell of {unit} is {cell}, so it takes the one digit missing there: {digit}.",
            "La última casilla vacía de {unit} es {cell}, así que lleva el único dígito que falta: {digit}.",
        )
    }

    fn only_place(&self, unit: Unit, digit: Digit, grounds: Grounds) -> String {
        let others = self.words.0.pick("the other empty cells", "las demás casillas vacías");
        let why = match grounds {
            Grounds::Digits => reasons::blocked(self.words, self.board, unit, digit, others),
            Grounds::Marks => self
                .words
                .0
                .pick(
                    "no other cell there has that candidate",
                    "ninguna otra de sus casillas tiene ese candidato",
                )
                .into(),
        };
        format!("{}: {why}.", self.confined(unit, digit))
    }

    fn only_candidate(&self, cell: Cell, grounds: Grounds) -> String {
        let digit = self.words.and(self.board.candidates(cell).iter());
        let why = match grounds {
            Grounds::Digits => reasons::excluded(self.words, self.board, cell),
            Grounds::Marks => {
                self.words.0.pick("that is its last candidate", "es su último candidato").into()
            }
        };
        say!(
            self.words,
            "The cell {cell} can only be {digit}: {why}.",
            "La casilla {cell} solo puede ser {digit}: {why}."
        )
    }

    fn locked(&self, digit: Digit, base: Unit, cover: Unit) -> String {
        let confined = self.confined(base, digit);
        let (base, cover) = (self.words.unit(base), self.words.unit(cover));
        say!(
            self.words,
            "{confined}, which lie in {cover}. Whichever it is, {cover} gets its {digit} there, and cannot \
             have another outside {base}.",
            "{confined}, que están en {cover}. Sea cual sea, {cover} recibe ahí su {digit} y no puede tener \
             otro fuera de {base}.",
        )
    }

    /// The end of a direct step.
    fn uncovers(&self, unit: Unit, cell: Cell, digit: Digit) -> String {
        let ruled_out = self.words.and((self.places(unit, digit) - CellSet::only(cell)).iter());
        let unit = self.words.unit(unit);
        say!(
            self.words,
            "That keeps {digit} out of {ruled_out}, so the {digit} of {unit} can go only in {cell}.",
            "Eso descarta el {digit} en {ruled_out}, así que el {digit} de {unit} solo puede ir en {cell}.",
        )
    }

    fn naked(&self, set: Subset) -> String {
        let (unit, cells, digits, number) = self.subset(set);
        say!(
            self.words,
            "Between them, {cells} can hold only {digits}. These {number} cells will use up those {number} \
             digits, so no other cell of {unit} can have them.",
            "Las casillas {cells} solo admiten {digits}. Entre las {number} agotarán esos {number} dígitos, \
             así que ninguna otra casilla de {unit} puede tenerlos.",
        )
    }

    fn hidden(&self, set: Subset) -> String {
        let (unit, cells, digits, number) = self.subset(set);
        say!(
            self.words,
            "In {unit}, the digits {digits} can go only in {cells}. These {number} digits will fill those \
             {number} cells, so no other digit fits there.",
            "En {unit}, {digits} solo pueden ir en {cells}. Estos {number} dígitos ocuparán esas {number} \
             casillas, así que ahí no cabe ningún otro.",
        )
    }

    fn fish(&self, digit: Digit, base: UnitSet, cover: UnitSet) -> String {
        let words = self.words;
        let [base_kind, cover_kind] =
            [base, cover].map(|lines| lines.first().map_or(UnitKind::Row, Unit::kind));
        let (bases, one_cover, covers) =
            (words.kinds(base_kind), words.kind(cover_kind), words.kinds(cover_kind));
        let (base, cover, cells) = (words.units(base), words.units(cover), words.and(self.cells.iter()));
        say!(
            words,
            "The {digit}s of {base} can go only in {cover} ({cells}). They cannot share a {one_cover}, so \
             each of those {covers} gets its {digit} from these {bases}, and cannot have another.",
            "Los {digit} de {base} solo pueden ir en {cover} ({cells}). Como no pueden compartir \
             {one_cover}, cada una de esas {covers} recibe su {digit} de estas {bases} y no puede tener \
             otro.",
        )
    }

    fn links(&self, digit: Digit, [first, second]: [Unit; 2], bridge: Unit) -> String {
        let words = self.words;
        let (confined, places) = (self.confined(first, digit), words.or(self.places(second, digit).iter()));
        let (inner, ends) = (self.cells & bridge.cells(), self.cells - bridge.cells());
        let none_seeing = words.none_seeing(ends, digit);
        let (second, bridge) = (words.unit(second), words.unit(bridge));
        let (inner, ends) = (words.and(inner.iter()), words.and(ends.iter()));
        say!(
            words,
            "{confined}, and the {digit} of {second} only in {places}. Since {inner} share {bridge}, at most \
             one of them is {digit}. So at least one of {ends} is {digit}, and {none_seeing}.",
            "{confined}, y el {digit} de {second} solo en {places}. Como {inner} comparten {bridge}, a lo \
             sumo una de ellas es {digit}. Por tanto, al menos una de las casillas {ends} es {digit}, y \
             {none_seeing}.",
        )
    }

    fn wing(&self, digit: Digit, pivot: Cell, wings: [Cell; 2]) -> String {
        let words = self.words;
        let mut cases = wings.map(|wing| {
            let (own, both) =
                (self.board.candidates(wing) - DigitSet::only(digit), self.board.candidates(wing));
            let (own, both) = (words.or(own.iter()), words.or(both.iter()));
            say!(
                words,
                "if it is {own}, then {wing} ({both}) must be {digit}",
                "si es {own}, {wing} ({both}) tiene que ser {digit}"
            )
        });
        cases.sort();
        let (cases, candidates) = (capital(&cases.join("; ")), words.or(self.board.candidates(pivot).iter()));
        let holders = self.cells & self.board.cells_with(digit);
        let none_seeing = words.none_seeing(holders, digit);
        let so = if holders.contains(pivot) {
            say!(
                words,
                "Otherwise the pivot itself is {digit}. So one of these three cells is {digit}",
                "Si no, el propio pivote es {digit}. Por tanto, una de estas tres casillas es {digit}",
            )
        } else {
            say!(
                words,
                "Either way, one of these two wings is {digit}",
                "En cualquier caso, una de estas dos alas es {digit}"
            )
        };
        say!(
            words,
            "The pivot {pivot} is {candidates}. {cases}. {so}, and {none_seeing}.",
            "El pivote {pivot} es {candidates}. {cases}. {so}, y {none_seeing}.",
        )
    }

    fn deadly(&self, cells: CellSet, pair: DigitSet, escape: Escape) -> String {
        let words = self.words;
        let way_out = self.way_out(self.board.exits(cells, pair), pair, escape);
        let (cells, pair, number) = (words.and(cells.iter()), words.or(pair.iter()), escape.number());
        say!(
            words,
            "Type {number}. If {cells} were all {pair}, the two digits could swap, and the puzzle would have \
             two solutions. It has only one, so {way_out}.",
            "Tipo {number}. Si {cells} fueran todas {pair}, los dos dígitos podrían intercambiarse y el \
             sudoku tendría dos soluciones. Como solo tiene una, {way_out}.",
        )
    }

    fn way_out(&self, exits: CellSet, pair: DigitSet, escape: Escape) -> String {
        let words = self.words;
        let (either, extras) =
            (words.or(exits.iter()), words.or((self.board.candidates_in(exits) - pair).iter()));
        let extra = say!(words, "{either} must be {extras}", "{either} tiene que ser {extras}");
        match escape {
            Escape::OneExit => extra,
            Escape::OneDigit => {
                let none_seeing = words.none_seeing(exits, &extras);
                say!(words, "{extra}, and {none_seeing}", "{extra}, y {none_seeing}")
            }
            Escape::Naked(set) => {
                let (unit, cells, digits, _) = self.subset(set);
                say!(
                    words,
                    "{extra}. Together with {cells}, that cell will use up {digits} in {unit}",
                    "{extra}. Junto con {cells}, esa casilla agotará {digits} en {unit}",
                )
            }
            Escape::Hidden(set) => {
                let ((unit, cells, digits, _), pair) = (self.subset(set), words.or(pair.iter()));
                let both = words.and(exits.iter());
                say!(
                    words,
                    "at most one of {both} is {pair}. That makes one place in {unit} for the digits \
                     {digits}. Besides it they have only {cells}, which leaves no room there for other \
                     digits",
                    "a lo sumo una de las casillas {both} es {pair}. Eso da un sitio en {unit} para \
                     {digits}. Aparte de ese solo tienen {cells}, donde ya no cabe ningún otro dígito",
                )
            }
            Escape::Confined(unit, digit) => {
                let (unit, other) = (words.unit(unit), words.or((pair - DigitSet::only(digit)).iter()));
                say!(
                    words,
                    "{extra}. The other must be {digit}, which has no other place in {unit}, so neither can \
                     be {other}",
                    "{extra}. La otra tiene que ser {digit}, que no tiene otro sitio en {unit}, así que \
                     ninguna puede ser {other}",
                )
            }
        }
    }

    /// `The 5 of box 1 can go only in r1c1 or r1c2`
    fn confined(&self, unit: Unit, digit: Digit) -> String {
        let (places, unit) = (self.words.or(self.places(unit, digit).iter()), self.words.unit(unit));
        say!(
            self.words,
            "The {digit} of {unit} can go only in {places}",
            "El {digit} de {unit} solo puede ir en {places}"
        )
    }

    fn places(&self, unit: Unit, digit: Digit) -> CellSet {
        self.board.cells_with(digit) & unit.cells()
    }

    /// A subset's unit, cells, digits and size.
    fn subset(&self, set: Subset) -> (String, String, String, &'static str) {
        let words = self.words;
        (
            words.unit(set.unit),
            words.and(set.cells.iter()),
            words.digits(set.digits),
            words.number(set.digits.len()),
        )
    }
}
