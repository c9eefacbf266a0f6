//! Doubts about the column that the answers are taken from.

use crate::read::Part;

/// Words for the stated truth, and words that make a name such as `model_solution` a model's in spite of them.
const TRUTH_WORDS: &str = "solution solutions sol solved completed target targets label labels truth gt ideal expected gold reference correct";
const MODEL_WORDS: &str = "model llm gpt assistant pred predicted generated";

/// The most columns that a warning names.
const COLUMNS_NAMED: usize = 12;

/// Whether the last part of a name such as `meta.groundTruth` has one of the words.
fn has_word(name: &str, words: &str) -> bool {
    let mut spaced = String::new();
    for character in name.rsplit('.').next().unwrap_or(name).chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphabetic() { character } else { ' ' });
    }
    spaced.split(' ').any(|word| words.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

fn names_truth(name: &str) -> bool {
    has_word(name, TRUTH_WORDS) && !has_word(name, MODEL_WORDS)
}

/// A warning, if the column that was chosen may hold the truth. It lacks the way to choose another.
pub(super) fn doubt_about(part: &Part) -> Option<String> {
    let (chosen, fields, with_grids) =
        (part.solution_column()?, part.solution_fields(), part.unjudged_columns());
    let mut others = part.field_names();
    others.drain(fields);
    let has_truth_elsewhere = others.iter().any(|name| names_truth(name));
    let has_rival = with_grids.iter().any(|name| !names_truth(name));
    let is_doubtful = match chosen.to_lowercase().as_str() {
        // Data sets call the truth so, and logs a model's text.
        "answer" | "answers" => has_rival || !others.is_empty() && !has_truth_elsewhere,
        name => names_truth(&chosen) || name.starts_with("column_") && has_rival,
    };
    let (mut others, rest): (Vec<_>, Vec<_>) = others.into_iter().partition(|name| with_grids.contains(name));
    others.extend(rest);
    let named: Vec<String> = others.iter().take(COLUMNS_NAMED).map(|name| format!("{name:?}")).collect();
    let candidates = match others.len() {
        0 => "there is no other column".into(),
        1..=COLUMNS_NAMED => format!("other candidates: {}", named.join(", ")),
        _ => format!("other candidates: {}, …", named.join(", ")),
    };
    is_doubtful.then(|| {
        format!(
            "{}: scored {chosen:?}, which may be the stated truth and not a model's answers; {candidates}",
            part.name()
        )
    })
}
