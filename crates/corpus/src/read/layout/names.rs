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
    assistant gpt generation generations generated reply guess model llm output outputs resps resp preds";
/// Words that may stand for it too, or for a count or a flag.
const LIKELY_MODEL_NAMES: &str = "attempt attempts rollout submission hypothesis decoded gen chatgpt claude \
    gemini llama qwen deepseek mistral";
/// Words that leave `generated_text` or `raw_output` the name of a model's text.
const TEXT_NAMES: &str = "text texts content message raw final filtered";
/// Words for what a model thought on the way to its answer.
const REASONING_NAMES: &str =
    "reasoning thinking think thought thoughts analysis scratchpad rationale cot trace";
/// Words for the truth, for what a model was asked, and for facts about it.
const NOT_MODEL_NAMES: &str =
    "expected gold reference ref truth true gt correct target ideal prompt user system name id version";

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

fn is_among(names: &str, word: &str) -> bool {
    names.split(' ').any(|name| name == word)
}

/// The words that say whose text a column has, or `None` if it cannot be a model's final answer.
fn author_words(name: &str) -> Option<Vec<String>> {
    // In `model_output.text`, it is the outer name that says whose text it is.
    let telling = |part| words(part).into_iter().filter(|word| !is_among(TEXT_NAMES, word)).collect();
    let words: Vec<String> =
        name.rsplit('.').map(telling).find(|it: &Vec<_>| !it.is_empty()).unwrap_or_default();
    let is_reasoning = words.last().is_some_and(|word| is_among(REASONING_NAMES, word));
    (!is_reasoning && rank(NOT_MODEL_NAMES, &words).is_none()).then_some(words)
}

/// Whether nothing in a column's name speaks against its being a model's final answer.
pub(super) fn may_be_models(name: &str) -> bool {
    author_words(name).is_some()
}

/// How surely a column holds a model's answers, the surest first, and whether its name leaves no doubt.
pub(super) fn model_rank(name: &str) -> Option<(usize, bool)> {
    let words = author_words(name)?;
    let is_sure = words.iter().all(|word| is_among(SOLUTION_NAMES, word) || is_among(MODEL_NAMES, word));
    let is_model = ["model", "llm"].iter().any(|word| name.trim().eq_ignore_ascii_case(word));
    // `gpt4o` is `gpt`.
    let stems: Vec<String> =
        words.iter().map(|word| word.chars().take_while(|c| !c.is_numeric()).collect()).collect();
    let rank = rank(MODEL_NAMES, &stems).or(rank(LIKELY_MODEL_NAMES, &stems).map(|rank| rank + 100));
    Some((rank.filter(|_| !is_model)?, is_sure))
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
