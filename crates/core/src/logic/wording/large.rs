//! Why the larger patterns are right: paths of strong links, large wings, graves and alignments.

use super::words::{Words, capital, say};
use crate::grid::{Cell, CellSet, Digit, DigitSet};
use crate::logic::board::Board;
use crate::logic::candidates::CandidateSet;
use crate::logic::shapes::{Alignment, Escape, Grave, LargeWing, LinkPath};

pub(super) fn link_path(words: Words, path: &LinkPath) -> String {
    let (digit, end) = (path.digit, |cells: CellSet| words.or(cells.iter()));
    let mut sentences = Vec::new();
    for (index, link) in path.links.iter().enumerate() {
        let (unit, [near, far]) = (words.unit(link.unit), link.ends.map(end));
        sentences.push(match index.checked_sub(1).map(|before| words.unit(path.joints[before])) {
            None => say!(
                words,
                "If the {digit} of {unit} is not in {near}, it is in {far}.",
                "Si el {digit} de {unit} no está en {near}, está en {far}.",
            ),
            Some(joint) => say!(
                words,
                "Then {joint} cannot have another in {near}, so the {digit} of {unit} is in {far}.",
                "Entonces {joint} no puede tener otro en {near}, así que el {digit} de {unit} está en {far}.",
            ),
        });
    }
    let free = path.links[0].ends[0] | path.links[path.links.len() - 1].ends[1];
    let (ends, none_seeing) = (words.and(free.iter()), words.none_seeing(free, digit));
    sentences.push(say!(
        words,
        "So at least one of {ends} is {digit}, and {none_seeing}.",
        "Por tanto, al menos una de las casillas {ends} es {digit}, y {none_seeing}.",
    ));
    if path.is_ring() {
        let closing = words.unit(path.joints[path.links.len() - 1]);
        let joints = words.and(path.joints.iter().map(|&joint| words.unit(joint)));
        sentences.push(say!(
            words,
            "These ends share {closing}, so the links form a ring, and the same holds wherever two of them meet: \
             in {joints}.",
            "Estos extremos comparten {closing}, así que los enlaces forman un anillo, y lo mismo vale donde se \
             unen dos de ellos: en {joints}.",
        ));
    }
    sentences.join(" ")
}

pub(super) fn wing(words: Words, board: &Board, LargeWing { set, other, tied }: LargeWing) -> String {
    let (unit, cells, digits) = (words.unit(set.unit), words.and(set.cells.iter()), words.digits(set.digits));
    let (pair, number) = (words.or(board.candidates(other).iter()), words.number(set.cells.len()));
    let shape = say!(
        words,
        "Between them, {cells} in {unit} can hold only {digits}. The cell {other} is {pair}.",
        "Las casillas {cells} de {unit} solo admiten {digits}. La casilla {other} es {pair}.",
    );
    let why = match (tied.single(), (board.candidates(other) - tied).first()) {
        (Some(tied), Some(free)) => {
            let holders = (set.cells | CellSet::only(other)) & board.cells_with(free);
            let (either, none_seeing) = (words.or(holders.iter()), words.none_seeing(holders, free));
            say!(
                words,
                "If it is {tied}, it sees every {tied} among those {number} cells, so they must use all their other \
                 digits, {free} among them. Either way {either} is {free}, and {none_seeing}.",
                "Si es {tied}, ve todos los {tied} de esas {number} casillas, así que estas deben usar todos sus \
                 demás dígitos, entre ellos el {free}. En cualquier caso {either} es {free}, y {none_seeing}.",
            )
        }
        _ => say!(
            words,
            "Whichever it is, it sees every place of that digit among those {number} cells, so they must use all \
             their other digits. So the wing holds each of its digits once, and a cell that sees all the wing's \
             places for a digit cannot have it.",
            "Sea cual sea, ve todos los sitios de ese dígito en esas {number} casillas, así que estas deben usar \
             todos sus demás dígitos. Por tanto, el ala lleva una vez cada uno de sus dígitos, y una casilla que \
             vea todos los sitios de un dígito en el ala no puede llevarlo.",
        ),
    };
    format!("{shape} {why}")
}

pub(super) fn grave(words: Words, &Grave { surplus, escape }: &Grave) -> String {
    let exits = surplus.cells();
    let spare = |cell: Cell| {
        let digits = words.digits(surplus.digits_at(cell));
        say!(words, "{digits} in {cell}", "{digits} de {cell}")
    };
    let extras = words.or(surplus.iter().map(|(_, digit)| digit).collect::<DigitSet>().iter());
    let (spares, either, number) =
        (words.and(exits.iter().map(spare)), words.or(exits.iter()), escape.number());
    let extra = say!(words, "{either} must be {extras}", "{either} tiene que ser {extras}");
    let way_out = match escape {
        Escape::OneExit => extra,
        Escape::OneDigit => {
            let none_seeing = words.none_seeing(exits, &extras);
            say!(words, "{extra}, and {none_seeing}", "{extra}, y {none_seeing}")
        }
        Escape::Naked(set) | Escape::Hidden(set) => {
            let (unit, cells, digits) =
                (words.unit(set.unit), words.and(set.cells.iter()), words.digits(set.digits));
            say!(
                words,
                "{extra}. Together with {cells}, that cell will use up {digits} in {unit}",
                "{extra}. Junto con {cells}, esa casilla agotará {digits} en {unit}",
            )
        }
        Escape::Confined(unit, digit) => {
            let unit = words.unit(unit);
            say!(
                words,
                "{either} must take its extra candidate. The other must be {digit}, which has no other place in \
                 {unit}, so neither can be anything else",
                "{either} tiene que llevar su candidato sobrante. La otra tiene que ser {digit}, que no tiene otro \
                 sitio en {unit}, así que ninguna puede ser otra cosa",
            )
        }
    };
    say!(
        words,
        "Type {number}. Without {spares}, every open cell would have two candidates, and every digit two places in \
         each unit that lacks it. Such a grid has two solutions or none. This puzzle has one, so {way_out}.",
        "Tipo {number}. Sin {spares}, cada casilla abierta tendría dos candidatos, y cada dígito dos sitios en cada \
         unidad a la que le falta. Un tablero así tiene dos soluciones o ninguna. Este sudoku tiene una, así que \
         {way_out}.",
    )
}

pub(super) fn alignment(
    words: Words,
    board: &Board,
    alignment: Alignment,
    eliminated: CandidateSet,
) -> String {
    let with_candidates = |cell: Cell| format!("{cell} ({})", words.or(board.candidates(cell).iter()));
    let cells = words.and(alignment.cells.iter().map(with_candidates));
    let witnesses = words.and(alignment.witnesses.iter().map(with_candidates));
    let shape = say!(
        words,
        "Take {cells} together. They all see {witnesses}, and must leave each of those a candidate.",
        "Considera a la vez {cells}. Todas ven a {witnesses}, y deben dejar un candidato a cada una.",
    );
    let cases = eliminated.iter().map(|(cell, digit)| {
        let failures = fillings(board, alignment.cells, cell, digit).into_iter().filter_map(|filling| {
            let used: DigitSet = filling.iter().map(|&(_, digit)| digit).collect();
            let emptied =
                alignment.witnesses.iter().find(|&witness| (board.candidates(witness) - used).is_empty())?;
            let rest = filling[1..]
                .iter()
                .map(|(cell, digit)| say!(words, "{digit} in {cell}", "un {digit} en {cell}"));
            let rest = rest.collect::<Vec<_>>().join(words.0.pick(" with ", " con "));
            Some(say!(words, "{rest} leaves nothing for {emptied}", "{rest} no deja nada para {emptied}"))
        });
        let failures = words.and(failures);
        capital(&if failures.is_empty() {
            say!(
                words,
                "if {cell} is {digit}, the others cannot be filled without repeating a digit.",
                "si {cell} es {digit}, las demás no pueden llenarse sin repetir un dígito.",
            )
        } else {
            say!(
                words,
                "if {cell} is {digit}, every choice that repeats no digit fails: {failures}.",
                "si {cell} es {digit}, falla toda opción que no repita un dígito: {failures}.",
            )
        })
    });
    [shape].into_iter().chain(cases).collect::<Vec<_>>().join(" ")
}

/// The ways to fill `cells` that start with `digit` in `first`, and repeat no digit in cells that see each other.
fn fillings(board: &Board, cells: CellSet, first: Cell, digit: Digit) -> Vec<Vec<(Cell, Digit)>> {
    let mut fillings = vec![vec![(first, digit)]];
    for cell in (cells - CellSet::only(first)).iter() {
        let mut longer = Vec::new();
        for filling in &fillings {
            let seen: DigitSet =
                filling.iter().filter(|(peer, _)| cell.peers().contains(*peer)).map(|it| it.1).collect();
            longer.extend(
                (board.candidates(cell) - seen).iter().map(|digit| [&filling[..], &[(cell, digit)]].concat()),
            );
        }
        fillings = longer;
    }
    fillings
}
