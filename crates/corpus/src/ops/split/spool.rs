//! Where records wait until the last one has been seen, since only then are their parts known.

use std::sync::{Arc, mpsc};
use std::thread;

use crate::ops::copies::Copies;
use crate::ops::spill::Queue;
use crate::read::Part;
use crate::run::Result;

/// Small inputs need no temporary file.
const IN_MEMORY: usize = 1 << 20;

/// How many records are copied between calls on the other threads to compress them.
const RECORDS_PER_CALL: u64 = 1024;

pub(super) struct Spool {
    records: Queue,
    /// Each input, and how many records it has.
    inputs: Vec<(Arc<Part>, u64)>,
}

impl Spool {
    pub(super) fn new() -> Self {
        Self { records: Queue::new(IN_MEMORY), inputs: Vec::new() }
    }

    /// Takes the next `count` packed records, which come from `input`.
    pub(super) fn push(&mut self, input: &Arc<Part>, count: u64, packed: &[u8]) -> Result<()> {
        match self.inputs.last_mut() {
            Some((last, records)) if Arc::ptr_eq(last, input) => *records += count,
            _ => self.inputs.push((input.clone(), count)),
        }
        Ok(self.records.push_packed(packed)?)
    }

    /// Copies each record to the file whose index `next_file` gives, if there is one with that index.
    pub(super) fn deal(
        self,
        files: &mut [Copies],
        threads: usize,
        mut next_file: impl FnMut() -> Result<usize>,
    ) -> Result<()> {
        let records = self.records.finish()?;
        let mut reader = records.read(1 << 16);
        let backlogs = &Vec::from_iter(files.iter().map(Copies::backlog));
        thread::scope(|scope| {
            let start_helper = |_| {
                let (call, calls) = mpsc::sync_channel(1);
                let help = move || {
                    calls.iter().for_each(|()| backlogs.iter().for_each(|backlog| backlog.work_off()))
                };
                thread::Builder::new().spawn_scoped(scope, help).ok().map(|_| call)
            };
            let mut helpers = (1..threads).map_while(start_helper).collect::<Vec<_>>().into_iter().cycle();
            for (input, records) in &self.inputs {
                files.iter_mut().try_for_each(|file| file.begin(input))?;
                for record in 0..*records {
                    let raw = reader.next()?.expect("the records were counted");
                    if let Some(file) = files.get_mut(next_file()?) {
                        file.record(raw)?;
                    }
                    if record % RECORDS_PER_CALL == 0 {
                        // A helper that is busy has been called already.
                        _ = helpers.next().map(|helper| helper.try_send(()));
                    }
                }
            }
            Ok(())
        })
    }
}
