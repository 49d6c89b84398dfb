//! Undo and redo for any game: a list of steps and a cursor.

#[derive(Clone, Debug)]
pub struct History<T> {
    steps: Vec<T>,
    /// The steps before the cursor are done; the rest are undone.
    cursor: usize,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self {
            steps: Vec::new(),
            cursor: 0,
        }
    }
}

impl<T> History<T> {
    /// Takes a new step. What was undone can no longer be redone.
    pub fn push(&mut self, step: T) {
        self.steps.truncate(self.cursor);
        self.steps.push(step);
        self.cursor += 1;
    }

    /// The step taken back, if there is one.
    pub fn undo(&mut self) -> Option<&T> {
        self.cursor = self.cursor.checked_sub(1)?;
        self.steps.get(self.cursor)
    }

    /// The step taken again, if there is one.
    pub fn redo(&mut self) -> Option<&T> {
        let step = self.steps.get(self.cursor)?;
        self.cursor += 1;
        Some(step)
    }

    pub fn done(&self) -> &[T] {
        &self.steps[..self.cursor]
    }

    /// The steps done, then the steps undone.
    pub fn steps(&self) -> &[T] {
        &self.steps
    }
}

#[cfg(test)]
mod tests {
    use super::History;

    #[test]
    fn undo_and_redo_stop_at_the_ends() {
        let mut history = History::default();
        history.push('a');
        assert_eq!(history.redo(), None);
        assert_eq!(history.undo(), Some(&'a'));
        assert_eq!(history.undo(), None);
        assert_eq!(history.redo(), Some(&'a'));
    }

    #[test]
    fn a_new_step_drops_what_was_undone() {
        let mut history = History::default();
        "abc".chars().for_each(|step| history.push(step));
        history.undo();
        history.undo();
        history.push('d');
        assert_eq!(history.steps(), ['a', 'd']);
    }
}
