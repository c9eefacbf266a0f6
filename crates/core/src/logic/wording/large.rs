//! Why the larger patterns are right: paths of strong links, large wings, graves and alignments.

use super::phrases::capital;
use crate::grid::{Cell, CellSet, Digit, DigitSet};
use crate::logic::board::LogicBoard;
use crate::logic::candidates::CandidateSet;
use crate::logic::language::{Language, say};
use crate::logic::shapes::{Alignment, Escape, Grave, LargeWing, LinkPath};

pub(super) fn link_path(language: Language, path: &LinkPath) -> String {
    let (digit, end) = (path.digit, |cells: CellSet| language.or(cells.iter()));
    let mut sentences = Vec::new();
    for (index, link) in path.links.iter().enumerate() {
        let (unit, [near, far]) = (language.unit(link.unit), link.ends.map(end));
        sentences.push(match index.checked_sub(1).map(|before| language.unit(path.joints[before])) {
            None => say!(
                language,
                "If the {digit} of {unit} is not in {near}, it is in {far}.",
                "Si el {digit} de {unit} no está en {near}, está en {far}.",
            ),
            Some(joint) => say!(
                language,
                "Then {joint} cannot have another in {near}, so the {digit} of {unit} is in {far}.",
                "Entonces {joint} no puede tener otro en {near}, así que el {digit} de {unit} está en {far}.",
            ),
        });
    }
    let free = path.links[0].ends[0] | path.links[path.links.len() - 1].ends[1];
    let (ends, none_seeing) = (language.and(free.iter()), language.none_seeing(free, digit));
    sentences.push(say!(
        language,
        "So at least one of {ends} is {digit}, and {none_seeing}.",
        "Por tanto, al menos una de las casillas {ends} es {digit}, y {none_seeing}.",
    ));
    if path.is_ring() {
        let closing = language.unit(path.joints[path.links.len() - 1]);
        let joints = language.and(path.joints.iter().map(|&joint| language.unit(joint)));
        sentences.push(say!(
            language,
            "These ends share {closing}, so the links form a ring, and the same holds wherever two of them meet: \
             in {joints}.",
            "Estos extremos comparten {closing}, así que los enlaces forman un anillo, y lo mismo vale donde se \
             unen dos de ellos: en {joints}.",
        ));
    }
    sentences.join(" ")
}

pub(super) fn wing(
    language: Language,
    board: &LogicBoard,
    LargeWing { set, other, tied }: LargeWing,
) -> String {
    let (unit, cells, digits) = language.subset(set);
    let (pair, number) = (language.or(board.candidates(other).iter()), language.number(set.cells.len()));
    let shape = say!(
        language,
        "Between them, {cells} in {unit} can hold only {digits}. The cell {other} is {pair}.",
        "Las casillas {cells} de {unit} solo admiten {digits}. La casilla {other} es {pair}.",
    );
    let why = match (tied.single(), (board.candidates(other) - tied).first()) {
        (Some(tied), Some(free)) => {
            let holders = (set.cells | CellSet::only(other)) & board.cells_with(free);
            let (either, none_seeing) = (language.or(holders.iter()), language.none_seeing(holders, free));
            say!(
                language,
                "If it is {tied}, it sees every {tied} among those {number} cells, so they must use all their other \
                 digits, {free} among them. Either way {either} is {free}, and {none_seeing}.",
                "Si es {tied}, ve todos los {tied} de esas {number} casillas, así que estas deben usar todos sus \
                 demás dígitos, entre ellos el {free}. En cualquier caso {either} es {free}, y {none_seeing}.",
            )
        }
        _ => say!(
            language,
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

pub(super) fn grave(language: Language, &Grave { surplus, escape }: &Grave) -> String {
    let exits = surplus.cells();
    let spare = |cell: Cell| {
        let digits = language.digits(surplus.digits_at(cell));
        say!(language, "{digits} in {cell}", "{digits} de {cell}")
    };
    let (spares, either, number) =
        (language.and(exits.iter().map(spare)), language.or(exits.iter()), escape.number());
    let way_out = match escape {
        Escape::Confined(unit, digit) => {
            let unit = language.unit(unit);
            say!(
                language,
                "{either} must take its extra candidate. The other must be {digit}, which has no other place in \
                 {unit}, so neither can be anything else",
                "{either} tiene que llevar su candidato sobrante. La otra tiene que ser {digit}, que no tiene otro \
                 sitio en {unit}, así que ninguna puede ser otra cosa",
            )
        }
        _ => way_out(language, exits, surplus.digits(), escape),
    };
    say!(
        language,
        "Type {number}. Without {spares}, every open cell would have two candidates, and every digit two places in \
         each unit that lacks it. Such a grid has two solutions or none. This puzzle has one, so {way_out}.",
        "Tipo {number}. Sin {spares}, cada casilla abierta tendría dos candidatos, y cada dígito dos sitios en cada \
         unidad a la que le falta. Un tablero así tiene dos soluciones o ninguna. Este sudoku tiene una, así que \
         {way_out}.",
    )
}

/// That one of the `exits` takes one of the `extras`, and what follows in types 2 and 3.
pub(super) fn way_out(language: Language, exits: CellSet, extras: DigitSet, escape: Escape) -> String {
    let (either, extras) = (language.or(exits.iter()), language.or(extras.iter()));
    let extra = say!(language, "{either} must be {extras}", "{either} tiene que ser {extras}");
    match escape {
        Escape::OneDigit => {
            let none_seeing = language.none_seeing(exits, &extras);
            say!(language, "{extra}, and {none_seeing}", "{extra}, y {none_seeing}")
        }
        Escape::Naked(set) => {
            let (unit, cells, digits) = language.subset(set);
            say!(
                language,
                "{extra}. Together with {cells}, that cell will use up {digits} in {unit}",
                "{extra}. Junto con {cells}, esa casilla agotará {digits} en {unit}",
            )
        }
        _ => extra,
    }
}

pub(super) fn alignment(
    language: Language,
    board: &LogicBoard,
    alignment: Alignment,
    eliminated: CandidateSet,
) -> String {
    let with_candidates = |cell: Cell| format!("{cell} ({})", language.or(board.candidates(cell).iter()));
    let cells = language.and(alignment.cells.iter().map(with_candidates));
    let witnesses = language.and(alignment.witnesses.iter().map(with_candidates));
    let shape = say!(
        language,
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
                .map(|(cell, digit)| say!(language, "{digit} in {cell}", "un {digit} en {cell}"));
            let rest = rest.collect::<Vec<_>>().join(language.pick(" with ", " con "));
            Some(say!(language, "{rest} leaves nothing for {emptied}", "{rest} no deja nada para {emptied}"))
        });
        let failures = language.and(failures);
        capital(&if failures.is_empty() {
            say!(
                language,
                "if {cell} is {digit}, the others cannot be filled without repeating a digit.",
                "si {cell} es {digit}, las demás no pueden llenarse sin repetir un dígito.",
            )
        } else {
            say!(
                language,
                "if {cell} is {digit}, every choice that repeats no digit fails: {failures}.",
                "si {cell} es {digit}, falla toda opción que no repita un dígito: {failures}.",
            )
        })
    });
    [shape].into_iter().chain(cases).collect::<Vec<_>>().join(" ")
}

/// The ways to fill `cells` that start with `digit` in `first`, and repeat no digit in cells that see each other.
fn fillings(board: &LogicBoard, cells: CellSet, first: Cell, digit: Digit) -> Vec<Vec<(Cell, Digit)>> {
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
