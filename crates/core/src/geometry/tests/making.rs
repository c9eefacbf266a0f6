use std::collections::HashSet;

use super::support::{JIGSAW_5, JIGSAW_9, Reference, full_grid, geometry};
use crate::engine::Status;
use crate::generate::Symmetry;
use crate::geometry::{GeneratedPuzzle, GeometryGenerator, GeometryMinimizer, GeometrySolver, to_text};

fn list(generator: &GeometryGenerator, count: u64) -> Result<Vec<GeneratedPuzzle>, String> {
    generator.puzzles(count).and_then(Iterator::collect).map_err(|error| error.to_string())
}

fn generator(name: &str) -> GeometryGenerator {
    GeometryGenerator::new(&geometry(name), 1)
}

#[test]
fn puzzles_are_unique_and_minimal() {
    for name in ["4", "4,x", JIGSAW_5, "6", "6,x", "6,anti-knight", "6,anti-king"] {
        let reference = Reference::new(&geometry(name));
        for made in list(&generator(name), 3).unwrap() {
            assert_eq!(reference.count(made.puzzle(), 2), 1);
            for cell in (0..made.puzzle().len()).filter(|&cell| made.puzzle()[cell] != 0) {
                let mut fewer = made.puzzle().to_vec();
                fewer[cell] = 0;
                assert_eq!(reference.count(&fewer, 2), 2, "{name}");
            }
        }
    }
}

/// These lists are promised for ever.
#[test]
fn a_seed_gives_what_it_always_gave() {
    let mut lines = Vec::new();
    for name in ["4", "6", "9,x", "9,windoku", "9,anti-knight", JIGSAW_9, "16", "18"] {
        let made = list(&generator(name), 1).unwrap().remove(0);
        let mut solver = GeometrySolver::new(&geometry(name));
        let answer = solver.solve(made.puzzle()).unwrap();
        assert_eq!((answer.status(), answer.solution()), (Status::Unique, Some(made.solution())));
        lines.push(format!("{} {:.36}", made.clues(), to_text(made.puzzle())));
    }
    let ranged = generator("6").with_clues(12..=20).with_symmetry(Symmetry::Rotate180);
    lines.push(to_text(list(&ranged, 2).unwrap()[1].puzzle()));
    lines.push(to_text(
        &GeometryMinimizer::new(&geometry("6"), 1).minimize(&full_grid(&geometry("6"), 1)).unwrap(),
    ));
    assert_eq!(
        lines,
        [
            "5 2....42..3....3.",
            "10 ...1..53.6..6..4...4......2.5.....1.",
            "19 .4..387.18..6..........14......6....",
            "18 .4.23.7..8..9......3...............7",
            "12 6...3....7...61...........9........8",
            "15 ...21..7.9.18......9............6.4.",
            "92 .......E.921...8D.7.2.5.A.G.....FA.E",
            "130 .7...FG.E...4.3D....A...7.HD...C....",
            "..64.3...5...42.5..6.32...4...2.31..",
            ".2.13..3.......4......6..6..5...42.."
        ]
    );
}

#[test]
fn clues_and_symmetry_are_kept() {
    for (name, clues) in [("4", 8), ("6", 16), ("9,x", 33)] {
        let generator = generator(name).with_symmetry(Symmetry::Rotate180).with_clues(clues..=clues);
        for made in list(&generator, 3).unwrap() {
            assert_eq!(made.clues(), clues);
            assert!(
                made.puzzle().iter().zip(made.puzzle().iter().rev()).all(|(a, b)| (*a == 0) == (*b == 0))
            );
        }
    }
}

#[test]
fn small_geometries_give_every_grid_once() {
    for (name, cells, grids) in [("4", 16, 288), ("1x5,anti-knight", 25, 240)] {
        let all = list(&generator(name).with_clues(cells..=cells), grids).unwrap();
        assert_eq!(all.iter().collect::<HashSet<_>>().len() as u64, grids);
    }
}

#[test]
fn impossible_requests_say_why() {
    for (generator, count, cause) in [
        (generator("4,anti-king"), 1, "no 4×4 anti-king grid exists"),
        (generator("4"), 100_000, "only 85632 different 4×4 puzzles"),
        (generator("4").with_clues(3..=3), 1, "no 4×4 puzzle with those clues"),
        (generator("6,x").with_clues(36..=36), 9000, "only 8640 different 6×6 x grids"),
        (generator("6").with_clues(0..=4), 1, "fewer than 5 clues"),
        (generator("6").with_clues(37..=40), 1, "only 36 cells"),
        (generator("6").with_clues(13..=13).with_symmetry(Symmetry::Mirror), 1, "with mirror symmetry"),
    ] {
        let error = list(&generator, count).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn minimizing_refuses_what_it_cannot_keep() {
    let geometry = geometry("4");
    let mut minimizer = GeometryMinimizer::new(&geometry, 1).with_symmetry(Symmetry::Mirror);
    let mut cause = |text| minimizer.minimize(&geometry.parse(text).unwrap()).unwrap_err().to_string();
    assert_eq!(cause("1... .... .... ...."), "not a unique puzzle: multiple");
    assert_eq!(cause("123. 3412 2143 4321"), "the clues lack the symmetry: r1c4 is blank");
}
