//! Runs a few large jobs side by side.

use std::sync::{Mutex, PoisonError};
use std::thread;

const MOST_THREADS: usize = 8;

/// How many jobs to make of `work`, if each should have at least `least_per_job` of it.
pub fn job_count(work: usize, least_per_job: usize) -> usize {
    match (work / least_per_job).min(MOST_THREADS) {
        0 | 1 => 1,
        useful => thread::available_parallelism()
            .map_or(1, usize::from)
            .min(useful),
    }
}

/// The result of each job, in order. A job that can get no thread runs on this one.
pub fn map<J: Send, R: Send>(jobs: Vec<J>, run: impl Fn(J) -> R + Sync) -> Vec<R> {
    let helpers = jobs.len().saturating_sub(1);
    let (queue, results) = (
        Mutex::new(jobs.into_iter().enumerate()),
        Mutex::new(Vec::new()),
    );
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while let Some((index, job)) = next() {
            let result = run(job);
            results
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((index, result));
        }
    };
    thread::scope(|scope| {
        for _ in 0..helpers {
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_come_in_the_order_of_the_jobs() {
        assert_eq!(super::map(vec![3, 1, 2], |job| job * 2), [6, 2, 4]);
    }
}
