use std::collections::HashSet;
use std::ops::ControlFlow;

use super::support::{Reference, full_grid, geometry, samples, thinned};
use crate::geometry::{Canonicalizer, GeometryGenerator, GeometrySolver, Shuffler, to_text};
use crate::random::Random;

#[test]
fn shuffling_keeps_the_rules_and_the_form() {
    for geometry in samples().filter(|geometry| geometry.size() <= 16) {
        let (grid, reference, shuffler) =
            (full_grid(&geometry, 1), Reference::new(&geometry), Shuffler::new(&geometry));
        let puzzle = thinned(&grid, grid.len() / 3, &mut Random::new(1, 0));
        let has_forms = geometry.size() <= 6 && geometry.boxes() != Some((1, 5)) || geometry.size() == 9;
        let forms = has_forms.then(|| Canonicalizer::new(&geometry).unwrap());
        for number in 0..10 {
            let [solution, shuffled] =
                [&grid, &puzzle].map(|grid| shuffler.shuffle(grid, 1, number).unwrap());
            assert!(!reference.has_clash(&solution) && geometry.solves(&solution, &shuffled), "{geometry}");
            if let Some(forms) = &forms {
                assert_eq!(forms.canonical(&shuffled), forms.canonical(&puzzle), "{geometry}");
            }
        }
    }
}

#[test]
fn shuffling_reaches_every_move_about_equally() {
    for (name, moves) in [("4", 128), ("9,x", 96), ("9,anti-knight", 8)] {
        let geometry = geometry(name);
        let (shuffler, mut counts) = (Shuffler::new(&geometry), std::collections::HashMap::new());
        let mut random = Random::new(1, 0);
        for _ in 0..60 * moves {
            *counts.entry(shuffler.draw(&mut random).moved).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), moves, "{name}");
        assert!(counts.values().all(|count| (30..100).contains(count)), "{name}");
    }
}

#[test]
fn forms_give_the_known_numbers_of_classes() {
    // With the first box and the order of the rest of the first row and column fixed, each class remains.
    for (name, start, classes) in [("4", "", 2), ("6", "123456 456... 2", 49)] {
        let geometry = geometry(name);
        let puzzle = geometry.parse(&format!("{:.<1$}", start.replace(' ', ""), geometry.cells())).unwrap();
        let (forms, mut seen) = (Canonicalizer::new(&geometry).unwrap(), HashSet::new());
        GeometrySolver::new(&geometry).with_limit(u64::MAX).for_each_solution(&puzzle, &mut |grid| {
            seen.insert(forms.canonical(grid).unwrap());
            ControlFlow::Continue(())
        });
        assert_eq!(seen.len(), classes, "{name}");
    }
    let (forms, minimal) =
        (Canonicalizer::new(&geometry("4")).unwrap(), GeometryGenerator::new(&geometry("4"), 1));
    let puzzles = minimal.puzzles(3000).unwrap().map(|made| forms.canonical(made.unwrap().puzzle()).unwrap());
    assert_eq!(puzzles.collect::<HashSet<_>>().len(), 36);
}

/// These results are promised for ever.
#[test]
fn shuffles_and_forms_are_what_they_always_were() {
    let geometry = geometry("6");
    let puzzle = geometry.parse("1..4.. ..6..3 .3.... 5...1. ...2.. .4...6").unwrap();
    let results = [
        Shuffler::new(&geometry).shuffle(&puzzle, 1, 2),
        Canonicalizer::new(&geometry).unwrap().canonical(&puzzle),
    ];
    assert_eq!(
        results.map(|cells| to_text(&cells.unwrap())),
        ["3....6....5..1..3...6..44......2.1..", ".....1..2.3...4....5.6...6...23...4."]
    );
}

#[test]
fn too_many_symmetries_are_refused() {
    let error = Canonicalizer::new(&geometry("8")).unwrap_err();
    assert_eq!(error.to_string(), "8×8 puzzles have too many symmetries to find their isomorphs");
}
