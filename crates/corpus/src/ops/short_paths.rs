//! Paths for a report that is published, and so should not show the user's folders.

use std::collections::{HashMap, HashSet};
use std::path::{Path, is_separator};

/// For each path its file's name, with as few folders as tell it from the others.
pub fn short_paths<'a>(paths: impl Iterator<Item = &'a str>) -> HashMap<&'a str, &'a str> {
    let (paths, mut short) = (HashSet::<_>::from_iter(paths), HashMap::new());
    let mut folders = 0;
    while short.len() < paths.len() {
        let tail = |path: &'a str| {
            path.rmatch_indices(is_separator).nth(folders).map_or(path, |(at, _)| &path[at + 1..])
        };
        let mut uses = HashMap::<_, usize>::new();
        for path in &paths {
            *uses.entry(tail(path)).or_default() += 1;
        }
        for &path in paths.iter().filter(|path| uses[tail(path)] == 1) {
            short.entry(path).or_insert(tail(path));
        }
        folders += 1;
    }
    short
}

/// A shell command or its message, with `…` for the folders of each absolute path. Only folders that exist count,
/// which spares a pattern such as sed's `/^#/d`.
pub fn without_folders(text: &str) -> String {
    let is_private = |folder: &&Path| {
        folder.has_root() && folder.parent().is_some() && !folder.starts_with("/dev") && folder.is_dir()
    };
    let shorten = |word: &str| match Path::new(word).ancestors().skip(1).find(is_private) {
        Some(folder) => format!("…{}", &word[folder.as_os_str().len()..]),
        None => word.to_owned(),
    };
    text.split_inclusive(|c: char| c.is_whitespace() || "'\"`=<>():;,|&".contains(c)).map(shorten).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_only_the_folders_that_tell_it_apart() {
        let paths = ["/u/me/train/a", "/u/me/test/a", "/u/me/b", "/u/me/b", "a", "/v/x/c", "/u/x/c"];
        let short = short_paths(paths.into_iter());
        assert_eq!(paths.map(|path| short[path]), ["train/a", "test/a", "b", "b", "a", "v/x/c", "u/x/c"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_command_loses_its_folders_and_nothing_else() {
        let rest = "| sed '/^#/d;s/a/b/' ./src/x 2>/dev/null";
        let command = format!("'{0}/solve' --table={0}/src/t.bin {rest}", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(without_folders(&command), format!("'…/solve' --table=…/t.bin {rest}"));
    }
}
