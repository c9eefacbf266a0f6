//! Where results go, and what happens when writing fails.

use std::fs;

use crate::support::*;

fn sample_csv() -> String {
    ninefold(&["solve", SAMPLE]).stdout
}

/// A folder with the sample as `in`, and an earlier result as `out`.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in", fs::read(SAMPLE).unwrap()).write("out", "earlier");
    scratch
}

#[track_caller]
fn assert_untouched(scratch: &Scratch) {
    assert_eq!(scratch.files(), ["in", "out"]);
    assert_eq!(scratch.read("out"), "earlier");
    assert_eq!(scratch.read("in"), fs::read_to_string(SAMPLE).unwrap());
}

#[track_caller]
fn assert_fails(run: Run, message: &str) {
    assert_eq!(run.exits(3).says(message).stderr.lines().count(), 1);
}

#[test]
fn a_file_replaces_the_earlier_one() {
    let scratch = scratch();
    assert_eq!(scratch.run(&["solve", "in", "-o", "out"]).exits(0).stdout, "");
    assert_eq!((scratch.read("out"), scratch.files().len()), (sample_csv(), 2));
    assert_eq!(scratch.run(&["solve", "in", "-o", "-"]).exits(0).stdout, sample_csv());
}

#[test]
fn the_name_implies_format_and_compression_and_each_reads_back() {
    let kinds = [
        ("x.CSV", &b"line,"[..]),
        ("x.tsv", b"line\t"),
        ("x.jsonl", b"{\"line\""),
        ("x.csv.gz", b"\x1f\x8b"),
        ("x.jsonl.zst", b"\x28\xb5\x2f\xfd"),
        ("x.parquet", b"PAR1"),
    ];
    let scratch = scratch();
    let read = |name| scratch.run(&["solve", name, "--columns", "puzzle,solution"]).exits(0).stdout;
    for (name, start) in kinds {
        scratch.run(&["solve", "in", "-o", name]).exits(0);
        assert!(fs::read(scratch.path(name)).unwrap().starts_with(start), "{name}");
        assert_eq!(read(name), read("in"), "{name}");
    }
}

#[test]
fn default_rows_equal_the_same_columns_when_chosen() {
    let scratch = Scratch::new();
    scratch.write("a,'b", [UNIQUE, MULTIPLE, UNSOLVABLE, "12", SOLUTION].join("\n"));
    for (format, limit, files) in [("jsonl", "2", 1), ("jsonl", "1", 2), ("jsonl", "3", 1), ("csv", "2", 2)] {
        let default =
            [&["solve", "--format", format, "--limit", limit][..], &["a,'b"].repeat(files)].concat();
        let names = &"file,line,puzzle,status,solutions,solution,detail"[if files == 1 { 5 } else { 0 }..];
        let chosen = [&default[..], &["--columns", names]].concat();
        assert_eq!(scratch.run(&default).exits(1).stdout, scratch.run(&chosen).exits(1).stdout);
    }
}

#[test]
fn parquet_has_typed_columns_nulls_and_several_row_groups() {
    use parquet::file::reader::{FileReader, SerializedFileReader};
    use parquet::record::Field;

    let scratch = Scratch::new();
    let input = format!("{SOLUTION}\n{UNSOLVABLE}\n").repeat(30_000);
    scratch.pipe(&["solve", "-o", "x.parquet", "--stats", "stats.parquet"], input).exits(0);
    let open = |name| SerializedFileReader::new(fs::File::open(scratch.path(name)).unwrap()).unwrap();
    let values = |file: SerializedFileReader<_>| -> Vec<Vec<Field>> {
        file.into_iter()
            .map(|row| row.unwrap().into_columns().into_iter().map(|(_, value)| value).collect())
            .collect()
    };
    assert!(open("x.parquet").num_row_groups() > 1);
    let rows = values(open("x.parquet"));
    assert!(rows.iter().map(|row| row[0].clone()).eq((1..=60_000).map(Field::Long)));
    let text = |text: &str| Field::Str(text.into());
    assert_eq!(
        rows[59_998][1..],
        [text(SOLUTION), text("unique"), Field::Long(1), text(SOLUTION), Field::Null]
    );
    assert_eq!(rows[59_999][2..], [text("unsolvable"), Field::Long(0), Field::Null, Field::Null]);
    assert!(matches!(values(open("stats.parquet"))[1][8], Field::Double(seconds) if seconds > 0.0));
}

#[test]
fn a_place_that_cannot_be_written_fails_before_any_work() {
    let scratch = scratch();
    assert_fails(scratch.run(&["solve", "in", "-o", "nowhere/x"]), "cannot write nowhere/x: ");
    assert_fails(scratch.run(&["solve", "in", "-o", "."]), "cannot write .: ");
    assert_fails(scratch.run(&["solve", "in", "-o", "new/"]), "cannot write new/: ");
    assert_fails(scratch.run(&["solve", "in", "-o", "out", "--stats", "nowhere/x"]), "nowhere/x");
    assert_fails(scratch.run(&["solve", "in", "-o", "out", "--stats", "./out"]), "two outputs");
    assert_untouched(&scratch);
}

#[test]
fn a_failed_input_leaves_the_earlier_file() {
    let (scratch, elsewhere) = (scratch(), Scratch::new());
    elsewhere.run(&["solve", SAMPLE, "-o", "x.gz"]).exits(0);
    let archive = fs::read(elsewhere.path("x.gz")).unwrap();
    assert_fails(scratch.pipe(&["solve", "in", "-", "-o", "out"], &archive[..archive.len() / 2]), "stdin");
    assert_fails(scratch.run(&["solve", "in", "missing", "-o", "out"]), "missing");
    assert_untouched(&scratch);
}

#[test]
fn input_text_never_becomes_a_formula_or_a_terminal_escape() {
    let dashes = format!("{:-<81}", "-1");
    let fields = ["=1+1", "@A1", "-2.5", &dashes, "\x1b[2J"];
    let rows = fields.map(|field| format!("{UNIQUE},{field}\n")).concat();
    let scratch = Scratch::new();
    scratch.write("=\x1b.csv", format!("puzzle,+note\n{rows}=\x1b{},x\n", &UNIQUE[70..]));
    let solve =
        |format| scratch.run(&["solve", "=\x1b.csv", "-", "--keep-columns", "--format", format]).exits(1);

    let run = solve("csv");
    assert_eq!(run.column("'+note"), ["'=1+1", "'@A1", "-2.5", &dashes, "\\x1b[2J", "x"]);
    assert_eq!(run.column("file"), ["'=\\x1b.csv"; 6]);
    assert!(run.column("puzzle")[5].starts_with("'="));
    for run in [run, solve("jsonl"), scratch.run(&["solve", "=\x1b.csv", "-", "--format", "grid"])] {
        assert!(!(run.stdout + &run.stderr).contains('\x1b'));
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Child;
    use std::time::Duration;

    use super::*;

    #[test]
    fn output_onto_an_input_is_refused() {
        let scratch = scratch();
        for command in [
            "ninefold solve in -o ./in",
            "ninefold solve in --stats in",
            "ninefold check in --pass in",
            "ninefold solve -o in < in",
            "ninefold solve in >> in",
            "ln -s in link; ninefold solve in -o link",
            "ln in link; ninefold solve link -o in",
        ] {
            assert_fails(scratch.shell(&format!("trap 'rm -f link' EXIT; {command}")), "it is also an input");
            assert_untouched(&scratch);
        }
    }

    #[test]
    fn links_and_modes_survive() {
        let scratch = scratch();
        let script = "umask 022; chmod 640 out; mkdir d; ln -s ../out d/link; ln -s new d/dangling
            ninefold solve in -o d/link && ninefold solve in -o d/dangling && cmp out d/new &&
            stat -c '%F %a' d/link d/dangling out d/new";
        let kinds = "symbolic link 777\nsymbolic link 777\nregular file 640\nregular file 644\n";
        assert_eq!(scratch.shell(script).exits(0).stdout, kinds);
        assert_eq!(scratch.read("out"), sample_csv());
        assert_fails(scratch.shell("ln -s loop loop; ninefold solve in -o loop"), "cannot write loop");
    }

    #[test]
    fn fifos_devices_and_descriptors_are_written_in_place() {
        let scratch = scratch();
        let fifo = "mkfifo fifo; cat fifo & ninefold solve in -o fifo && wait && test -p fifo";
        assert_eq!(scratch.shell(fifo).exits(0).stdout, sample_csv());
        assert_eq!(scratch.shell("ninefold solve in -o >(cat)").exits(0).stdout, sample_csv());
        scratch.shell("ninefold solve in -o /dev/null --stats /dev/null && test -c /dev/null").exits(0);
        scratch.shell("ninefold solve in -o /dev/stdout >> out").exits(0);
        assert_eq!(scratch.read("out"), format!("earlier{}", sample_csv()));
    }

    #[test]
    fn a_full_disk_is_one_line_and_exit_3() {
        let scratch = scratch();
        for flags in ["", "--format codegolf", "--format jsonl -j2"] {
            let run = scratch.shell(&format!("ninefold solve in {flags} > /dev/full"));
            assert_fails(run, "cannot write stdout: No space left");
        }
        assert_fails(scratch.shell("ninefold completions bash > /dev/full"), "No space left");
        assert_fails(scratch.shell("ninefold solve in -o out --stats /dev/full"), "/dev/full: No space left");
        assert_fails(scratch.shell("ninefold check in -o out --fail /dev/full"), "/dev/full: No space left");
        let names = ["out", "x.gz", "x.zst", "x.parquet"];
        for name in names {
            let run = scratch.shell(&format!("ulimit -f 1; ninefold solve in -o {name}"));
            assert_fails(run, &format!("cannot write {name}: File too large"));
        }
        assert_untouched(&scratch);
    }

    #[test]
    fn head_ends_quietly_but_a_named_pipe_that_closes_is_a_failure() {
        let scratch = Scratch::new();
        for flags in ["", "-o /dev/stdout", "-o /dev/fd/1"] {
            let script =
                format!("yes {MULTIPLE} | ninefold solve {flags} | head -n 2; exit ${{PIPESTATUS[1]}}");
            let run = scratch.shell(&script);
            assert_eq!((run.code, run.stdout.lines().count(), &*run.stderr), (Some(0), 2, ""));
        }
        let script = format!("mkfifo fifo; head -c 1 fifo & yes {MULTIPLE} | ninefold solve -o fifo");
        assert_fails(scratch.shell(&script), "cannot write fifo: Broken pipe");
    }

    #[test]
    fn many_threads_in_little_address_space_still_finish() {
        let script =
            format!("yes {SOLUTION} | head -n 200000 > in; ulimit -v 200000; ninefold solve in -j64 | wc -l");
        assert_eq!(Scratch::new().shell(&script).says("200,000 unique").stdout, "200001\n");
    }

    #[test]
    fn sixteen_threads_stay_under_100_mib() {
        // The FIFO stays open until the peak has been read, so the process is still there.
        let script = format!(
            "mkfifo in out; ninefold solve -j16 --format lines < in > out & pid=$!; exec 3> in 4< out
             yes {MULTIPLE} | head -n 600000 >&3 & head -n 600000 <&4 > /dev/null
             grep VmHWM /proc/$pid/status; exec 3>&-; wait"
        );
        let run = Scratch::new().shell(&script);
        let kibibytes = run.stdout.split_whitespace().nth(1).and_then(|peak| peak.parse::<u64>().ok());
        assert!(kibibytes.is_some_and(|peak| peak < 100 << 10), "{run:?}");
    }

    #[test]
    fn a_full_stderr_is_no_failure() {
        assert_eq!(scratch().shell("ninefold solve in 2> /dev/full").exits(0).stdout, sample_csv());
    }

    /// Starts `script`, which becomes a `ninefold` that waits on stdin with two files half written.
    fn interrupt(scratch: &Scratch, script: &str, signal: &str) -> Child {
        let script = format!("{script} exec ninefold solve -o out --stats stats.csv");
        let mut child =
            scratch.command("env").args(["--default-signal", "bash", "-c", &script]).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{UNIQUE}").unwrap();
        while scratch.files().len() < 4 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(2));
        }
        scratch.shell(&format!("kill -{signal} {}", child.id())).exits(0);
        child
    }

    #[test]
    fn a_signal_leaves_the_earlier_file_and_nothing_else() {
        for (signal, number) in
            [("HUP", 1), ("INT", 2), ("TERM", 15), ("USR1", 10), ("USR2", 12), ("ALRM", 14)]
        {
            let scratch = scratch();
            let mut child = interrupt(&scratch, "", signal);
            let _still_open = child.stdin.take();
            assert_eq!(child.wait().unwrap().signal(), Some(number));
            assert_untouched(&scratch);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_signal_ends_process_1_of_a_container() {
        let scratch = scratch();
        if scratch.shell("unshare -Urpf true").code != Some(0) {
            return eprintln!("skipped: this system allows no user namespace");
        }
        // The shell becomes `ninefold`, and a child of it sends the signal once the output has been started.
        let script = "(until [ -e .ninefold-* ]; do sleep 0.01; done; kill -TERM 1) & \
                      exec ninefold generate --clues 17 --symmetry rotate90 --timeout 20 -o out";
        scratch.shell(&format!("unshare -Urpf bash -c '{script}'")).exits(128 + 15);
        assert_untouched(&scratch);
    }

    #[test]
    fn a_signal_that_nohup_ignores_stays_ignored() {
        let scratch = scratch();
        assert!(interrupt(&scratch, "trap '' HUP;", "HUP").wait().unwrap().success());
        assert_eq!(rows(&scratch.read("out"))[0]["solution"], SOLUTION);
    }
}

#[test]
fn text_is_not_written_under_the_name_of_a_document() {
    let scratch = Scratch::new();
    scratch.run(&["generate", "-o", "book.pdf"]).exits(2).says("ninefold print");
    scratch.run(&["solve", "-p", UNIQUE, "-o", "solved.xlsx"]).exits(2).says("name it .csv");
    scratch.run(&["solve", "-p", UNIQUE, "-o", "solved.arrow"]).exits(2).says("name it .csv");
    scratch.run(&["solve", "-p", UNIQUE, "-o", "solved.npy"]).exits(2).says("--columns puzzle");
    assert!(scratch.files().is_empty());
}

#[test]
fn an_array_holds_cells_with_their_offset_or_is_not_written() {
    let scratch = Scratch::new();
    let solve = |name, input: &str| {
        scratch.pipe(&["solve", "--columns", "puzzle,solution", "--offset", "1", "-o", name], input)
    };
    solve("x.npy", UNIQUE).exits(0);
    let cells =
        [UNIQUE, SOLUTION].concat().replace('.', "0").bytes().map(|cell| cell - b'0' + 1).collect::<Vec<_>>();
    assert_eq!(fs::read(scratch.path("x.npy")).unwrap()[128..], cells);
    assert_fails(
        solve("y.npy", &format!("{UNIQUE}\n{UNSOLVABLE}\n")),
        "y.npy: in row 2, `solution` is empty",
    );
    assert_eq!(scratch.files(), ["x.npy"]);
}
