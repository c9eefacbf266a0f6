//! Breaking text into lines.

const WIDTH: usize = 80;

/// Breaks a text at its spaces. The first line starts with `lead`, and the others with as many spaces.
pub(super) fn hanging(lead: &str, text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() < WIDTH => line.extend([" ", word]),
            Some(_) => lines.push(" ".repeat(lead.len()) + word),
            None => lines.push(format!("{lead}{word}")),
        }
    }
    lines.join("\n") + "\n"
}
