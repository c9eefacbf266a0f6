//! The help, and the examples in the README, under `docs/` and in `tests/fixtures/explanations.md`.
//!
//! A `console` block holds `$ command` lines, each followed by its exact stdout, in which a line `...`
//! stands for any lines. A command goes on past a line that ends in `\` or `|`. All the commands of a
//! page run in order, in one scratch folder that has a copy of `data/`.

use std::fs;
use std::path::{Path, PathBuf};

use ninefold::logic::Technique;

use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

struct Example<'a> {
    line: usize,
    command: String,
    stdout: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let (mut examples, mut in_block) = (Vec::<Example>::new(), false);
    for (line, text) in (1..).zip(page.lines()) {
        match (text.strip_prefix("$ "), examples.last_mut()) {
            _ if text.starts_with("```") => in_block = text == "```console",
            _ if !in_block => {}
            (Some(command), _) => {
                examples.push(Example { line, command: command.into(), stdout: Vec::new() })
            }
            (None, Some(last)) if last.command.ends_with(['\\', '|']) => last.command += &format!("\n{text}"),
            (None, last) => last.expect("a console block starts with a command").stdout.push(text),
        }
    }
    examples
}

fn matches(pattern: &[&str], lines: &[&str]) -> bool {
    match pattern {
        [] => lines.is_empty(),
        ["...", rest @ ..] => (0..=lines.len()).any(|skipped| matches(rest, &lines[skipped..])),
        [first, rest @ ..] => lines.first() == Some(first) && matches(rest, &lines[1..]),
    }
}

fn pages(folder: &str) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "md"))
}

#[test]
fn dots_stand_for_any_lines() {
    assert!(matches(&["a", "...", "d", "..."], &["a", "b", "c", "d"]));
    assert!(!matches(&["...", "c"], &["a", "c", "d"]));
    assert!(!matches(&["a"], &["a", "b"]));
}

#[test]
#[cfg(unix)]
fn console_examples_print_what_the_pages_show() {
    let (mut ran, mut failures) = (0, String::new());
    for path in pages("").chain(pages("docs")).chain(pages("tests/fixtures")) {
        let (page, scratch) = (fs::read_to_string(&path).unwrap(), Scratch::new());
        scratch.shell(&format!("cp -R '{ROOT}/data' .")).exits(0);
        for Example { line, command, stdout } in examples(&page) {
            let run = scratch.shell(&command);
            ran += 1;
            if run.code != Some(0) || !matches(&stdout, &run.stdout.lines().collect::<Vec<_>>()) {
                let Run { code, stdout, stderr } = run;
                failures +=
                    &format!("\n{}:{line}: $ {command}\n{stdout:.8000}{stderr}{code:?}\n", path.display());
            }
        }
    }
    assert!(ran > 0 && failures.is_empty(), "{failures}");
}

/// The name by which a link reaches a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    let mut broken = Vec::new();
    for path in pages("").chain(pages("docs")) {
        let page = fs::read_to_string(&path).unwrap();
        let links = page.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let text = fs::read_to_string(&target).unwrap_or_default();
            let has_heading = text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
            if !target.exists() || !(wanted.is_empty() || has_heading) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_manual_lists_the_techniques_in_order_with_their_ratings() {
    let page = include_str!("../../docs/techniques.md");
    let entries: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("- **")).collect();
    assert_eq!(entries.len(), Technique::ALL.len());
    for (entry, technique) in entries.iter().zip(Technique::ALL) {
        let entry = entry.replace(" †", "").replace("(from ", "(");
        assert!(entry.starts_with(&format!("{technique}** ({}", technique.rating())), "{entry}");
    }
}

#[test]
fn every_command_has_help_with_examples() {
    let help = ninefold(&["--help"]).exits(0).stdout;
    let listed = help.lines().take_while(|&line| line != "Options:").filter(|line| line.starts_with("  "));
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"solve"));
    for command in commands {
        let help = ninefold(&[command, "--help"]).exits(0).stdout;
        assert!(
            help.split_once("Examples:").unwrap().1.contains(&format!("ninefold {command}")),
            "{command}"
        );
    }
    ninefold(&[]).exits(2).says("Usage:");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(ninefold(&["completions", shell]).exits(0).stdout.contains("keep-columns"), "{shell}");
    }
}
