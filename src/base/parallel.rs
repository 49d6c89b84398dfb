//! Runs a few large jobs side by side.

use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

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
    let next = || lock(&queue).next();
    let work = || {
        while let Some((index, job)) = next() {
            let result = run(job);
            lock(&results).push((index, result));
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

/// Does jobs on a state, in order, while their giver prepares the next. If it can get no thread,
/// each is done as it is given.
pub struct Helper<S, J> {
    state: Arc<Mutex<S>>,
    run: fn(&mut S, J),
    thread: Option<(SyncSender<J>, JoinHandle<()>)>,
}

impl<S: Default + Send + 'static, J: Send + 'static> Helper<S, J> {
    pub fn new(state: S, run: fn(&mut S, J)) -> Self {
        let (state, (jobs, queue)) = (Arc::new(Mutex::new(state)), mpsc::sync_channel(1));
        let shared = Arc::clone(&state);
        let work = move || queue.iter().for_each(|job| run(&mut lock(&shared), job));
        let thread = thread::Builder::new().spawn(work).ok();
        Self {
            state,
            run,
            thread: thread.map(|thread| (jobs, thread)),
        }
    }

    pub fn give(&self, job: J) {
        match &self.thread {
            // Only a panic ends the thread, and `finish` passes that on.
            Some((jobs, _)) => _ = jobs.send(job),
            None => (self.run)(&mut lock(&self.state), job),
        }
    }

    /// The state, once every job is done.
    pub fn finish(self) -> S {
        if let Some((jobs, thread)) = self.thread {
            drop(jobs);
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        std::mem::take(&mut lock(&self.state))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_helper_does_every_job_in_order() {
        let helper = super::Helper::new(vec![0], Vec::push);
        (1..5).for_each(|job| helper.give(job));
        assert_eq!(helper.finish(), [0, 1, 2, 3, 4]);
    }

    #[test]
    fn results_come_in_the_order_of_the_jobs() {
        assert_eq!(super::map(vec![3, 1, 2], |job| job * 2), [6, 2, 4]);
    }
}
