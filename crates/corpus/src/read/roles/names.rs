//! What a field's name says of it.

/// Words that can only mean the puzzle, and words that often do.
const PUZZLE: &str = "puzzle puzzles quiz quizzes question questions";
const LIKELY_PUZZLE: &str = "sudoku sudokus problem problems given givens clues unsolved initial start mission task board boards grid grids";
/// Words for what a model is given.
const PROMPT: &str = "prompt prompts input inputs user human question instruction";
const SOLUTION: &str = "solution solutions answer answers solved sol completed label labels y";
/// Words that make any name that of the truth, as in `expected_output`.
const TRUTH: &str = "truth truths true gt gts expected gold reference references ref correct target targets ideal \
    oracle solver";
const MODEL: &str = "response responses resp resps completion completions prediction predictions predicted predict pred \
    preds generation generations generated gen output outputs reply guess choices assistant attempt attempts \
    rollout rollouts submission my our ours model llm gpt chatgpt claude gemini llama qwen deepseek mistral";
/// Names that mean the solution or the answer even where no grid is seen.
const SURE: &str = "solution solutions sol solved answer answers y response responses completion completions \
    prediction predictions generation generations assistant choices resps";
/// Words that some files use for a model's answer, and others for the truth.
const SHARED: &str = "answer answers output outputs completion completions assistant";
/// A model's reasoning, and its instructions.
const REASONING: &str = "reasoning thinking think thought thoughts";
const ASIDE: &str = "analysis scratchpad rationale cot trace system";
/// Other forms of a puzzle that Ninefold writes beside it.
const OWN: &str = "canonical minimal original source candidates";
/// Words that say nothing, as in `response.message.content`.
const NEUTRAL: &str =
    "text texts content message value raw final filtered string str parts candidates row cell";
/// Last words of facts about a field, as in `model_name`.
const FACT: &str = "id name version role type";

/// Columns that give the rules, in the order in which they are applied.
const RULES: [(&str, &str); 6] = [
    ("regions", "regions"),
    ("size", "size"),
    ("box", "box"),
    ("box_height", "boxheight boxrows"),
    ("box_width", "boxwidth boxcols boxcolumns"),
    ("variant", "variant"),
];
/// Columns of rules that Ninefold does not read.
const OTHER_RULES: &str = "cages killer killercages thermos thermometers arrows inequalities kropki sandwich \
    diagonal diagonals antiknight antiking windoku jigsaw";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FieldKind {
    Puzzle,
    LikelyPuzzle,
    Unknown,
    /// The stated truth.
    Solution,
    /// What a model wrote.
    Answer,
    /// A model's reasoning or instructions, which hold neither the puzzle nor the answer.
    Aside,
}

fn is_among(names: &str, word: &str) -> bool {
    names.split(' ').any(|name| name == word)
}

/// The lower-case words of `puzzle_id`, `Puzzle ID` or `puzzleId2`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphabetic() { character } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The words of the innermost part of `outer.inner` that says anything. A letter alone says little.
fn telling_words(name: &str) -> Vec<String> {
    let telling = |part| words(part).into_iter().filter(|word| !is_among(NEUTRAL, word)).collect::<Vec<_>>();
    let mut parts = name.rsplit('.').map(telling);
    parts.find(|words| words.iter().any(|word| word.len() > 1)).unwrap_or_else(|| telling(name))
}

/// Whether one part of a name is that of a model's reasoning or instructions.
fn is_aside(part: &str) -> bool {
    let words = telling_words(part);
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return false };
    is_among(REASONING, last)
        || is_among(ASIDE, last)
        || (is_among(REASONING, first) && !is_among(SURE, last))
}

impl FieldKind {
    pub(crate) fn of(name: &str) -> Self {
        let words = telling_words(name);
        let has = |names| words.iter().any(|word| is_among(names, word));
        let last = words.last().map_or("", String::as_str);
        if name.split('.').any(is_aside) {
            Self::Aside
        } else if is_own(name) {
            Self::LikelyPuzzle
        } else if is_fact(name) {
            Self::Unknown
        } else if words.len() == 1 && has(PUZZLE) {
            Self::Puzzle
        } else if is_among(PROMPT, last) {
            Self::LikelyPuzzle
        } else if has(TRUTH) || (has(SOLUTION) && !has(MODEL)) {
            Self::Solution
        } else if has(MODEL) {
            Self::Answer
        } else if has(PUZZLE) || has(LIKELY_PUZZLE) {
            Self::LikelyPuzzle
        } else {
            Self::Unknown
        }
    }
}

/// Whether a name alone makes a field the solution or the answer.
pub(super) fn is_sure(name: &str) -> bool {
    matches!(&telling_words(name)[..], [only] if is_among(SURE, only))
}

/// Whether a name may be a model's or the truth's.
pub(super) fn is_shared(name: &str) -> bool {
    let words = telling_words(name);
    let is_sided = |word: &String| is_among(MODEL, word) || is_among(TRUTH, word);
    words.iter().any(|word| is_among(SHARED, word))
        && words.iter().all(|word| is_among(SHARED, word) || !is_sided(word))
}

/// Whether Ninefold writes another form of the puzzle under this name.
pub(super) fn is_own(name: &str) -> bool {
    is_among(OWN, name)
}

/// Whether a field is a fact about its record, such as the name of the model, and so is no model's text.
pub(super) fn is_fact(name: &str) -> bool {
    let words = telling_words(name);
    matches!(&words[..], [only] if only == "model" || only == "llm")
        || words.last().is_some_and(|last| is_among(FACT, last))
}

/// What the names of one series share: `cell_0` and `cell_1`, or `A1` and `B2`.
pub(crate) fn stem(name: &str) -> String {
    telling_words(name).into_iter().filter(|word| word.len() > 1).collect()
}

/// The rule that a column gives, and its rank. One that is not read has the rule `other`.
pub(crate) fn rule_of(name: &str) -> Option<(usize, &'static str)> {
    let letters = words(name.rsplit('.').next()?).concat();
    if is_among(OTHER_RULES, letters.strip_prefix("is").unwrap_or(&letters)) {
        return Some((RULES.len(), "other"));
    }
    // `image.size` is not the puzzle's.
    let is_outer = !name.contains('.') || letters != "size";
    let rank = RULES.iter().position(|(_, names)| is_outer && is_among(names, &letters))?;
    Some((rank, RULES[rank].0))
}

/// The name of a column that has none.
pub(crate) fn numbered(position: usize) -> String {
    format!("column_{}", position + 1)
}
