//! What a column's name says of it.

/// Names that can only mean the puzzle, best first.
const PUZZLE_NAMES: &str = "puzzle puzzles quizzes quiz question questions";
/// Names that often do.
const LIKELY_NAMES: &str =
    "sudoku sudokus problem givens clues unsolved initial start mission input inputs task board grid";
const SOLUTION_NAMES: &str = "solution solutions answer answers solved sol completed target targets label labels \
    output completion response assistant truth ideal prediction predictions predicted pred guess gpt";
/// Names that can only mean the solution. The others may hold a count, a level or a flag.
const SURE_NAMES: &str = "solution answer answers completion response assistant prediction";
/// Words for what a model wrote, best first.
const MODEL_NAMES: &str = "response responses completion completions prediction predictions predicted pred \
    assistant gpt generation generations generated reply guess model llm output outputs";

fn rank(names: &str, words: &[String]) -> Option<usize> {
    names.split(' ').position(|name| words.iter().any(|word| word == name))
}

/// What a column's name says of it. A lower rank is a surer sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Puzzle(usize),
    LikelyPuzzle(usize),
    Unknown,
    Solution(usize),
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let words = words(name);
        let is_phrase = usize::from(words.len() > 1);
        match [SOLUTION_NAMES, PUZZLE_NAMES, LIKELY_NAMES].map(|names| rank(names, &words)) {
            [Some(rank), ..] => Self::Solution(rank + 100 * is_phrase),
            [_, Some(rank), _] if words.len() == 1 => Self::Puzzle(rank),
            [_, Some(_), _] => Self::LikelyPuzzle(0),
            [.., Some(_)] => Self::LikelyPuzzle(1 + is_phrase),
            _ => Self::Unknown,
        }
    }

    pub(super) fn is_solution(self) -> bool {
        matches!(self, Self::Solution(_))
    }
}

/// Whether a column is the solution by its name alone, whatever its values are.
pub(super) fn is_sure_solution(name: &str) -> bool {
    name.ends_with(".assistant") || rank(SURE_NAMES, &[name.trim().to_lowercase()]).is_some()
}

/// How surely a column holds a model's answers, the surest first, and whether its name leaves no doubt.
pub(super) fn model_rank(name: &str) -> Option<(usize, bool)> {
    // In `model_output.text`, it is the outer name that says whose text it is.
    let words = words(name.rsplit('.').find(|part| !matches!(*part, "text" | "content" | "message"))?);
    let is_answer =
        |word: &String| [SOLUTION_NAMES, MODEL_NAMES].iter().any(|names| names.split(' ').any(|n| n == word));
    let is_model = matches!(&words[..], [only] if only == "model" || only == "llm") && !name.contains('.');
    Some((rank(MODEL_NAMES, &words).filter(|_| !is_model)?, words.iter().all(is_answer)))
}

/// The lower-case words of `puzzle_id`, `Puzzle ID` or `puzzleId`.
pub(super) fn words(name: &str) -> Vec<String> {
    let whole = [name.trim().to_lowercase()];
    if [PUZZLE_NAMES, LIKELY_NAMES, SOLUTION_NAMES].iter().any(|names| rank(names, &whole).is_some()) {
        return whole.into();
    }
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The name of a column that has none.
pub(super) fn numbered(position: usize) -> String {
    format!("column_{}", position + 1)
}

pub(crate) fn names_solutions(name: &str) -> bool {
    Role::of(name).is_solution()
}
