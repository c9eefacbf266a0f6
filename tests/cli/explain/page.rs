//! The HTML page, driven in a real browser.

use std::path::PathBuf;
use std::{env, fs};

use crate::rate::X_WING;
use crate::support::*;

const BROWSER_FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--dump-dom",
];

/// Appended to the page: it works the controls, and notes what is on show after each move.
const DRIVER: &str = r##"<script>
const seen = [];
const one = (selector) => document.querySelector(selector);
const count = (selector) => document.querySelectorAll(selector).length;
const note = () => seen.push([
  one("#title").textContent,
  one("#position").textContent.split(" ")[0],
  ...[".cell.filled", ".candidate.pattern", ".candidate.eliminated", ".cell.base", ".cell.pattern"].map(count),
].join());
const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const choose = (index) => {
  one("#puzzles").selectedIndex = index;
  one("#puzzles").dispatchEvent(new Event("change"));
};
note();
one("#back").click(); note();
one("#next").click(); note();
const colour = (selector, property) => getComputedStyle(one(selector))[property];
const colours = [
  colour(".candidate.pattern", "backgroundColor"),
  colour(".candidate.eliminated", "color"),
  colour(".cell.base", "backgroundColor"),
  colour(".cell.cover", "backgroundColor"),
];
seen.push(`${new Set(colours).size} colours`);
press("End"); note();
press("Home"); press("ArrowRight"); press("ArrowRight"); press("ArrowLeft"); note();
one("#steps li:last-child button").click(); note();
choose(1); note();
choose(3); press("ArrowRight");
const arrows = () => seen.push([".arrow.strong", ".arrow.weak", ".link", "details"].map(count).join());
arrows();
document.querySelectorAll(".link")[2].click(); arrows();
choose(4); press("ArrowRight");
seen.push(count(".link"));
one("summary").click(); seen.push(count(".link"));
choose(2); note();
seen.push(`${performance.getEntriesByType("resource").length} requests`, location.hash);
document.body.textContent = `SEEN ${seen.join("|")} END`;
</script>"##;

/// `NINEFOLD_BROWSER`, or Chromium or Chrome on the `PATH`.
fn browser() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let mut on_path = env::split_paths(&path).flat_map(|folder| names.map(|name| folder.join(name)));
    env::var_os("NINEFOLD_BROWSER").map(PathBuf::from).or_else(|| on_path.find(|program| program.is_file()))
}

#[test]
fn the_page_steps_forward_and_back_in_a_browser() {
    let Some(browser) = browser() else {
        return skip("install Chromium, or name a browser in NINEFOLD_BROWSER");
    };
    let scratch = Scratch::new();
    scratch.write("in.txt", [X_WING, MULTIPLE, &UNIQUE[..80], super::CHAIN, UNIQUE].join("\n"));
    scratch.run(&["explain", "in.txt", "--up-to=9.7", "-o", "page.html"]).exits(1);
    scratch.write("page.html", scratch.read("page.html").replace("</body>", DRIVER));

    let mut command = scratch.command(browser);
    command.args(BROWSER_FLAGS).arg(format!("--user-data-dir={}", scratch.path("profile").display()));
    // Chromium refuses to start its sandbox as root.
    if scratch.shell("id -u").stdout.trim() == "0" {
        command.arg("--no-sandbox");
    }
    let output = command.arg(scratch.path("page.html")).output().unwrap();
    let dom = String::from_utf8_lossy(&output.stdout);
    let seen = dom.split_once("<body>SEEN ").and_then(|(_, rest)| rest.split_once(" END"));
    let (seen, _) = seen.unwrap_or_else(|| panic!("no result: {}", String::from_utf8_lossy(&output.stderr)));

    let givens = 81 - X_WING.matches('.').count();
    let (start, x_wing) = (format!("The puzzle,,{givens},0,0,0,0"), format!("X-Wing,1,{givens},4,2,18,4"));
    let solved = "The solution,,81,0,0,0,0";
    let expected = [
        &start,
        &start,
        &x_wing,
        "4 colours",
        solved,
        &x_wing,
        solved,
        "Several solutions,,162,0,0,0,8",
        "3,4,8,0",
        "1,1,8,0",
        "0",
        "27",
        "Not a puzzle,,0,0,0,0,0",
        "0 requests",
        "#3-0",
    ];
    assert_eq!(seen.split('|').collect::<Vec<_>>(), expected);
}

#[test]
#[cfg(unix)]
fn a_file_name_cannot_add_markup() {
    let scratch = Scratch::new();
    let page = scratch
        .write("<img src=x>", X_WING)
        .run(&["explain", "<img src=x>", "--format", "html"])
        .exits(0)
        .stdout;
    assert!(page.contains("\\u003cimg src=x>") && !page.contains("<img"));
}

#[test]
fn a_page_of_too_many_puzzles_is_refused_whole() {
    let scratch = Scratch::new();
    scratch.write("in.txt", format!("{SOLUTION}\n").repeat(201));
    scratch.run(&["explain", "in.txt", "-o", "page.html"]).exits(2).says("at most 200 puzzles");
    assert!(fs::metadata(scratch.path("page.html")).is_err());
}
