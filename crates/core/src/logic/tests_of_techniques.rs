//! For each basic technique, sketches on which it applies, and one on which it just fails to.

use super::rater::{NEVER, Rater};
use super::technique::Technique::{self, *};
use super::technique_finder::TechniqueFinder;
use super::test_sketch::found;

#[track_caller]
fn assert_finds(technique: Technique, sketch: &str, expected: &str) {
    let find = |board: &_, scope| TechniqueFinder::new(Rater::new(), NEVER).find(technique, board, scope);
    assert_eq!(found(find, sketch), expected);
}

#[test]
fn full_house() {
    // The last cell of a row is filled.
    assert_finds(FullHouse, "r1c1=1 r1c2=2 r1c3=3 r1c4=4 r1c6=6 r1c7=7 r1c8=8 r1c9=9", "1.0: r1c5 is 5");
    // Two empty cells are too many.
    assert_finds(FullHouse, "r1c1=1 r1c2=2 r1c3=3 r1c4=4 r1c6=6 r1c7=7 r1c8=8", "nothing");
}

#[test]
fn hidden_single() {
    // A box comes before a line.
    assert_finds(HiddenSingle, "3@r1=9 5@b5=5", "1.2: r5c5 is 5");
    // A line rates higher.
    assert_finds(HiddenSingle, "3@r1=9", "1.5: r1c9 is 3");
    // Two places are too many.
    assert_finds(HiddenSingle, "5@b5=15", "nothing");
}

#[test]
fn direct_pointing() {
    // The uncovered single is placed.
    assert_finds(DirectPointing, "5@b1=12 5@b2=15", "1.7: r2c5 is 5");
    // Two places left are too many.
    assert_finds(DirectPointing, "5@b1=12 5@b2=159", "nothing");
}

#[test]
fn direct_claiming() {
    // The uncovered single is placed.
    assert_finds(DirectClaiming, "5@r1=12 5@r2=37", "1.9: r2c7 is 5");
    // Two places left are too many.
    assert_finds(DirectClaiming, "5@r1=12 5@r2=347", "nothing");
}

#[test]
fn direct_hidden_pair() {
    // The uncovered single is placed.
    assert_finds(DirectHiddenPair, "1@r1=14 2@r1=14 3@r1=149", "2.0: r1c9 is 3");
    // Two places left are too many.
    assert_finds(DirectHiddenPair, "1@r1=14 2@r1=14 3@r1=1489", "nothing");
}

#[test]
fn naked_single() {
    // A cell that sees eight digits takes the ninth.
    assert_finds(NakedSingle, "r5c1=1 r5c2=2 r5c3=3 r1c5=4 r2c5=6 r3c5=7 r4c4=8 r6c6=9", "2.3: r5c5 is 5");
    // Two candidates are too many.
    assert_finds(NakedSingle, "r5c1=1 r5c2=2 r5c3=3 r1c5=4 r2c5=6 r3c5=7 r4c4=8", "nothing");
}

#[test]
fn direct_hidden_triple() {
    // The uncovered single is placed.
    assert_finds(DirectHiddenTriple, "1@r1=14 2@r1=47 3@r1=17 4@r1=1479", "2.5: r1c9 is 4");
    // Two places left are too many.
    assert_finds(DirectHiddenTriple, "1@r1=14 2@r1=47 3@r1=17 4@r1=14789", "nothing");
}

#[test]
fn pointing() {
    // A pair clears its row.
    assert_finds(Pointing, "5@b1=12", "2.6: 5 from r1c456789");
    // A triple clears its column.
    assert_finds(Pointing, "5@b1=147 5@c1=12349", "2.6: 5 from r4c1 r9c1");
    // Places in two lines point nowhere.
    assert_finds(Pointing, "5@b1=125", "nothing");
}

#[test]
fn claiming() {
    // A row clears its box.
    assert_finds(Claiming, "5@r1=12", "2.8: 5 from r2c123 r3c123");
    // Places in two boxes claim nothing.
    assert_finds(Claiming, "5@r1=124", "nothing");
}

#[test]
fn naked_pair() {
    // The rest of the unit loses the digits.
    assert_finds(NakedPair, "r1c1=37 r1c5=37", "3.0: 37 from r1c2346789");
    // A third digit breaks the pair.
    assert_finds(NakedPair, "r1c1=37 r1c5=378", "nothing");
}

#[test]
fn x_wing() {
    // Two rows clear two columns.
    assert_finds(XWing, "5@r1=15 5@r5=15 5@c1=125 5@c5=159", "3.2: 5 from r2c1 r9c5");
    // Two columns clear two rows.
    assert_finds(XWing, "5@c1=15 5@c5=15", "3.2: 5 from r1c2346789 r5c2346789");
    // A third column breaks it.
    assert_finds(XWing, "5@r1=15 5@r5=159", "nothing");
}

#[test]
fn hidden_pair() {
    // The cells lose their other candidates.
    assert_finds(HiddenPair, "3@r1=15 7@r1=15", "3.4: 1245689 from r1c15");
    // A third place breaks the pair.
    assert_finds(HiddenPair, "3@r1=15 7@r1=159", "nothing");
}

#[test]
fn naked_triple() {
    // The rest of the unit loses the digits.
    assert_finds(NakedTriple, "r1c1=12 r1c5=23 r1c9=13", "3.6: 123 from r1c234678");
    // A fourth digit breaks the triple.
    assert_finds(NakedTriple, "r1c1=12 r1c5=23 r1c9=14", "nothing");
}

#[test]
fn swordfish() {
    // Three columns clear three rows.
    assert_finds(Swordfish, "5@c1=15 5@c5=59 5@c9=19", "3.8: 5 from r1c234678 r5c234678 r9c234678");
    // A fourth row breaks it.
    assert_finds(Swordfish, "5@c1=15 5@c5=59 5@c9=18", "nothing");
}

#[test]
fn hidden_triple() {
    // The cells lose their other candidates.
    assert_finds(HiddenTriple, "1@r1=15 2@r1=59 3@r1=19", "4.0: 456789 from r1c159");
    // A fourth place breaks the triple.
    assert_finds(HiddenTriple, "1@r1=15 2@r1=59 3@r1=18", "nothing");
}

#[test]
fn skyscraper() {
    // Cells that see both tops lose the digit.
    assert_finds(Skyscraper, "5@c1=19 5@c5=29", "4.0: 5 from r1c46 r2c23");
    // Lines with no common base tell nothing.
    assert_finds(Skyscraper, "5@c1=19 5@c5=28", "nothing");
}

#[test]
fn two_string_kite() {
    // The cell that sees both ends loses the digit.
    assert_finds(TwoStringKite, "5@r1=27 5@c1=27", "4.1: 5 from r7c7");
    // Strings that share no box tell nothing.
    assert_finds(TwoStringKite, "5@r1=47 5@c1=27", "nothing");
}

#[test]
fn turbot_fish() {
    // The cell that sees both ends loses the digit.
    assert_finds(TurbotFish, "5@b1=15 5@r7=17", "4.1: 5 from r2c7");
    // Links that share no line tell nothing.
    assert_finds(TurbotFish, "5@b1=15 5@r7=37", "nothing");
}

#[test]
fn grouped_links() {
    // An empty rectangle turns the corner.
    assert_finds(GroupedLinks, "5@b1=14567 5@r7=17", "4.3: 5 from r2c7");
    // A kite may have a grouped string.
    assert_finds(GroupedLinks, "5@r1=237 5@c1=27", "4.3: 5 from r7c7");
    // A place off the cross breaks it.
    assert_finds(GroupedLinks, "5@b1=145679 5@r7=17", "nothing");
}

#[test]
fn xy_wing() {
    // The cell that sees both wings loses z.
    assert_finds(XyWing, "r1c1=12 r1c5=13 r5c1=23", "4.2: 3 from r5c5");
    // Wings need a common digit.
    assert_finds(XyWing, "r1c1=12 r1c5=13 r5c1=24", "nothing");
}

#[test]
fn xyz_wing() {
    // Cells that see all three lose z.
    assert_finds(XyzWing, "r1c1=123 r1c5=13 r2c2=23", "4.4: 3 from r1c23");
    // Seeing only the wings is not enough.
    assert_finds(XyzWing, "r1c1=123 r1c5=13 r5c1=23", "nothing");
}

#[test]
fn unique_rectangle() {
    // Type 1 clears the only exit.
    assert_finds(UniqueRectangle, "r1c1=12 r2c1=12 r1c5=12 r2c5=123 1@b1=14", "4.5: 12 from r2c5");
    // Type 2 clears the extra digit.
    assert_finds(
        UniqueRectangle,
        "r1c1=12 r2c1=12 r1c5=123 r2c5=123 3@c5=129 3@b2=125",
        "4.5: 3 from r1c4 r9c5",
    );
    // Type 3 makes a naked pair.
    assert_finds(
        UniqueRectangle,
        "r1c1=12 r2c1=12 r1c5=123 r2c5=124 r9c5=34",
        "4.6: 34 from r3c5 r4c5 r5c5 r6c5 r7c5 r8c5",
    );
    // Type 3 makes a hidden pair.
    assert_finds(
        UniqueRectangle,
        "r1c1=12 r2c1=12 r1c5=123 r2c5=124 1@c5=129 2@c5=129",
        "4.5: 3456789 from r9c5",
    );
    // Type 4 clears the other digit.
    assert_finds(UniqueRectangle, "r1c1=12 r2c1=12 r1c5=123 r2c5=124 1@c5=12", "4.5: 2 from r1c5 r2c5");
    // Four boxes cannot swap.
    assert_finds(UniqueRectangle, "r1c1=12 r5c1=12 r1c5=12 r5c5=123", "nothing");
}

#[test]
fn unique_loop() {
    // Six cells with one exit.
    assert_finds(UniqueLoop, "r1c1=12 r2c1=12 r2c4=12 r3c4=12 r3c7=12 r1c7=123", "4.6: 12 from r1c7");
    // Eight cells rate higher.
    assert_finds(
        UniqueLoop,
        "r1c1=12 r1c2=12 r4c2=12 r4c4=12 r5c4=12 r5c3=12 r7c3=12 r7c1=123 1@c1=17 1@c3=57 1@c2=14 1@c4=45",
        "4.7: 12 from r7c1",
    );
    // A cell alone in its column breaks it.
    assert_finds(UniqueLoop, "r1c1=12 r2c1=12 r2c4=12 r3c5=34 r3c4=35 r3c7=12 r1c7=123", "nothing");
}

#[test]
fn naked_quad() {
    // The rest of the unit loses the digits.
    assert_finds(NakedQuad, "r1c1=12 r1c2=23 r1c5=34 r1c9=124", "5.0: 1234 from r1c34678");
    // A fifth digit breaks the quad.
    assert_finds(NakedQuad, "r1c1=12 r1c2=23 r1c5=34 r1c9=125", "nothing");
}

#[test]
fn jellyfish() {
    // Four columns clear four rows.
    assert_finds(
        Jellyfish,
        "5@c1=15 5@c2=25 5@c5=29 5@c9=19",
        "5.2: 5 from r1c34678 r2c34678 r5c34678 r9c34678",
    );
    // A fifth row breaks it.
    assert_finds(Jellyfish, "5@c1=15 5@c2=25 5@c5=29 5@c9=18", "nothing");
}

#[test]
fn hidden_quad() {
    // The cells lose their other candidates.
    assert_finds(HiddenQuad, "1@r1=15 2@r1=59 3@r1=29 4@r1=125", "5.4: 56789 from r1c1259");
    // A fifth place breaks the quad.
    assert_finds(HiddenQuad, "1@r1=15 2@r1=59 3@r1=29 4@r1=126", "nothing");
}
