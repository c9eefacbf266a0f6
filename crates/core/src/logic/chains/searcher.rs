//! The state that searches share, and the making of runs.

use std::collections::HashMap;
use std::rc::Rc;

use super::family::Family;
use super::found::BestOfEach;
use super::graph::Graph;
use super::ids::{Id, IdSet, Literal};
use super::numbering::Numbering;
use super::overlap::{OrderedOverlap, OverlapScan, ScanRules};
use super::position::Position;
use super::run::{Derived, InnerElimination, InnerSearch, Rule, Run, RunEnd};
use super::trials::Trials;
use crate::logic::board::LogicBoard;
use crate::logic::rater::Interrupt;
use crate::logic::rating::Scale;
use crate::logic::technique::TechniqueSet;
use crate::logic::units::UnitSet;

/// How many positions and eliminations are remembered before all are forgotten. Each takes about a
/// hundred bytes.
const MOST_REMEMBERED: usize = 1 << 16;

/// The caller has asked for the search to stop.
#[derive(Debug)]
pub(super) struct Interrupted;

/// Searches the positions that follow from one board.
pub(super) struct Searcher<'a, const W: usize> {
    pub(super) numbering: Numbering<W>,
    pub(super) graph: Graph<W>,
    pub(super) trials: Option<Box<Trials<W>>>,
    pub(super) rules: ScanRules,
    interrupt: Interrupt<'a>,
    /// Runs that are done with, kept for their memory.
    pub(super) spare_runs: Vec<Box<Run<W>>>,
    overlaps: Vec<OrderedOverlap>,
    /// What inner searches found. Runs meet in the same position, and come back to it at the next level
    /// and the next step.
    remembered: HashMap<(Family, IdSet<W>), Rc<[InnerElimination<W>]>>,
    remembered_count: usize,
}

impl<'a, const W: usize> Searcher<'a, W> {
    pub(super) fn new(board: &LogicBoard, scale: Scale, interrupt: Interrupt<'a>) -> Box<Self> {
        Box::new(Self {
            numbering: Numbering::new(board),
            graph: Graph::new(),
            trials: None,
            rules: ScanRules { scale, hidden_pair_units: UnitSet::EMPTY },
            interrupt,
            spare_runs: Vec::new(),
            overlaps: Vec::new(),
            remembered: HashMap::new(),
            remembered_count: 0,
        })
    }

    pub(super) fn check_interrupt(&self) -> Result<(), Interrupted> {
        if (self.interrupt)() { Err(Interrupted) } else { Ok(()) }
    }

    /// Follows an assumption by the rules of `family`. One without patterns stops past the depth `deepest`.
    pub(super) fn run(
        &mut self,
        family: Family,
        start: &Position<W>,
        assumption: Literal,
        deepest: u16,
    ) -> Result<Box<Run<W>>, Interrupted> {
        let mut run = self.spare_runs.pop().unwrap_or_else(|| Box::new(Run::new()));
        run.assume(start.open, assumption);
        let mut position = start.clone();
        let ending = match family {
            Family::Nishio => run.follow::<true, false>(&self.numbering, &mut position.masks, deepest),
            Family::Simple | Family::Multiple => {
                run.follow::<false, true>(&self.numbering, &mut position.masks, deepest)
            }
            Family::Dynamic => run.follow::<true, true>(&self.numbering, &mut position.masks, deepest),
            Family::Plus | Family::Nested { .. } => self.follow_with_help(family, &mut run, position)?,
        };
        run.end(ending);
        Ok(run)
    }

    /// Each time that the run stalls, finds it more false candidates by patterns, or else by chains.
    fn follow_with_help(
        &mut self,
        family: Family,
        run: &mut Run<W>,
        mut position: Position<W>,
    ) -> Result<RunEnd, Interrupted> {
        let mut scan = OverlapScan::new(&position.masks);
        loop {
            let ending = run.follow::<true, true>(&self.numbering, &mut position.masks, u16::MAX);
            position.open = run.open();
            if !matches!(ending, RunEnd::Stalled)
                || !(self.add_overlaps(run, &position, &mut scan)
                    || self.add_inner(family, run, &position)?)
            {
                return Ok(ending);
            }
        }
    }

    fn add_overlaps(&mut self, run: &mut Run<W>, position: &Position<W>, scan: &mut OverlapScan) -> bool {
        scan.scan(&self.numbering, position, self.rules, &mut self.overlaps);
        for &(_, overlap) in &self.overlaps {
            let rule = Rule::Overlap(run.overlaps.len() as u16);
            run.overlaps.push(overlap);
            // Two covers have at most fourteen victims.
            let (mut victims, mut count) = ([0; 16], 0);
            for id in (overlap.victims(&self.numbering) & run.open()).iter() {
                victims[count] = self.order_of_victims(id);
                count += 1;
            }
            victims[..count].sort_unstable();
            for &order in &victims[..count] {
                run.falses.push(Derived { id: order as Id, depth: 1, rule });
            }
        }
        !self.overlaps.is_empty()
    }

    /// Adds what the first inner family that finds anything eliminates.
    ///
    /// The scale ignores a chain that owes nothing to the run. None is looked for, as the walk has already
    /// tried every inner family on the board. (That falls short only within `sukaku`'s last two levels,
    /// which no known puzzle needs, and where such a chain is still sound.)
    fn add_inner(
        &mut self,
        family: Family,
        run: &mut Run<W>,
        position: &Position<W>,
    ) -> Result<bool, Interrupted> {
        for &family in family.inner() {
            let eliminations = self.inner_search(family, position)?;
            if !eliminations.is_empty() {
                let rule = Rule::Inner(run.inner_searches.len() as u16);
                for &InnerElimination { id, .. } in eliminations.iter() {
                    run.falses.push(Derived { id, depth: 1, rule });
                    run.from_inner.insert(id);
                }
                run.inner_searches.push(InnerSearch { family, open: position.open, eliminations });
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// All that a family eliminates from a position, in the order of its chains.
    fn inner_search(
        &mut self,
        family: Family,
        position: &Position<W>,
    ) -> Result<Rc<[InnerElimination<W>]>, Interrupted> {
        if let Some(eliminations) = self.remembered.get(&(family, position.open)) {
            return Ok(Rc::clone(eliminations));
        }
        let mut ranking = BestOfEach::new();
        self.search(family, position, TechniqueSet::ALL, &mut ranking)?;
        let mut chains: Vec<_> =
            ranking.chains.iter().map(|&(found, id)| (found, self.order_of_victims(id))).collect();
        chains.sort_unstable();
        let elimination =
            |&(found, order)| InnerElimination { id: order as Id, found, footprint: Default::default() };
        let eliminations: Rc<[_]> = chains.iter().map(elimination).collect();
        // Patterns depend on the board's empty cells too, which a later step may have filled.
        if !family.uses_patterns() {
            self.remembered_count += 1 + eliminations.len();
            if self.remembered_count > MOST_REMEMBERED {
                self.remembered.clear();
                self.remembered_count = 0;
            }
            self.remembered.insert((family, position.open), Rc::clone(&eliminations));
        }
        Ok(eliminations)
    }

    /// A key for the order of one chain's eliminations, with `id` in its low bits: a sort of plain numbers is compiled
    /// once for all widths. Sukaku Explainer's order is that of a hash table of sixteen buckets.
    fn order_of_victims(&self, id: Id) -> usize {
        let bucket = match self.rules.scale {
            Scale::Sukaku => self.numbering.candidates[usize::from(id)].0.index() % 16,
            Scale::Classic => 0,
        };
        bucket << Id::BITS | usize::from(id)
    }
}
