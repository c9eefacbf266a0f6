//! The order, the bound and the ways of ending of the parallel loop.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{anyhow, ensure};

use super::ordered::Tasks;
use super::{Cancel, Cancelled, Result, Runner, Turn};

fn runner(threads: usize) -> Runner {
    Runner::new(threads, &Cancel::new())
}

/// Runs `work` on each task, and gathers the numbers that it pushes. Fails once there are `enough`.
fn gather(
    runner: Runner,
    tasks: impl Tasks<Task = u64>,
    enough: usize,
    work: impl Fn(u64, &mut Turn<Vec<u64>>) -> Result<()> + Sync,
) -> (Vec<u64>, Result<()>) {
    let mut all = Vec::new();
    let consume = |product: &mut Vec<u64>| {
        all.append(product);
        ensure!(all.len() < enough, "enough");
        Ok(())
    };
    let ended = runner.run(tasks, Vec::new, || &work, consume);
    (all, ended.map(drop))
}

fn echo_unevenly(task: u64, turn: &mut Turn<Vec<u64>>) -> Result<()> {
    thread::sleep(Duration::from_micros(task * 7919 % 200));
    turn.push(task);
    Ok(())
}

#[test]
fn products_come_in_order_on_any_number_of_threads() {
    for (threads, tasks) in [(1, 50), (2, 0), (2, 1), (2, 300), (9, 300)] {
        let (all, ended) = gather(runner(threads), (0..tasks).map(Ok), usize::MAX, echo_unevenly);
        assert!(ended.is_ok());
        assert_eq!(all, Vec::from_iter(0..tasks));
    }
}

#[test]
fn the_consumer_can_end_endless_tasks() {
    let (all, ended) = gather(runner(4), (0..).map(Ok), 40, echo_unevenly);
    assert_eq!((all, ended.unwrap_err().to_string()), ((0..40).collect(), "enough".into()));
}

#[test]
fn an_error_comes_after_everything_before_it() {
    let cut = (0..).map(|task| if task < 30 { Ok(task) } else { Err(anyhow!("cut at {task}")) });
    let (all, ended) = gather(runner(4), cut, usize::MAX, echo_unevenly);
    assert_eq!((all, ended.unwrap_err().to_string()), ((0..30).collect(), "cut at 30".into()));

    let (all, ended) = gather(runner(4), (0..).map(Ok), usize::MAX, |task, turn| {
        ensure!(task < 30, "failed at {task}");
        echo_unevenly(task, turn)
    });
    assert_eq!((all, ended.unwrap_err().to_string()), ((0..30).collect(), "failed at 30".into()));
}

#[test]
fn flushed_parts_keep_their_order() {
    let (all, _) = gather(runner(4), (0..).map(Ok), 200, |task, turn| {
        for part in 0..5 {
            echo_unevenly(task * 5 + part, turn)?;
            if part % 2 == 1 {
                turn.flush()?;
            }
        }
        Ok(())
    });
    assert_eq!(all, Vec::from_iter(0..200));
}

#[test]
fn a_slow_task_holds_back_a_bounded_number() {
    for (lookahead, window) in [(0, 14), (100, 114)] {
        let started = AtomicU64::new(0);
        let (all, _) =
            gather(runner(3).with_lookahead(lookahead), (0..500).map(Ok), usize::MAX, |task, turn| {
                started.fetch_add(1, Ordering::SeqCst);
                if task == 0 {
                    while started.load(Ordering::SeqCst) < window {
                        thread::yield_now();
                    }
                    thread::sleep(Duration::from_millis(20));
                    turn.push(started.load(Ordering::SeqCst));
                }
                Ok(())
            });
        assert_eq!(all, [window]);
    }
}

#[test]
fn cancelling_reaches_a_task_under_way_and_drops_its_product() {
    let cancel = Cancel::new();
    let runner = Runner::new(3, &cancel);
    let stop = runner.stop_flag();
    let (all, ended) = gather(runner, (0..).map(Ok), usize::MAX, |task, turn| {
        while task == 2 && !stop.load(Ordering::Relaxed) {
            thread::yield_now();
        }
        if task == 5 {
            cancel.cancel();
        }
        echo_unevenly(task, turn)
    });
    assert!(ended.unwrap_err().is::<Cancelled>() && [0, 1].starts_with(&all));
}

#[test]
fn a_run_that_fails_cancels_no_other() {
    let cancel = Cancel::new();
    assert!(gather(Runner::new(2, &cancel), (0..).map(Ok), 3, echo_unevenly).1.is_err());
    assert!(gather(Runner::new(2, &cancel), (0..9).map(Ok), usize::MAX, echo_unevenly).1.is_ok());
}

#[test]
fn a_panic_is_raised_and_hangs_nothing() {
    let fail = |task, _: &mut Turn<Vec<u64>>| if task == 5 { panic!("on purpose") } else { Ok(()) };
    assert!(std::panic::catch_unwind(|| gather(runner(3), (0..).map(Ok), usize::MAX, fail)).is_err());
}
