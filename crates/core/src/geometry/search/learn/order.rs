//! Which variable to guess next: the one that took part in the most conflicts of late.

const ABSENT: u16 = u16::MAX;

/// A binary heap of variables, the most active on top.
#[derive(Default)]
pub(super) struct Order {
    activity: Vec<f32>,
    heap: Vec<u16>,
    /// Where each variable stands in the heap.
    position: Vec<u16>,
    bump: f32,
}

impl Order {
    /// Starts from these activities, which should be under 1.
    pub(super) fn reset(&mut self, activities: impl Iterator<Item = f32>) {
        self.activity.clear();
        self.activity.extend(activities);
        self.heap.clear();
        self.position.clear();
        self.position.resize(self.activity.len(), ABSENT);
        self.bump = 1.0;
        (0..self.activity.len()).for_each(|variable| self.insert(variable));
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, variable: usize) {
        if self.position[variable] == ABSENT {
            self.heap.push(variable as u16);
            self.raise(self.heap.len() - 1, variable as u16);
        }
    }

    #[inline(always)]
    pub(super) fn reward(&mut self, variable: usize) {
        self.activity[variable] += self.bump;
        if self.position[variable] != ABSENT {
            self.raise(self.position[variable].into(), variable as u16);
        }
    }

    /// Makes later conflicts count for more than earlier ones.
    pub(super) fn age(&mut self) {
        self.bump *= 1.03;
        if self.bump > 1e20 {
            // The floor keeps clear of subnormal numbers, which are slow.
            self.activity.iter_mut().for_each(|activity| *activity = activity.max(1e-10) * 1e-20);
            self.bump *= 1e-20;
        }
    }

    pub(super) fn pop(&mut self) -> Option<usize> {
        let (top, last) = (*self.heap.first()?, self.heap.pop()?);
        let (mut at, length) = (0, self.heap.len());
        if length > 0 {
            while 2 * at + 1 < length {
                let (left, right) = (2 * at + 1, (2 * at + 2).min(length - 1));
                let child = if self.is_above(self.heap[right], self.heap[left]) { right } else { left };
                self.put(at, self.heap[child]);
                at = child;
            }
            self.raise(at, last);
        }
        self.position[usize::from(top)] = ABSENT;
        Some(top.into())
    }

    /// Puts `variable` at `at`, or as far above as it belongs.
    fn raise(&mut self, mut at: usize, variable: u16) {
        while at > 0 && self.is_above(variable, self.heap[(at - 1) / 2]) {
            self.put(at, self.heap[(at - 1) / 2]);
            at = (at - 1) / 2;
        }
        self.put(at, variable);
    }

    #[inline(always)]
    fn is_above(&self, a: u16, b: u16) -> bool {
        self.activity[usize::from(a)] > self.activity[usize::from(b)]
    }

    #[inline(always)]
    fn put(&mut self, at: usize, variable: u16) {
        self.heap[at] = variable;
        self.position[usize::from(variable)] = at as u16;
    }
}
