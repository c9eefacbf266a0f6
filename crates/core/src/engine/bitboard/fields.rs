//! How a board packs its candidates into nine 128-bit registers.
//!
//! Register `p` holds the cell at place `p` of every box. Each of its 32-bit items is a band:
//!
//! ```text
//!                 item 0: top band   item 1: middle band   item 2: bottom band   item 3: zero
//!
//! an item, bit    29 28 ...... 20   19 18 ...... 10    9  8 ....... 0
//!                  g  9 ....... 1    g  9 ....... 1    g  9 ....... 1     digit
//!                     right box        middle box         left box
//! ```
//! The guard bits `g` are zero in a board. A carry into one tells that its field is not empty.

use wide::u32x4 as Quad;

use crate::engine::boxes::{BOX_CELLS, Bits};

pub(super) const FIELD: u32 = 10;

const fn in_every_field(bits: u32) -> Quad {
    let item = bits | bits << FIELD | bits << (2 * FIELD);
    Quad::from_array([item, item, item, 0])
}

pub(super) const DIGITS: Quad = in_every_field(0x1ff);
pub(super) const GUARDS: Quad = in_every_field(0x200);
pub(super) const NOTHING: Quad = in_every_field(0);

impl Bits for Quad {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
}

/// The guard bit of each field that is not empty.
#[inline(always)]
pub(super) fn guard_if_any(fields: Quad) -> Quad {
    (fields + DIGITS) & GUARDS
}

/// All nine digits in each field that is not empty.
#[inline(always)]
pub(super) fn fill_if_any(fields: Quad) -> Quad {
    let guards = guard_if_any(fields);
    guards - (guards >> 9u32)
}

/// Each field without its lowest digit. Adding 511 subtracts one and borrows from no neighbour.
#[inline(always)]
pub(super) fn without_lowest(fields: Quad) -> Quad {
    fields & (fields + DIGITS)
}

#[inline(always)]
pub(super) fn is_zero(quad: Quad) -> bool {
    let [low, high]: [u64; 2] = bytemuck::cast(quad);
    low | high == 0
}

/// Brings each box the fields of the two other boxes in its band. Guards and top bits are garbage.
#[inline(always)]
pub(super) fn band_neighbours(fields: Quad) -> [Quad; 2] {
    [fields >> FIELD | fields << (2 * FIELD), fields >> (2 * FIELD) | fields << FIELD]
}

/// Brings each box the fields of the two other boxes in its stack.
#[inline(always)]
pub(super) fn stack_neighbours(fields: Quad) -> [Quad; 2] {
    let [top, middle, bottom, zero] = fields.to_array();
    [Quad::from_array([middle, bottom, top, zero]), Quad::from_array([bottom, top, middle, zero])]
}

/// A cell as a bit of a set laid out like a register: the field is its box, the bit its place.
#[derive(Clone, Copy)]
pub(super) struct Spot(pub(super) u32);

impl Spot {
    pub(super) const fn new(square: usize, place: usize) -> Self {
        Self((square / 3 * 32 + square % 3 * FIELD as usize + place) as u32)
    }

    pub(super) const fn band(self) -> usize {
        (self.0 / 32) as usize
    }

    pub(super) const fn place(self) -> usize {
        (self.0 % 32 % FIELD) as usize
    }

    /// Where the cell's field starts in its band's item.
    pub(super) const fn shift(self) -> u32 {
        self.0 % 32 / FIELD * FIELD
    }

    /// The digits that a register holds for the cell's box.
    #[inline(always)]
    pub(super) fn field_of(self, register: &Quad) -> u32 {
        register.as_array()[self.band()] >> self.shift() & 0x1ff
    }
}

/// The spot of each cell, in reading order.
pub(super) static SPOTS: [Spot; 81] = {
    let mut spots = [Spot(0); 81];
    let mut n = 0;
    while n < 81 {
        spots[BOX_CELLS[n / 9][n % 9]] = Spot::new(n / 9, n % 9);
        n += 1;
    }
    spots
};
