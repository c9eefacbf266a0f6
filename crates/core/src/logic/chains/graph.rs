//! What follows from every assumption at once, on a grid that stays fixed.
//!
//! Two candidates are *partners* if they are the only members of a group. A chain goes on only through
//! candidates that have one, so those are the graph's nodes.

use super::found::LinkKinds;
use super::group::{BOX, Group};
use super::ids::{ById, Id, IdSet};
use super::numbering::Numbering;
use super::position::Position;

/// A node's partners, in the order of their groups.
#[derive(Clone, Copy, Default)]
struct Partners {
    ids: [Id; 4],
    count: u16,
}

pub(super) struct Graph<const W: usize> {
    nodes: Vec<Id>,
    partners: ById<Partners, W>,
    /// Each pair of partners, once.
    strong: Vec<[Id; 2]>,
    /// Each node with each rival that is a node, in order. Only the first `weak_count` are in use.
    weak: Vec<[Id; 2]>,
    weak_count: usize,
    /// Where a node's part of `weak` starts and ends.
    weak_bounds: ById<[u16; 2], W>,
    /// By node, the candidates found false so far if it is true.
    if_true: ById<IdSet<W>, W>,
    /// By node, the candidates found false so far if it is false.
    if_false: ById<IdSet<W>, W>,
}

impl<const W: usize> Graph<W> {
    pub(super) fn new() -> Self {
        Self {
            nodes: Vec::with_capacity(64 * W),
            partners: ById::filled(Partners::default()),
            strong: Vec::with_capacity(Group::COUNT),
            weak: Vec::new(),
            weak_count: 0,
            weak_bounds: ById::filled([0; 2]),
            if_true: ById::filled(IdSet::EMPTY),
            if_false: ById::filled(IdSet::EMPTY),
        }
    }

    /// Lays out the links of a position. `extra` is a node even if it has no partner.
    pub(super) fn build(
        &mut self,
        numbering: &Numbering<W>,
        position: &Position<W>,
        links: LinkKinds,
        extra: Option<Id>,
    ) {
        self.nodes.drain(..).for_each(|id| self.partners[id].count = 0);
        self.strong.clear();
        let mut nodes = extra.map_or(IdSet::EMPTY, IdSet::only);
        let mut pairs = position.masks.pairs();
        let cells = IdSet([!0, (1 << (81 * BOX - 64)) - 1, 0, 0, 0, 0]);
        match links {
            LinkKinds::Unit => pairs -= cells,
            LinkKinds::Cell => pairs &= cells,
            LinkKinds::Mixed => {}
        }
        for group in pairs.iter().map(Group) {
            let mask = position.masks[group];
            let (a, b) = (numbering.member(group, mask), numbering.member(group, mask & (mask - 1)));
            self.strong.push([a, b]);
            for (id, partner) in [(a, b), (b, a)] {
                let partners = &mut self.partners[id];
                partners.ids[usize::from(partners.count % 4)] = partner;
                partners.count += 1;
                nodes.insert(id);
            }
        }
        self.nodes.extend(nodes.iter());
        self.list_weak_links(numbering, nodes, links);
    }

    fn list_weak_links(&mut self, numbering: &Numbering<W>, nodes: IdSet<W>, links: LinkKinds) {
        let mut count = 0;
        for &id in &self.nodes {
            let (start, rivals) = (count, numbering.rivals_in_order(id, links != LinkKinds::Unit));
            if self.weak.len() < start + rivals.len() {
                self.weak.resize(2 * (start + rivals.len()), [0; 2]);
            }
            for &rival in rivals {
                // Written either way, as a branch would often be mispredicted.
                self.weak[count] = [id, rival];
                count += usize::from(nodes.contains(rival));
            }
            self.weak_bounds[id] = [start as u16, count as u16];
        }
        self.weak_count = count;
    }

    /// A partner in two groups is listed twice.
    #[inline(always)]
    pub(super) fn partners(&self, id: Id) -> &[Id] {
        &self.partners[id].ids[..usize::from(self.partners[id].count)]
    }

    /// The rivals of a node that are nodes, in order.
    #[inline(always)]
    pub(super) fn rivals(&self, id: Id) -> impl Iterator<Item = Id> {
        let [start, end] = self.weak_bounds[id].map(usize::from);
        self.weak[start..end].iter().map(|&[_, rival]| rival)
    }

    /// Starts every chain: a true node makes its rivals false.
    pub(super) fn start(&mut self, numbering: &Numbering<W>, position: &Position<W>, links: LinkKinds) {
        for &id in &self.nodes {
            let rivals = if links == LinkKinds::Unit { numbering.peers(id) } else { numbering.rivals[id] };
            (self.if_true[id], self.if_false[id]) = (rivals & position.open, IdSet::EMPTY);
        }
    }

    /// Puts a strong link in front of every chain. Returns the candidates that are false at both ends of
    /// some chain, or `None` if no chain reached anything new.
    #[inline]
    pub(super) fn add_strong_links(&mut self, numbering: &Numbering<W>) -> Option<IdSet<W>> {
        let (mut gained, mut refuted) = (IdSet::EMPTY, IdSet::EMPTY);
        for &[a, b] in &self.strong {
            for (id, partner) in [(a, b), (b, a)] {
                let reached = self.if_true[partner];
                gained |= reached - self.if_false[id];
                refuted |= reached & numbering.rivals[id];
                self.if_false[id] |= reached;
            }
        }
        (!gained.is_empty()).then_some(refuted)
    }

    /// Puts a weak link in front of every chain.
    #[inline]
    pub(super) fn add_weak_links(&mut self) {
        for &[id, rival] in &self.weak[..self.weak_count] {
            self.if_true[id] |= self.if_false[rival];
        }
    }

    /// The nodes whose being false has been found to make a partner false, and so themselves true.
    pub(super) fn proved(&self) -> IdSet<W> {
        let mut proved = IdSet::EMPTY;
        for &[a, b] in &self.strong {
            for (id, partner) in [(a, b), (b, a)] {
                if self.if_false[id].contains(partner) {
                    proved.insert(id);
                }
            }
        }
        proved
    }

    /// The candidates found false whether the node is true or false.
    #[inline]
    pub(super) fn false_either_way(&self, id: Id) -> IdSet<W> {
        self.if_true[id] & self.if_false[id]
    }

    /// The nodes that may lie on a cycle of a wanted length which eliminates one of `victims`.
    pub(super) fn on_cycles(
        &self,
        numbering: &Numbering<W>,
        victims: IdSet<W>,
        is_wanted: impl Fn(u32) -> bool,
    ) -> IdSet<W> {
        // A cycle's victims are false whichever way it is filled.
        let is_promising = |link: &&[Id; 2]| link.iter().all(|&id| self.false_either_way(id).meets(victims));
        let mut links = self.strong.iter().filter(is_promising).peekable();
        let (mut nodes, mut batch) = (IdSet::EMPTY, Vec::with_capacity(64));
        while links.peek().is_some() {
            batch.clear();
            batch.extend(links.by_ref().take(32).flat_map(|&[a, b]| [[a, b], [b, a]]));
            let true_on = self.cycles_through(&batch, &is_wanted);
            let seen_by = |victim| {
                numbering.rivals_in_order(victim, false).iter().fold(0, |any, &id| any | true_on[id])
            };
            let eliminating = victims.iter().map(seen_by).fold(0, |any, seen| any | (seen & reversed(seen)));
            for (k, &[source, _]) in batch.iter().enumerate() {
                if (eliminating & true_on[source]) >> k & 1 != 0 {
                    nodes.insert(source);
                }
            }
        }
        nodes
    }

    /// For up to 64 links, each a source and its partner and each beside its reverse: by candidate, the
    /// links with a closed walk on which it is true. It is false on the walks of their reverses.
    fn cycles_through(&self, links: &[[Id; 2]], is_wanted: impl Fn(u32) -> bool) -> ById<u64, W> {
        // Bit `k` of each word belongs to link `k`. A source is never `fresh`, so no walk passes it twice.
        let [mut trues, mut falses, mut fresh] = [const { ById::<u64, W>::filled(0) }; 3];
        for (k, &[source, partner]) in links.iter().enumerate() {
            trues[source] |= 1 << k;
            self.rivals(source).for_each(|rival| falses[rival] |= u64::from(rival != partner) << k);
        }
        for _ in (4..).step_by(2).take_while(|&length| is_wanted(length)) {
            let mut advanced = 0;
            for &[a, b] in &self.strong {
                for (id, partner) in [(a, b), (b, a)] {
                    let gained = falses[id] & !trues[partner];
                    trues[partner] |= gained;
                    fresh[partner] |= gained;
                    advanced |= gained;
                }
            }
            if advanced == 0 {
                break;
            }
            self.weak[..self.weak_count].iter().for_each(|&[id, rival]| falses[rival] |= fresh[id]);
        }
        // A true candidate leads back to the source if the reverse link's search made it false.
        self.nodes.iter().for_each(|&id| trues[id] &= reversed(falses[id]));
        trues
    }

    /// By candidate, node or not, all that chains of any length make false if it is true.
    pub(super) fn consequences(
        &mut self,
        numbering: &Numbering<W>,
        position: &Position<W>,
    ) -> &ById<IdSet<W>, W> {
        self.build(numbering, position, LinkKinds::Mixed, None);
        self.start(numbering, position, LinkKinds::Mixed);
        while self.add_strong_links(numbering).is_some() {
            self.add_weak_links();
        }
        position.open.iter().for_each(|id| self.if_true[id] = numbering.rivals[id] & position.open);
        for &node in &self.nodes {
            let reached = self.if_false[node];
            numbering.rivals_in_order(node, true).iter().for_each(|&rival| self.if_true[rival] |= reached);
        }
        &self.if_true
    }
}

/// Swaps each even bit with the next, and so each link with its reverse.
#[inline(always)]
fn reversed(links: u64) -> u64 {
    const EVEN: u64 = u64::MAX / 3;
    (links & EVEN) << 1 | (links >> 1) & EVEN
}
