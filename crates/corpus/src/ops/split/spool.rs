//! Where records wait until the last one has been seen, since only then are their parts known.

use std::io::{self, BufReader, Read, Seek, Write};
use std::sync::{Arc, mpsc};
use std::thread;

use tempfile::SpooledTempFile;

use crate::ops::classes::SpillError;
use crate::ops::copies::Copies;
use crate::read::Part;
use crate::run::Result;

/// Small inputs need no temporary file.
const IN_MEMORY: usize = 1 << 20;

/// How many records are copied between calls on the other threads to compress them.
const RECORDS_PER_CALL: u64 = 1024;

/// Appends a record as the spool holds it: its length in four bytes, and itself.
pub(super) fn pack(raw: &[u8], packed: &mut Vec<u8>) {
    packed.extend((raw.len() as u32).to_le_bytes());
    packed.extend(raw);
}

pub(super) struct Spool {
    file: SpooledTempFile,
    /// Each input, and how many records it has.
    inputs: Vec<(Arc<Part>, u64)>,
}

impl Spool {
    pub(super) fn new() -> Self {
        Self { file: SpooledTempFile::new(IN_MEMORY), inputs: Vec::new() }
    }

    /// Takes the next `count` [packed](pack) records, which come from `input`.
    pub(super) fn push(
        &mut self,
        input: &Arc<Part>,
        count: u64,
        packed: &[u8],
    ) -> std::result::Result<(), SpillError> {
        match self.inputs.last_mut() {
            Some((last, records)) if Arc::ptr_eq(last, input) => *records += count,
            _ => self.inputs.push((input.clone(), count)),
        }
        Ok(self.file.write_all(packed)?)
    }

    /// Copies each record to the file whose index `next_file` gives, if there is one with that index.
    pub(super) fn deal(
        mut self,
        files: &mut [Copies],
        threads: usize,
        mut next_file: impl FnMut() -> Result<usize>,
    ) -> Result<()> {
        self.file.rewind().map_err(SpillError::from)?;
        let (mut reader, mut raw) = (BufReader::with_capacity(1 << 16, self.file), Vec::new());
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
                    unpack(&mut reader, &mut raw).map_err(SpillError::from)?;
                    files.get_mut(next_file()?).map_or(Ok(()), |file| file.record(&raw))?;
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

fn unpack(reader: &mut impl Read, raw: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 4];
    reader.read_exact(&mut length)?;
    raw.resize(u32::from_le_bytes(length) as usize, 0);
    reader.read_exact(raw)
}
