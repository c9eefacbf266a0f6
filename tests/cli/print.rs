//! `ninefold print`. The tests read grids back from where the digits stand among the lines.

use std::io::Read;

use ninefold::generate::{Generated, Generator};
use ninefold::logic;

use crate::support::{INVALID, MULTIPLE, Run, SOLUTION, Scratch, UNIQUE, UNSOLVABLE, pipe};

#[derive(Debug)]
struct Text {
    string: String,
    left: f32,
    baseline: f32,
    size: f32,
    bold: bool,
}

/// The square that a grid's lines span. PDF measures upwards.
struct Square {
    left: f32,
    top: f32,
    size: f32,
    line_width: f32,
}

#[derive(Default)]
struct Page {
    texts: Vec<Text>,
    /// For each grid, one of thin lines and then one of heavy lines.
    squares: Vec<Square>,
    /// The two ends of each line.
    segments: Vec<[[f32; 2]; 2]>,
}

impl Page {
    /// `fonts` has the characters of the regular, the bold and the title's font, by their codes.
    fn parse(content: &str, fonts: &[Vec<char>]) -> Self {
        let mut page = Self::default();
        let (mut points, mut line_width, mut font, mut pen) = (Vec::new(), 0.0, (0, 0.0), [0.0; 2]);
        for line in content.lines() {
            let (operands, operator) = line.rsplit_once(' ').unwrap_or(("", line));
            let numbers: Vec<f32> = operands.split(' ').filter_map(|word| word.parse().ok()).collect();
            match operator {
                "w" => line_width = numbers[0],
                "m" | "l" => points.push([numbers[0], numbers[1]]),
                "S" => {
                    let points = std::mem::take(&mut points);
                    page.segments.extend(points.as_chunks::<2>().0);
                    let edge =
                        |axis: usize, pick| points.iter().map(|point| point[axis]).reduce(pick).unwrap();
                    let (left, top) = (edge(0, f32::min as fn(f32, f32) -> f32), edge(1, f32::max));
                    page.squares.push(Square { left, top, size: edge(0, f32::max) - left, line_width });
                }
                "Tf" => {
                    font = (
                        ["/R", "/B", "/T"].iter().position(|name| operands.starts_with(name)).unwrap(),
                        numbers[0],
                    )
                }
                "Td" => pen = [numbers[0], numbers[1]],
                "Tj" => {
                    let (string, [left, baseline]) =
                        (codes(operands).map(|code| fonts[font.0][code - 1]).collect(), pen);
                    page.texts.push(Text { string, left, baseline, size: font.1, bold: font.0 > 0 });
                }
                _ => {}
            }
        }
        page
    }

    /// Each grid's digits, all of them or only the bold. Every digit must be centred in its cell.
    fn grids(&self, only_bold: bool) -> Vec<String> {
        let read = |pair: &[Square]| {
            let [thin, heavy] = pair else { panic!("a grid has two sets of lines") };
            assert!(heavy.line_width > 3.0 * thin.line_width);
            let mut cells = ['.'; 81];
            for text in self.texts.iter().filter(|text| text.bold || !only_bold) {
                let column = (text.left + text.size * 0.278 - heavy.left) / heavy.size * 9.0;
                let row = (heavy.top - text.baseline - text.size * 0.35) / heavy.size * 9.0;
                if [column, row].iter().all(|place| (0.0..9.0).contains(place)) {
                    assert!([column, row].iter().all(|place| (place.fract() - 0.5).abs() < 0.01), "{text:?}");
                    cells[row as usize * 9 + column as usize] = text.string.parse().unwrap();
                }
            }
            cells.iter().collect()
        };
        self.squares.chunks(2).map(read).collect()
    }

    fn has(&self, string: &str) -> bool {
        self.texts.iter().any(|text| text.string == string)
    }

    fn number(&self) -> &str {
        &self.texts.iter().min_by(|a, b| a.baseline.total_cmp(&b.baseline)).unwrap().string
    }
}

/// The two-byte codes of a PDF string, in hexadecimal or with escapes.
fn codes(string: &str) -> impl Iterator<Item = usize> {
    let (mut rest, mut bytes) = (&string[1..string.len() - 1], Vec::new());
    while !rest.is_empty() {
        let (byte, length) = match rest.as_bytes() {
            _ if string.starts_with('<') => (u8::from_str_radix(&rest[..2], 16).unwrap(), 2),
            [b'\\', b'0'..=b'7', ..] => (u8::from_str_radix(&rest[1..4], 8).unwrap(), 4),
            [b'\\', letter, ..] => {
                (b"btn.fr".iter().position(|own| own == letter).map_or(*letter, |at| at as u8 + 8), 2)
            }
            plain => (plain[0], 1),
        };
        bytes.push(usize::from(byte));
        rest = &rest[length..];
    }
    (0..bytes.len() / 2).map(move |at| bytes[2 * at] * 256 + bytes[2 * at + 1])
}

/// For each font, the characters that a reader would copy, from code 1 on.
fn characters(source: &str) -> Vec<Vec<char>> {
    let character = |line: &str| char::from_u32(u32::from_str_radix(&line[8..12], 16).unwrap()).unwrap();
    let table = |text: &str| text.lines().take_while(|line| line.starts_with('<')).map(character).collect();
    source.split("beginbfchar\n").skip(1).map(table).collect()
}

struct Book {
    run: Run,
    source: String,
    pages: Vec<Page>,
}

fn book(options: &[&str], input: &str) -> Book {
    let scratch = Scratch::new();
    let run = scratch.pipe(&[&["print", "-o", "book.pdf"], options].concat(), input);
    let bytes = std::fs::read(scratch.path("book.pdf")).expect(&run.stderr);
    let source = String::from_utf8_lossy(&bytes).into_owned();
    let starts = (0..bytes.len()).filter(|&at| bytes[..at].ends_with(b"\nstream\n"));
    let pages = starts.take(source.matches("/MediaBox").count()).map(|start| {
        let mut content = String::new();
        flate2::read::ZlibDecoder::new(&bytes[start..]).read_to_string(&mut content).unwrap();
        Page::parse(&content, &characters(&source))
    });
    Book { run, pages: pages.collect(), source }
}

fn seven() -> (Vec<Generated>, Vec<String>) {
    let made: Vec<Generated> = Generator::new(1).puzzles(0..7).unwrap().collect();
    let lines = made.iter().map(|made| made.puzzle().to_string()).collect();
    (made, lines)
}

#[test]
fn every_layout_reads_back_with_its_captions_and_page_numbers() {
    let (made, lines) = seven();
    for (paper, size) in [
        ("a4", "[0 0 595.28 841.89]"),
        ("Letter", "[0 0 612 792]"),
        ("A5", "[0 0 419.53 595.28]"),
        ("6x9", "[0 0 432 648]"),
    ] {
        for per_page in [1, 2, 4, 6] {
            let book = book(&["--paper", paper, "--per-page", &per_page.to_string()], &lines.join("\n"));
            assert_eq!(book.source.matches(size).count(), book.pages.len());
            let grids: Vec<_> = book.pages.iter().map(|page| page.grids(false)).collect();
            assert_eq!(grids, lines.chunks(per_page).collect::<Vec<_>>());
            for (index, made) in made.iter().enumerate() {
                let page = &book.pages[index / per_page];
                assert!(page.has("Sudoku") && page.has(&format!("Puzzle {}", index + 1)));
                assert!(page.has(&logic::rate(made.puzzle()).difficulty().unwrap().to_string()));
                assert_eq!(page.number(), (index / per_page + 1).to_string());
            }
            book.run.exits(0).says(&format!("7 puzzles on {} pages", grids.len()));
        }
    }
}

#[test]
fn answers_follow_the_puzzles_with_the_givens_in_bold() {
    let (made, lines) = seven();
    let pages = book(&["--answers"], &lines.join("\n")).pages;
    let answers = |only_bold| pages[2..].iter().flat_map(|page| page.grids(only_bold)).collect::<Vec<_>>();
    assert_eq!(answers(false), made.iter().map(|made| made.solution().to_string()).collect::<Vec<_>>());
    assert_eq!(answers(true), lines);
    assert!(pages[3].has("Answers") && pages[3].has("Answer 7") && pages[3].number() == "4");
}

fn generated(flags: &[&str]) -> String {
    pipe(&[&["generate", "--seed=1"], flags].concat(), "").exits(0).stdout
}

#[test]
fn a_small_page_holds_fewer_grids() {
    let count = |paper, input: &str| book(&["--paper", paper, "--answers"], input).pages.len();
    let (small, large) = (seven().1.join("\n"), format!("{}\n", ".".repeat(256)).repeat(3));
    assert_eq!([count("a4", &small), count("a5", &small), count("6x9", &small)], [2 + 2, 4 + 2, 4 + 2]);
    assert_eq!([count("a4", &large), count("a5", &large)], [1 + 1, 3 + 2]);
}

#[test]
fn no_diagonal_touches_a_digit() {
    for page in book(&["--answers"], &generated(&["--variant=x"])).pages {
        let slanted: Vec<_> = page.segments.iter().filter(|[a, b]| a[0] != b[0] && a[1] != b[1]).collect();
        assert!(slanted.len() > 18);
        for digit in page.texts.iter().filter(|text| text.string.len() == 1) {
            let across = digit.left..digit.left + 0.56 * digit.size;
            let up = digit.baseline..digit.baseline + 0.7 * digit.size;
            for ([a, b], step) in slanted.iter().flat_map(|ends| (0..=10u8).map(move |step| (ends, step))) {
                let [x, y] = [0, 1].map(|axis| a[axis] + f32::from(step) / 10.0 * (b[axis] - a[axis]));
                assert!(!(across.contains(&x) && up.contains(&y)), "{digit:?}");
            }
        }
    }
}

#[test]
fn each_page_states_the_rules_of_its_puzzles() {
    let says = |page: &Page, words: &str| page.texts.iter().any(|text| text.string.contains(words));
    let variants =
        [("x", "diagonal"), ("windoku", "shaded"), ("anti-knight", "knight’s"), ("anti-king", "corner")];
    for chosen in ["x", "windoku", "anti-knight", "anti-king", "x,windoku,anti-knight,anti-king"] {
        for page in book(&["--answers", "--variant", chosen], UNIQUE).pages {
            assert!(page.has("Each row, column and box holds 1–9 once."));
            for (variant, word) in variants {
                assert_eq!(says(&page, word), chosen.contains(variant), "{chosen}: {word}");
            }
        }
    }
    assert!(!says(&book(&[], UNIQUE).pages[0], "Each row"));
    assert!(says(&book(&["--lang=es"], &".".repeat(256)).pages[0], "caja lleva 1–9 y A–G una vez"));
    let jigsaw = pipe(&["print", "--format=svg", "--regions=1222113213443344"], ".".repeat(16));
    assert!(jigsaw.stdout.contains("outlined region holds 1–4 once"));

    let mixed = format!("puzzle,variant\n{UNIQUE},x\n{UNIQUE},classic\n{UNIQUE},x\n");
    assert!(book(&[], &mixed).pages[0].has("Puzzles 1, 3: No digit repeats on a marked diagonal."));
}

#[test]
fn a_title_keeps_its_accents_and_is_refused_if_the_font_lacks_a_letter() {
    let accented = book(&["--title", "Año Łe\u{301} Γρίφοι Судоку", "-q"], UNIQUE);
    assert!(accented.pages[0].has("Año Łé Γρίφοι Судоку"));
    assert_eq!(accented.source.matches("/FontFile2").count(), 2);
    assert!(accented.source.contains("+Arimo-Bold") && accented.source.len() < 40_000);
    assert_eq!(accented.run.exits(0).stderr, "");

    assert_eq!(
        pipe(&["print", "--title", "数独 1"], UNIQUE).exits(2).says("font lacks 数 独").says("--font").stdout,
        ""
    );
}

#[test]
fn a_font_of_ones_own_sets_the_title() {
    let font = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/corpus/src/render/sheet/fonts/Arimo-Regular.ttf");
    let Book { run, source, pages } = book(&["--title", "Mine", "--font", font], UNIQUE);
    assert!(pages[0].has("Mine") && source.matches("/FontFile2").count() == 3);
    run.exits(0);

    let scratch = Scratch::new();
    scratch.write("text.ttf", "not a font");
    scratch
        .pipe(&["print", "--font=text.ttf", "-o", "x.pdf"], UNIQUE)
        .exits(3)
        .says("text.ttf")
        .says("TrueType");
    scratch.pipe(&["print", "--font=absent.ttf", "-o", "x.pdf"], UNIQUE).exits(3).says("absent.ttf");
    assert_eq!(scratch.files(), ["text.ttf"]);
}

#[test]
fn captions_follow_the_language() {
    let pages = book(&["--lang", "es", "--answers"], &[UNIQUE, MULTIPLE].join("\n")).pages;
    assert!(["Sudoku 1", "diabólico", "varias soluciones"].iter().all(|words| pages[0].has(words)));
    book(&["--lang=es"], &[UNIQUE, &UNIQUE[1..]].join("\n"))
        .run
        .exits(1)
        .says("80 casillas, se esperaban 81");
    assert!(pages[1].has("Soluciones") && pages[1].has("Solución 2"));
}

#[test]
fn a_repeated_answer_is_a_warning() {
    let (_, lines) = seven();
    let run = book(&["-q"], &[UNIQUE, &lines[0], &SOLUTION.replace('1', ".")].join("\n")).run.exits(0);
    assert_eq!(run.says("stdin:3: puzzle 3 has the same answer as puzzle 1").stderr.lines().count(), 1);
}

#[test]
fn a_puzzle_that_is_not_unique_is_printed_with_a_warning() {
    let puzzles = [UNIQUE, MULTIPLE, UNSOLVABLE, INVALID];
    let Book { run, pages, .. } = book(&["--answers", "-q"], &puzzles.join("\n"));
    assert_eq!(pages[0].grids(false), puzzles);
    assert!(pages.iter().all(|page| page.has("several solutions") && page.has("no solution")));
    assert_eq!(
        run.exits(0).says("stdin:2: puzzle 2 is not unique: several solutions").stderr.lines().count(),
        3
    );
}

#[test]
fn a_malformed_record_is_named_and_the_rest_are_printed() {
    let Book { run, pages, .. } = book(&[], &[UNIQUE, &UNIQUE[1..], UNIQUE].join("\n"));
    assert_eq!(pages[0].grids(false), [UNIQUE; 2]);
    run.exits(1).says("stdin:2: malformed").says("1 malformed record left out");
}

#[test]
fn what_cannot_be_printed_is_refused_and_leaves_no_file() {
    let scratch = Scratch::new();
    let endless = format!("yes {SOLUTION} | ninefold print -o book.pdf");
    scratch.shell(&endless).exits(2).says("more than 500 pages").says("head -n");
    scratch.run(&["print", "-p", UNIQUE, "--answers", "--max-pages", "1", "-o", "book.pdf"]).exits(2);
    scratch.run(&["print", "-p", UNIQUE, "-o", "book.png"]).exits(2).says(".pdf or an .svg");
    scratch.run(&["print", "-p", UNIQUE, "--per-page", "3", "-o", "book.pdf"]).exits(2);
    scratch.run(&["print", "-o", "book.pdf"]).exits(3).says("no puzzle");
    assert!(scratch.files().is_empty());
}

/// The digits in an SVG whose elements hold `mark`, placed by their coordinates.
fn svg_grid(svg: &str, mark: &str) -> String {
    let mut cells = ['.'; 81];
    for line in svg.lines().filter(|line| line.starts_with("<text") && line.contains(mark)) {
        let parts: Vec<&str> = line.split(['"', '<', '>']).collect();
        let [column, row] =
            [parts[2], parts[4]].map(|at| ((at.parse::<f32>().unwrap() - 12.0) / 40.0) as usize);
        if let Ok(digit) = parts[parts.len() - 3].parse() {
            cells[row * 9 + column] = digit;
        }
    }
    cells.iter().collect()
}

#[test]
fn an_svg_draws_one_puzzle_or_its_answer() {
    let scratch = Scratch::new();
    scratch
        .pipe(&["print", "-o", "x.svg"], [UNIQUE, UNIQUE].join("\n"))
        .exits(2)
        .says("an SVG holds one puzzle");
    scratch.pipe(&["print", "-o", "x.svg"], UNIQUE).exits(0);
    assert_eq!(svg_grid(&scratch.read("x.svg"), ""), UNIQUE);
    let answer = pipe(&["print", "--format", "svg", "--answers"], UNIQUE).exits(0).stdout;
    assert_eq!([svg_grid(&answer, ""), svg_grid(&answer, "bold")], [SOLUTION, UNIQUE]);
    let titled = pipe(&["print", "--format", "svg", "--title", "<数独 & é>\u{7}"], UNIQUE).exits(0).stdout;
    assert!(titled.contains(">&lt;数独 &amp; é&gt;</text>"));
}
