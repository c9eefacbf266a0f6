//! Paths for a report that is published, and so should not show the user's folders.

use std::collections::{HashMap, HashSet};
use std::env;
use std::path::is_separator;

/// For each path its file's name, with as few folders as tell it from the others. A file with no namesake keeps a
/// folder called `train` or `test`, since that says what it is.
pub fn short_paths<'a>(paths: impl Iterator<Item = &'a str>) -> HashMap<&'a str, &'a str> {
    let mut by_name = HashMap::<_, HashSet<_>>::new();
    for path in paths {
        by_name.entry(tail(path, 0)).or_default().insert(path);
    }
    let mut short = HashMap::new();
    for (name, namesakes) in by_name {
        match Vec::from_iter(namesakes)[..] {
            [path] => _ = short.insert(path, if is_of_a_side(tail(path, 1)) { tail(path, 1) } else { name }),
            ref paths => tell_apart(paths, &mut short),
        }
    }
    short
}

/// The file's name, after up to so many of its folders.
fn tail(path: &str, folders: usize) -> &str {
    path.rmatch_indices(is_separator).nth(folders).map_or(path, |(at, _)| &path[at + 1..])
}

fn is_of_a_side(tail: &str) -> bool {
    let folder = tail.split_once(is_separator).map_or("", |(folder, _)| folder);
    ["train", "test"].iter().any(|side| folder.eq_ignore_ascii_case(side))
}

/// For different paths of files with one name. The folders that all start with are never shown.
fn tell_apart<'a>(paths: &[&'a str], short: &mut HashMap<&'a str, &'a str>) {
    let starts = paths[0].match_indices(is_separator).map(|(at, _)| &paths[0][..=at]);
    let shared = starts.take_while(|start| paths.iter().all(|path| path.starts_with(start))).last();
    let start = shared.map_or(0, str::len);
    let (mut left, mut folders) = (paths.to_vec(), 0);
    while !left.is_empty() {
        let own = |path: &'a str| tail(&path[start..], folders);
        let mut uses = HashMap::<_, usize>::new();
        for path in paths {
            *uses.entry(own(path)).or_default() += 1;
        }
        short.extend(left.extract_if(.., |path| uses[own(path)] == 1).map(|path| (path, own(path))));
        folders += 1;
    }
}

/// A shell command or its message, with `.` for the working folder and `~` for the home folder.
pub fn without_own_folders(text: &str) -> String {
    let mut text = text.to_owned();
    for (folder, sign) in [(env::current_dir().ok(), "."), (env::home_dir(), "~")] {
        if let Some(folder) = folder.filter(|folder| folder.parent().is_some()) {
            text = replace_folder(&text, &folder.to_string_lossy(), sign);
        }
    }
    text
}

/// `/home/al` is not the start of `/home/alice`, nor the end of `/old/home/al`.
fn replace_folder(text: &str, folder: &str, sign: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || "-_.+~".contains(c);
    let mut replaced = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices(folder) {
        let end = start + folder.len();
        let word = text[..start].rsplit(|c| !is_in_name(c) && !is_separator(c)).next().unwrap_or_default();
        let follows_flag = word.starts_with('-') && !word.contains(is_separator);
        let starts_path = follows_flag || word.chars().all(is_separator);
        if starts_path && !text[end..].trim_start_matches('.').starts_with(is_in_name) {
            replaced += &text[copied..start];
            replaced += sign;
            copied = end;
        }
    }
    replaced + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_shortens<const N: usize>(paths: [&str; N], expected: [&str; N]) {
        let short = short_paths(paths.into_iter());
        assert_eq!(paths.map(|path| short[path]), expected);
    }

    #[test]
    fn a_path_keeps_only_the_folders_that_tell_it_apart() {
        assert_shortens(["/u/me/x/a", "/u/me/y/a", "a", "/u/me/b", "/u/me/b"], ["x/a", "y/a", "a", "b", "b"]);
        assert_shortens(["/v/x/c", "/u/x/c"], ["v/x/c", "u/x/c"]);
        assert_shortens(["/u/me/a", "/u/me/v2/a", "/d/b"], ["a", "v2/a", "b"]);
        assert_shortens(["/u/me/train/a", "test/b", "/u/test"], ["train/a", "test/b", "test"]);
    }

    #[test]
    fn a_command_loses_the_folder_and_nothing_else() {
        let command = "cd /home/al && cc -I/home/al/src /home/alice/s.c | sed '/home/d' 2>/dev/null";
        let expected = "cd ~ && cc -I~/src /home/alice/s.c | sed '/home/d' 2>/dev/null";
        assert_eq!(replace_folder(command, "/home/al", "~"), expected);
        let message = "@/home/al/args file:///home/al/s is not in /home/al.";
        assert_eq!(replace_folder(message, "/home/al", "~"), "@~/args file://~/s is not in ~.");
        let others = "./tmp/s /var/tmp/s --in=/var/tmp /tmp+2/s /tmp.old";
        assert_eq!(replace_folder(others, "/tmp", "."), others);
        assert_eq!(replace_folder("/tmp/s --in=/tmp/tmp '/tmp'", "/tmp", "."), "./s --in=./tmp '.'");
    }
}
