//! Inputs that are missing, damaged, huge, slow or changing.

#![cfg(unix)]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc;
use std::time::Duration;

use crate::support::{MULTIPLE, NINEFOLD, Run, Scratch, UNIQUE, ninefold, pipe};

/// Enough address space for the program, and far less than the inputs here.
const LIMITED: &str = "ulimit -v 400000; ninefold solve -j2";

/// Asserts that a run failed on its input, and said only this about it.
#[track_caller]
fn assert_fails(run: Run, words: &str) {
    let run = run.exits(3).says(words);
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
}

fn archive(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/fixtures/layouts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_missing_file_or_a_directory_fails_before_any_row() {
    let scratch = Scratch::new();
    scratch.write("good", UNIQUE);
    assert_eq!(scratch.run(&["solve", "good", "gone"]).stdout, "");
    assert_fails(scratch.run(&["solve", "good", "gone"]), "gone: No such file or directory");
    assert_fails(scratch.run(&["solve", "."]), ".: it is a directory");
    assert_fails(scratch.shell("ninefold solve < ."), "stdin: Is a directory");
}

#[test]
fn a_cut_or_corrupt_archive_fails() {
    for (name, kind) in
        [("kaggle_9m.csv.gz", "gzip"), ("lines.txt.zst", "zstd"), ("kaggle_archive.zip", "zip")]
    {
        let (scratch, mut bytes) = (Scratch::new(), archive(name));
        scratch.write("cut", &bytes[..bytes.len() - 30]);
        assert_fails(scratch.run(&["solve", "cut"]).says(kind), "cut short");
        assert_fails(pipe(&["solve"], &bytes[..bytes.len() - 30]), "cut short");
        bytes[if kind == "zstd" { 7 } else { 100 }] ^= 0xff;
        assert_fails(pipe(&["solve"], bytes), &format!("the {kind} data is"));
    }
}

#[test]
fn a_binary_file_is_named_as_that() {
    assert_fails(ninefold(&["solve", NINEFOLD]), "it is a binary file");
    assert_fails(ninefold(&["solve", "/dev/zero"]), "it is a binary file");
    assert_fails(pipe(&["solve"], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "it is a binary file");
    assert_fails(pipe(&["solve"], b"\xfd7zXZ\0"), "the xz data is cut short");
    assert_fails(Scratch::new().write("a", UNIQUE).shell("tar -cz a | ninefold solve"), "tar archive");
}

#[test]
fn a_line_that_never_ends_fails_in_flat_memory() {
    let scratch = Scratch::new();
    let limit = "line 1: the line runs past 64 MiB with no end, and a record's limit is 1 MiB";
    assert_fails(scratch.shell(&format!("tr '\\0' 1 < /dev/zero 2>&- | ({LIMITED})")), limit);
    // The rest of the file is a hole, which takes no room on the disk.
    scratch.write("huge", "1".repeat(2 << 20));
    File::options().write(true).open(scratch.path("huge")).unwrap().set_len(3 << 30).unwrap();
    assert_fails(scratch.shell(&format!("{LIMITED} huge")), limit);
}

#[test]
fn a_record_over_the_limit_is_malformed_and_the_next_is_read() {
    let run = pipe(&["solve"], format!("{}\n{UNIQUE}\n", "7".repeat(5 << 20))).exits(1);
    assert_eq!(run.column("detail"), ["the record is longer than the limit of 1 MiB", ""]);
    assert_eq!(run.column("line"), ["1", "2"]);
}

#[test]
fn deep_or_endless_json_gets_an_answer() {
    assert_fails(pipe(&["solve"], "[".repeat(4 << 20)), "the JSON is cut short");
    assert_fails(pipe(&["solve"], "{\"a\":".repeat(1 << 20)), "the JSON is cut short");
    let endless = format!("[{{\"puzzle\": \"{UNIQUE}\"}},\n{{\"puzzle\": \"{}", "1".repeat(2 << 20));
    assert_fails(pipe(&["solve"], endless), "line 2: the record is longer than the limit of 1 MiB");
}

#[test]
fn a_file_truncated_while_it_is_read_fails() {
    let line = format!("{MULTIPLE}\n");
    // Cut far behind the reader, far ahead of it, and within the last page, where no signal is raised.
    let cuts = [0, 70_000, 99_999];
    // Only the first of these maps the file.
    let ways = [&["-j1"][..], &["-j1", "--no-mmap"], &["-j2"]];
    for (lines_left, flags) in cuts.into_iter().flat_map(|cut| ways.map(|flags| (cut, flags))) {
        let scratch = Scratch::new();
        scratch.write("in", line.repeat(100_000));
        let mut child = scratch.command(NINEFOLD).args(["solve", "-q", "in"]).args(flags).spawn().unwrap();
        // The command waits on its full pipe meanwhile, well short of the input's end.
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 1000]).unwrap();
        File::options().write(true).open(scratch.path("in")).unwrap().set_len(82 * lines_left).unwrap();
        let output = child.wait_with_output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), stderr.lines().count()), (Some(3), 1), "{stderr}");
        assert!(stderr.contains("in: the file was truncated while it was being read"), "{stderr}");
    }
}

#[test]
fn a_slow_pipe_is_answered_record_by_record() {
    let layouts = [
        ("", format!("{UNIQUE}\n")),
        ("id,puzzle\n", format!("1,{UNIQUE}\n")),
        ("", format!("{{\"puzzle\":\"{UNIQUE}\"}}\n")),
    ];
    for (header, record) in layouts {
        let scratch = Scratch::new();
        let mut child = scratch.command(NINEFOLD).args(["solve", "--format", "lines"]).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        stdin.write_all(header.as_bytes()).unwrap();
        for _ in 0..3 {
            stdin.write_all(record.as_bytes()).unwrap();
            assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap().len(), 81);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn streams_of_every_kind_read_like_files() {
    let scratch = Scratch::new();
    scratch.write("in", format!("skip this\n{UNIQUE}\n{MULTIPLE}\n"));
    let scripts = [
        "ninefold solve <(cat in)",
        "mkfifo fifo; cat in > fifo & ninefold solve fifo",
        "ninefold solve /dev/stdin < in",
        "{ read -r; ninefold solve; } < in",
    ];
    for script in scripts {
        assert_eq!(scratch.shell(script).exits(0).column("puzzle"), [UNIQUE, MULTIPLE], "{script}");
    }
}

#[test]
fn shards_of_stdin_join_to_the_whole() {
    for input in [format!("{UNIQUE}\n{MULTIPLE}\n").repeat(9).into_bytes(), archive("rrn_splits.zip")] {
        let shard = |k| pipe(&["solve", "--shard", &format!("{k}/4")], &input).exits(0).rows();
        assert_eq!((1..=4).flat_map(shard).collect::<Vec<_>>(), pipe(&["solve"], &input).rows());
    }
}

#[test]
fn a_shard_without_line_numbers_reads_only_its_own_range() {
    let scratch = Scratch::new();
    let lines = format!("{MULTIPLE}\n").repeat(100);
    // Reading through the hole would fail, since it is one endless line.
    let mut file = File::create(scratch.path("in")).unwrap();
    file.write_all(lines.as_bytes()).and_then(|()| file.set_len(82 * 1_000_000 - 1)).unwrap();
    let mut file = File::options().append(true).open(scratch.path("in")).unwrap();
    file.write_all(format!("\n{}", lines.repeat(100)).as_bytes()).unwrap();
    let run = scratch.run(&["solve", "--shard", "1010/1010", "--columns", "puzzle", "in"]).exits(0);
    assert_eq!(run.column("puzzle"), [MULTIPLE; 1000]);
    scratch.run(&["solve", "--shard", "1010/1010", "in"]).exits(3);
}
