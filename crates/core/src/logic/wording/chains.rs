//! A chain told link by link: what is assumed, what follows, and what that proves.

use std::collections::HashMap;

use super::chain_text::{ChainText, ChainTexts, LinkText};
use super::{effects, links};
use crate::grid::{Cell, CellSet};
use crate::logic::board::LogicBoard;
use crate::logic::candidates::CandidateSet;
use crate::logic::deduction::Effect;
use crate::logic::language::{Language, say};
use crate::logic::proof::{Branch, Cause, Chain, ChainForm, Closure, Statement};
use crate::logic::units::UnitSet;

/// The telling of a step's chain, which ends with the step's effect.
pub(crate) fn chain(language: Language, board: &LogicBoard, chain: &Chain, effect: &Effect) -> ChainTexts {
    let mut writer = ChainWriter { language, board, told: Vec::new(), numbers: HashMap::new() };
    let eliminated = effect.eliminated(board);
    writer.tell(chain, eliminated);
    if !eliminated.is_empty() {
        writer.told[0].closing += &format!(" {}", effects::eliminate(language, eliminated));
    }
    ChainTexts { chains: writer.told }
}

struct ChainWriter<'a> {
    language: Language,
    board: &'a LogicBoard,
    told: Vec<ChainText>,
    /// Where in `told` each chain is, by its address, since several links may share one.
    numbers: HashMap<*const Chain, usize>,
}

impl ChainWriter<'_> {
    /// Tells a chain, unless it has been told, and returns its number. Only a cycle needs `eliminated`.
    fn tell(&mut self, chain: &Chain, eliminated: CandidateSet) -> usize {
        let (language, number) = (self.language, self.told.len());
        let known = *self.numbers.entry(chain).or_insert(number);
        if known != number {
            return known;
        }
        self.told.push(ChainText::default());
        let mut branches: Vec<_> = chain.branches.iter().map(|branch| self.branch(branch)).collect();
        if branches.len() > 1 {
            for ((told, branch), case) in branches.iter_mut().zip(&chain.branches).zip(1..) {
                let claim = links::is(language, branch[0].statement);
                told[0].text =
                    say!(language, "Case {case}: suppose {claim}.", "Caso {case}: supón que {claim}.");
            }
        }
        self.told[number] = ChainText {
            form: form_name(chain.form),
            length: chain.length,
            title: if number == 0 {
                String::new()
            } else {
                say!(language, "Side chain {number}", "Cadena auxiliar {number}")
            },
            opening: self.opening(chain),
            branches,
            closing: self.closing(chain, eliminated),
        };
        number
    }

    fn branch(&mut self, branch: &Branch) -> Vec<LinkText> {
        let mut told = Vec::with_capacity(branch.len());
        for (index, link) in branch.iter().enumerate() {
            let side_chain = match &link.cause {
                Cause::Nested(inner) => Some(self.tell(inner, proved_by(branch, inner))),
                _ => None,
            };
            let (none, only) = (UnitSet::EMPTY, UnitSet::only);
            let (cause, strength, units) = match link.cause {
                Cause::Assumption => ("assumption", None, [none; 2]),
                Cause::SameCell => ("same-cell", Some("weak"), [none; 2]),
                Cause::SameUnit(unit) => ("same-unit", Some("weak"), [only(unit), none]),
                Cause::LastCandidate => ("last-candidate", Some("strong"), [none; 2]),
                Cause::LastPlace(unit) => ("last-place", Some("strong"), [only(unit), none]),
                Cause::Locked { base, cover } => ("locked", None, [only(base), only(cover)]),
                Cause::HiddenPair(pair) => ("hidden-pair", None, [only(pair.unit), none]),
                Cause::NakedPair(pair) => ("naked-pair", None, [only(pair.unit), none]),
                Cause::XWing { base, cover } => ("x-wing", None, [base, cover]),
                Cause::Nested(_) => ("side-chain", None, [none; 2]),
            };
            let cells = match link.cause {
                Cause::HiddenPair(pair) | Cause::NakedPair(pair) => pair.cells,
                _ => CellSet::EMPTY,
            };
            let Statement { cell, digit, holds } = link.statement;
            let text = links::sentence(self.language, self.board, branch, index, side_chain.unwrap_or(0));
            let reasons = link.reasons.clone();
            told.push(LinkText {
                cell,
                digit,
                holds,
                cause,
                strength,
                units,
                cells,
                reasons,
                side_chain,
                text,
            });
        }
        told
    }

    fn opening(&self, chain: &Chain) -> String {
        let language = self.language;
        let assumptions = || chain.branches.iter().map(|branch| branch[0].statement);
        let Some(Statement { cell, digit, .. }) = assumptions().next() else { return String::new() };
        match chain.form {
            ChainForm::Contradiction => say!(
                language,
                "An assumption about the {digit} of {cell} leads to a contradiction.",
                "Una suposición sobre el {digit} de {cell} lleva a una contradicción.",
            ),
            ChainForm::Cycle(_) => say!(
                language,
                "A chain from the {digit} of {cell} comes back to it.",
                "Una cadena que parte del {digit} de {cell} vuelve a él.",
            ),
            ChainForm::BothWays => say!(
                language,
                "Either {cell} is {digit} or it is not. Follow both cases.",
                "O bien {cell} es {digit}, o bien no lo es. Sigue los dos casos.",
            ),
            ChainForm::Cell(cell) => {
                let digits = language.or(assumptions().map(|assumed| assumed.digit));
                say!(
                    language,
                    "The cell {cell} can only be {digits}. Follow each case.",
                    "La casilla {cell} solo puede ser {digits}. Sigue cada caso.",
                )
            }
            ChainForm::Unit(unit, digit) => {
                let (unit, places) =
                    (language.unit(unit), language.or(assumptions().map(|assumed| assumed.cell)));
                say!(
                    language,
                    "The {digit} of {unit} can go only in {places}. Follow each case.",
                    "El {digit} de {unit} solo puede ir en {places}. Sigue cada caso.",
                )
            }
        }
    }

    fn closing(&self, chain: &Chain, eliminated: CandidateSet) -> String {
        let language = self.language;
        let Some(branch) = chain.branches.first() else { return String::new() };
        let (first, last) = (branch[0].statement, branch[branch.len() - 1].statement);
        let proved =
            chain.conclusion().map(|conclusion| links::must(language, conclusion)).unwrap_or_default();
        match chain.form {
            ChainForm::Cycle(closure) => self.cycle(branch, closure, eliminated),
            ChainForm::Contradiction if (first.cell, first.digit) == (last.cell, last.digit) => say!(
                language,
                "That is the opposite of the assumption, so the assumption is wrong: {proved}.",
                "Eso es lo contrario de lo supuesto, así que la suposición es falsa: {proved}.",
            ),
            ChainForm::Contradiction => {
                let earlier = links::is(language, Statement { holds: !last.holds, ..last });
                say!(
                    language,
                    "But it also followed that {earlier}. Both cannot hold, so the assumption is wrong: {proved}.",
                    "Pero también se dedujo que {earlier}. No pueden darse ambas cosas, así que la suposición es \
                     falsa: {proved}.",
                )
            }
            _ if chain.branches.len() == 2 => {
                say!(language, "So in either case, {proved}.", "Así que, en ambos casos, {proved}.")
            }
            _ => say!(language, "So in every case, {proved}.", "Así que, en todos los casos, {proved}."),
        }
    }

    /// How a cycle closes, and for each elimination the two of its cells that force it.
    fn cycle(&self, branch: &Branch, closure: Closure, eliminated: CandidateSet) -> String {
        let (language, first) = (self.language, branch[0].statement);
        let why = match closure {
            Closure::LastCandidate => links::last_candidate(language, self.board, first.cell, first.digit),
            Closure::LastPlace(unit) => {
                links::last_place(language, self.board, unit, first.cell, first.digit)
            }
        };
        let mut pairs = Vec::new();
        for (cell, digit) in eliminated.iter() {
            let seen = |holds: bool| -> Option<Cell> {
                let mut statements = branch.iter().map(|link| link.statement);
                Some(
                    statements
                        .find(|it| (it.digit, it.holds) == (digit, holds) && cell.peers().contains(it.cell))?
                        .cell,
                )
            };
            if let (Some(one), Some(other)) = (seen(true), seen(false)) {
                pairs.push(say!(language, "{one} or {other} is {digit}", "{one} o {other} es {digit}"));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let (again, otherwise) =
            (links::must(language, first), links::is(language, Statement { holds: false, ..first }));
        let so = match pairs.len() {
            1 => language.pick(
                "no cell that sees both can have that digit",
                "ninguna casilla que vea a ambas puede serlo",
            ),
            _ => language.pick(
                "a cell that sees both of such a pair cannot have its digit",
                "una casilla que vea a las dos de una pareja no puede llevar su dígito",
            ),
        };
        let pairs = language.and(pairs);
        say!(
            language,
            "Then {again} again, since {why}, and the loop is closed. If instead {otherwise}, the same links run \
             backwards and each statement is reversed. Either way {pairs}, so {so}.",
            "Entonces de nuevo {again}, pues {why}, y el ciclo se cierra. Si en cambio {otherwise}, los mismos \
             enlaces se recorren al revés y cada afirmación se invierte. En ambos casos {pairs}, así que {so}.",
        )
    }
}

/// The candidates that `branch` rules out by the side chain `inner`.
fn proved_by(branch: &Branch, inner: &Chain) -> CandidateSet {
    let mut proved = CandidateSet::EMPTY;
    for link in branch
        .iter()
        .filter(|link| matches!(&link.cause, Cause::Nested(chain) if std::ptr::eq(&**chain, inner)))
    {
        proved[link.statement.digit].insert(link.statement.cell);
    }
    proved
}

fn form_name(form: ChainForm) -> &'static str {
    match form {
        ChainForm::Contradiction => "contradiction",
        ChainForm::Cycle(_) => "cycle",
        ChainForm::BothWays => "both-ways",
        ChainForm::Cell(_) => "cell",
        ChainForm::Unit(..) => "unit",
    }
}
