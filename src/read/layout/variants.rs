//! Where a file declares rules other than the classic ones: in a column, a title or a prompt.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::hints::Hints;
use super::names::words;
use super::text::{Stop, decode, trim};
use crate::geometry::Geometry;

/// The name of some rules, the words that leave no doubt of them, and the words that need context:
/// "killer" may be a level of difficulty, and "diagonal" a symmetry.
const RULES: [(&str, &str, &str); 12] = [
    ("x", "sudokux xsudoku", "x diagonal diagonals"),
    ("windoku", "windoku hypersudoku", "hyper windows"),
    ("anti-knight", "antiknight", "knight knights"),
    ("anti-king", "antiking", "king kings"),
    ("jigsaw", "jigsaw nonomino", "irregular squiggly"),
    ("killer", "cage cages killercage killercages killersudoku", "killer"),
    ("thermo", "thermo thermos thermometer thermometers", ""),
    ("arrow", "", "arrow arrows"),
    ("Kropki", "kropki", ""),
    ("sandwich", "sandwichsum sandwichsums", "sandwich"),
    ("non-consecutive", "nonconsecutive", ""),
    ("variant", "renban whisper whispers disjointgroups greaterthan evenodd oddeven", "samurai palindrome"),
];

/// Words for a column that names each puzzle's rules, and that give a doubtful word beside them its context.
const LABELS: &str =
    "variant variants variation type kind mode game rule rules ruleset constraint constraints";
const CONTEXT: &str = "sudoku sudokus both main true yes";
/// Words that leave a name such as `has_cages` or `cage_sums` the name of its rules.
const FILLERS: &str =
    "is has use sudoku constraint constraints rule sum sums cells lines map layout positive negative";
const PROSE_COLUMNS: &str = "system prompt instruction instructions description";

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word && !word.is_empty())
}

/// The rules that a word stands for. A doubtful one counts only `in_context`.
fn rules_of(word: &str, in_context: bool) -> Option<&'static str> {
    static WORDS: LazyLock<HashMap<&str, (&str, bool)>> = LazyLock::new(|| {
        let lists = RULES
            .iter()
            .flat_map(|&(rules, sure, doubtful)| [(sure, (rules, true)), (doubtful, (rules, false))]);
        lists.flat_map(|(list, meaning)| list.split_whitespace().map(move |word| (word, meaning))).collect()
    });
    WORDS.get(word).filter(|(_, is_sure)| *is_sure || in_context).map(|(rules, _)| *rules)
}

/// The first rules that a text speaks of and the caller does not apply. `is_label` gives every word context.
fn mentioned(text: &[u8], is_label: bool, hints: &Hints) -> Option<&'static str> {
    let text = decode(&text[..text.len().min(8192)]);
    let is_telling = |word: &str| word.len() > 3 && (word == "anti" || rules_of(word, true).is_some());
    if text.len() > 120
        && !text.to_ascii_lowercase().split(|c: char| !c.is_ascii_alphabetic()).any(is_telling)
    {
        return None;
    }
    let mut words = words(&text);
    words.retain(|word| word.len() < 20);
    let is_symmetry = words.iter().any(|word| word.contains("symmetr"));
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    (0..words.len()).find_map(|at| {
        let (before, this, after) = (word(at.wrapping_sub(1)), word(at), word(at + 1));
        // An x is more often a blank, a times sign, or the start of a technique's name.
        let is_other_x = |next: &str| {
            words.len() > 12
                || has("x wing wings cycle cycles chain chains", next)
                || next.parse::<u64>().is_ok()
        };
        if (this == "x" && is_other_x(after)) || (after == "x" && is_other_x(word(at + 2))) {
            return rules_of(this, is_label).filter(|rules| *rules != "x" && !hints.applies(rules));
        }
        let in_context =
            is_label || [before, after].iter().any(|near| has(LABELS, near) || has(CONTEXT, near));
        let rules = rules_of(&[this, after].concat(), false).or_else(|| rules_of(this, in_context))?;
        let is_denied =
            has("no not without", before) || has("false none 0", after) || (rules == "x" && is_symmetry);
        (!is_denied && !hints.applies(rules)).then_some(rules)
    })
}

/// The other rules that a title, a comment or a prompt declares.
pub(super) fn in_prose(text: &[u8], hints: &Hints) -> Option<&'static str> {
    mentioned(text, false, hints)
}

/// Stops at a title or a comment that declares other rules, since the puzzles under it follow them.
pub(super) fn refuse_in(line: &[u8], hints: &Hints) -> Result<(), Stop> {
    in_prose(line, hints).map_or(Ok(()), |rules| Err(Stop::OtherRules(rules)))
}

/// How a column may declare other rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Declarer {
    /// By any value but a false or empty one: `cages`, `is_diagonal`.
    Flag(&'static str),
    /// By a label for each cell.
    Regions,
    /// By their name: `variant`, `puzzle_type`.
    Label,
    Prose,
}

impl Declarer {
    pub(super) fn of(name: &str) -> Option<Self> {
        let of_key = |key: &str| {
            let words = words(key);
            let core: String = words.iter().filter(|word| !has(FILLERS, word)).map(String::as_str).collect();
            match rules_of(&core, core != "x" || words.len() > 1) {
                _ if has("region regions regionids jigsawregions", &core) => Some(Self::Regions),
                Some(rules) => Some(Self::Flag(rules)),
                None if words.last().is_some_and(|word| has(LABELS, word)) => Some(Self::Label),
                None => has(PROSE_COLUMNS, &core).then_some(Self::Prose),
            }
        };
        name.rsplit('.').find_map(of_key).filter(|_| !name.to_lowercase().contains("symmetr"))
    }

    /// The other rules that a value of the column declares.
    pub(super) fn declared(self, value: &[u8], hints: &Hints) -> Option<&'static str> {
        let is_unset = || {
            let words = words(&decode(&value[..value.len().min(256)]));
            words.iter().all(|word| has("false no n f none null nan na 0", word))
        };
        let is_jigsaw = |geometry: Geometry| {
            Geometry::new(geometry.size()).ok().is_none_or(|plain| plain.regions() != geometry.regions())
        };
        let rules = match self {
            Self::Label | Self::Prose => return mentioned(value, self == Self::Label, hints),
            Self::Flag(rules) => (!is_unset()).then_some(rules),
            Self::Regions => {
                let is_list = value.len() >= 81 || trim(value).starts_with(b"[[");
                Geometry::jigsaw(&decode(value)).map_or(is_list, is_jigsaw).then_some("jigsaw")
            }
        };
        rules.filter(|rules| !hints.applies(rules))
    }
}
