//! Why each kind of step is right.

use super::phrases::capital;
use super::{chains, effects, large, reasons};
use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit, UnitKind};
use crate::logic::board::LogicBoard;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::evidence::Grounds;
use crate::logic::language::{Language, say};
use crate::logic::shapes::{Escape, Subset};
use crate::logic::units::UnitSet;

/// The pattern, why it holds, and what follows.
pub(crate) fn deduction(
    language: Language,
    board: &LogicBoard,
    deduction: &Deduction,
    grounds: Grounds,
) -> String {
    let Deduction { pattern, effect, .. } = deduction;
    let wording = PatternWording { language, board, cells: pattern.cells(board, effect) };
    let reason = match *pattern {
        Pattern::LastCell(unit) => wording.last_cell(unit),
        Pattern::OnlyPlace(unit, digit) => wording.only_place(unit, digit, grounds),
        Pattern::OnlyCandidate(cell) => wording.only_candidate(cell, grounds),
        Pattern::Locked { digit, base, cover, .. } => wording.locked(digit, base, cover),
        Pattern::Naked(set) => wording.naked(set),
        Pattern::Hidden(set) => wording.hidden(set),
        Pattern::Fish { digit, base, cover } => wording.fish(digit, base, cover),
        Pattern::Links { digit, units, bridge } => wording.links(digit, units, bridge),
        Pattern::Wing { digit, pivot, wings } => wording.wing(digit, pivot, wings),
        Pattern::Deadly { cells, pair, escape } => wording.deadly(cells, pair, escape),
        Pattern::LinkPath(ref path) => large::link_path(language, path),
        Pattern::LargeWing(wing) => large::wing(language, board, wing),
        Pattern::Grave(ref grave) => large::grave(language, grave),
        Pattern::Aligned(alignment) => large::alignment(language, board, alignment, effect.eliminated(board)),
        Pattern::Chain(ref chain) => return chains::chain(language, board, chain, effect).text(),
    };
    let result = match (effect, pattern) {
        (Effect::Eliminate(..) | Effect::EliminateEach(_), _) => {
            effects::eliminate(language, effect.eliminated(board))
        }
        (&Effect::Place(cell, digit), &Pattern::Locked { uncovered: Some(unit), .. })
        | (&Effect::Place(cell, digit), &Pattern::Hidden(Subset { unit, .. })) => {
            wording.uncovers(unit, cell, digit)
        }
        // A single's reason already says what is placed.
        (Effect::Place(..), _) => return reason,
    };
    format!("{reason} {result}")
}

/// A pattern's cells on their board.
struct PatternWording<'a> {
    language: Language,
    board: &'a LogicBoard,
    cells: CellSet,
}

impl PatternWording<'_> {
    fn last_cell(&self, unit: Unit) -> String {
        let (unit, cell) = (self.language.unit(unit), self.language.and(self.cells.iter()));
        let digit = self.language.digits(self.board.candidates_in(self.cells));
        say!(
            self.language,
            "The last empty cell of {unit} is {cell}, so it takes the one digit missing there: {digit}.",
            "La última casilla vacía de {unit} es {cell}, así que lleva el único dígito que falta: {digit}.",
        )
    }

    fn only_place(&self, unit: Unit, digit: Digit, grounds: Grounds) -> String {
        let others = self.language.pick("the other empty cells", "las demás casillas vacías");
        let why = match grounds {
            Grounds::Digits => reasons::blocked(self.language, self.board, unit, digit, others),
            Grounds::Marks => self
                .language
                .pick(
                    "no other cell there has that candidate",
                    "ninguna otra de sus casillas tiene ese candidato",
                )
                .into(),
        };
        format!("{}: {why}.", self.confined(unit, digit))
    }

    fn only_candidate(&self, cell: Cell, grounds: Grounds) -> String {
        let digit = self.language.and(self.board.candidates(cell).iter());
        let why = match grounds {
            Grounds::Digits => reasons::excluded(self.language, self.board, cell),
            Grounds::Marks => {
                self.language.pick("that is its last candidate", "es su último candidato").into()
            }
        };
        say!(
            self.language,
            "The cell {cell} can only be {digit}: {why}.",
            "La casilla {cell} solo puede ser {digit}: {why}."
        )
    }

    fn locked(&self, digit: Digit, base: Unit, cover: Unit) -> String {
        let confined = self.confined(base, digit);
        let (base, cover) = (self.language.unit(base), self.language.unit(cover));
        say!(
            self.language,
            "{confined}, which lie in {cover}. Whichever it is, {cover} gets its {digit} there, and cannot \
             have another outside {base}.",
            "{confined}, que están en {cover}. Sea cual sea, {cover} recibe ahí su {digit} y no puede tener \
             otro fuera de {base}.",
        )
    }

    /// The end of a direct step.
    fn uncovers(&self, unit: Unit, cell: Cell, digit: Digit) -> String {
        let ruled_out = self.language.and((self.places(unit, digit) - CellSet::only(cell)).iter());
        let unit = self.language.unit(unit);
        say!(
            self.language,
            "That keeps {digit} out of {ruled_out}, so the {digit} of {unit} can go only in {cell}.",
            "Eso descarta el {digit} en {ruled_out}, así que el {digit} de {unit} solo puede ir en {cell}.",
        )
    }

    fn naked(&self, set: Subset) -> String {
        let ((unit, cells, digits), number) =
            (self.language.subset(set), self.language.number(set.digits.len()));
        say!(
            self.language,
            "Between them, {cells} can hold only {digits}. These {number} cells will use up those {number} \
             digits, so no other cell of {unit} can have them.",
            "Las casillas {cells} solo admiten {digits}. Entre las {number} agotarán esos {number} dígitos, \
             así que ninguna otra casilla de {unit} puede tenerlos.",
        )
    }

    fn hidden(&self, set: Subset) -> String {
        let ((unit, cells, digits), number) =
            (self.language.subset(set), self.language.number(set.digits.len()));
        say!(
            self.language,
            "In {unit}, the digits {digits} can go only in {cells}. These {number} digits will fill those \
             {number} cells, so no other digit fits there.",
            "En {unit}, {digits} solo pueden ir en {cells}. Estos {number} dígitos ocuparán esas {number} \
             casillas, así que ahí no cabe ningún otro.",
        )
    }

    fn fish(&self, digit: Digit, base: UnitSet, cover: UnitSet) -> String {
        let language = self.language;
        let [base_kind, cover_kind] =
            [base, cover].map(|lines| lines.first().map_or(UnitKind::Row, Unit::kind));
        let (bases, one_cover, covers) =
            (language.kinds(base_kind), language.kind(cover_kind), language.kinds(cover_kind));
        let (base, cover, cells) =
            (language.units(base), language.units(cover), language.and(self.cells.iter()));
        say!(
            language,
            "The {digit}s of {base} can go only in {cover} ({cells}). They cannot share a {one_cover}, so \
             each of those {covers} gets its {digit} from these {bases}, and cannot have another.",
            "Los {digit} de {base} solo pueden ir en {cover} ({cells}). Como no pueden compartir \
             {one_cover}, cada una de esas {covers} recibe su {digit} de estas {bases} y no puede tener \
             otro.",
        )
    }

    fn links(&self, digit: Digit, [first, second]: [Unit; 2], bridge: Unit) -> String {
        let language = self.language;
        let (confined, places) =
            (self.confined(first, digit), language.or(self.places(second, digit).iter()));
        let (inner, ends) = (self.cells & bridge.cells(), self.cells - bridge.cells());
        let none_seeing = language.none_seeing(ends, digit);
        let (second, bridge) = (language.unit(second), language.unit(bridge));
        let (inner, ends) = (language.and(inner.iter()), language.and(ends.iter()));
        say!(
            language,
            "{confined}, and the {digit} of {second} only in {places}. Since {inner} share {bridge}, at most \
             one of them is {digit}. So at least one of {ends} is {digit}, and {none_seeing}.",
            "{confined}, y el {digit} de {second} solo en {places}. Como {inner} comparten {bridge}, a lo \
             sumo una de ellas es {digit}. Por tanto, al menos una de las casillas {ends} es {digit}, y \
             {none_seeing}.",
        )
    }

    fn wing(&self, digit: Digit, pivot: Cell, wings: [Cell; 2]) -> String {
        let language = self.language;
        let mut cases = wings.map(|wing| {
            let (own, both) =
                (self.board.candidates(wing) - DigitSet::only(digit), self.board.candidates(wing));
            let (own, both) = (language.or(own.iter()), language.or(both.iter()));
            say!(
                language,
                "if it is {own}, then {wing} ({both}) must be {digit}",
                "si es {own}, {wing} ({both}) tiene que ser {digit}"
            )
        });
        cases.sort_unstable();
        let (cases, candidates) =
            (capital(&cases.join("; ")), language.or(self.board.candidates(pivot).iter()));
        let holders = self.cells & self.board.cells_with(digit);
        let none_seeing = language.none_seeing(holders, digit);
        let so = if holders.contains(pivot) {
            say!(
                language,
                "Otherwise the pivot itself is {digit}. So one of these three cells is {digit}",
                "Si no, el propio pivote es {digit}. Por tanto, una de estas tres casillas es {digit}",
            )
        } else {
            say!(
                language,
                "Either way, one of these two wings is {digit}",
                "En cualquier caso, una de estas dos alas es {digit}"
            )
        };
        say!(
            language,
            "The pivot {pivot} is {candidates}. {cases}. {so}, and {none_seeing}.",
            "El pivote {pivot} es {candidates}. {cases}. {so}, y {none_seeing}.",
        )
    }

    fn deadly(&self, cells: CellSet, pair: DigitSet, escape: Escape) -> String {
        let language = self.language;
        let way_out = self.way_out(self.board.exits(cells, pair), pair, escape);
        let (cells, pair, number) = (language.and(cells.iter()), language.or(pair.iter()), escape.number());
        say!(
            language,
            "Type {number}. If {cells} were all {pair}, the two digits could swap, and the puzzle would have \
             two solutions. It has only one, so {way_out}.",
            "Tipo {number}. Si {cells} fueran todas {pair}, los dos dígitos podrían intercambiarse y el \
             sudoku tendría dos soluciones. Como solo tiene una, {way_out}.",
        )
    }

    fn way_out(&self, exits: CellSet, pair: DigitSet, escape: Escape) -> String {
        let language = self.language;
        let extra = large::way_out(language, exits, self.board.candidates_in(exits) - pair, escape);
        match escape {
            Escape::OneExit | Escape::OneDigit | Escape::Naked(_) => extra,
            Escape::Hidden(set) => {
                let ((unit, cells, digits), pair) = (language.subset(set), language.or(pair.iter()));
                let both = language.and(exits.iter());
                say!(
                    language,
                    "at most one of {both} is {pair}. That makes one place in {unit} for the digits \
                     {digits}. Besides it they have only {cells}, which leaves no room there for other \
                     digits",
                    "a lo sumo una de las casillas {both} es {pair}. Eso da un sitio en {unit} para \
                     {digits}. Aparte de ese solo tienen {cells}, donde ya no cabe ningún otro dígito",
                )
            }
            Escape::Confined(unit, digit) => {
                let (unit, other) = (language.unit(unit), language.or((pair - DigitSet::only(digit)).iter()));
                say!(
                    language,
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
        let (places, unit) = (self.language.or(self.places(unit, digit).iter()), self.language.unit(unit));
        say!(
            self.language,
            "The {digit} of {unit} can go only in {places}",
            "El {digit} de {unit} solo puede ir en {places}"
        )
    }

    fn places(&self, unit: Unit, digit: Digit) -> CellSet {
        self.board.cells_with(digit) & unit.cells()
    }
}
