use std::collections::BTreeSet;

use tempfile::TempDir;

use super::*;
use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::game::{Action, Game, Sitting};
use crate::puzzle::Position;
use crate::read::Reader;
use crate::search::{Keep, Options};

const PUZZLE: &str = "catx\ndogx\nhenx\nowlx\npigx\nramx\n\ncat\ndog\nhen\nowl\npig\nram\nxxxxxx";
const SPARE: OtherWork = OtherWork::Spare(":save!");

fn store(folder: &TempDir) -> Store {
    Store {
        state_folder: Some(folder.path().join("state")),
        ..Store::default()
    }
}

fn open(bytes: &[u8]) -> Result<Game> {
    let (progress, keep) = (&Progress::default(), Keep::First(9));
    let reading = Reader::new(None, progress).puzzle(bytes)?;
    Ok(open_game(
        reading,
        Options {
            keep,
            ..Options::default()
        },
        progress,
    )?
    .0)
}

fn found(game: &Game) -> BTreeSet<String> {
    game.finds().map(|find| find.word.clone()).collect()
}

/// The saved game of the puzzle after these actions.
fn after(actions: &[Action]) -> String {
    let mut game = open(PUZZLE.as_bytes()).unwrap();
    for action in actions {
        game.apply(action.clone(), &Progress::default()).unwrap();
    }
    game.save(&Sitting::default()).unwrap()
}

fn claim(row: usize) -> Action {
    Action::Claim(Position { row, col: 0 }, Position { row, col: 2 })
}

fn finds_in_all_files(folder: &TempDir) -> BTreeSet<String> {
    let files = ["", "state"]
        .iter()
        .flat_map(|inner| fs::read_dir(folder.path().join(inner)));
    let games = files
        .flatten()
        .flatten()
        .flat_map(|file| fs::read(file.path()));
    games
        .flat_map(|bytes| found(&open(&bytes).unwrap()))
        .collect()
}

/// One run of `play`.
struct Window {
    game: Game,
    keeper: Keeper,
}

impl Window {
    /// It resumes the saved game, a kept one, or nothing.
    fn open(folder: &TempDir, saved: Option<&Path>) -> Self {
        let mut keeper = Keeper::default();
        (keeper.store, keeper.shelf) = (store(folder), Shelf::Games);
        let (game, source) = if let Some(path) = saved.filter(|path| path.exists()) {
            let text = fs::read_to_string(path).unwrap();
            let json = saved::open(&text, saved::Kind::WordSearch)
                .unwrap()
                .unwrap()
                .into();
            (
                open(text.as_bytes()).unwrap(),
                Source::Saved {
                    path: path.into(),
                    json,
                },
            )
        } else if let Some(game) = keeper.store.resume(Shelf::Games, "", open) {
            (game, Source::Kept)
        } else {
            (open(PUZZLE.as_bytes()).unwrap(), Source::File)
        };
        keeper.begin(&game, source);
        Self { game, keeper }
    }

    fn act(&mut self, action: Action) {
        _ = self.game.apply(action, &Progress::default());
        self.keeper.follow(&self.game, &Sitting::default());
    }
}

#[test]
fn every_find_that_was_not_given_up_is_in_some_file() {
    for seed in 0..40 {
        let (folder, mut random) = (TempDir::new().unwrap(), Random::new(seed, 0));
        let (path, sitting) = (folder.path().join("g.save"), Sitting::default());
        let mut windows = [Window::open(&folder, None), Window::open(&folder, None)];
        let mut owed = BTreeSet::new();
        for step in 0..25 {
            let window = &mut windows[random.below(2)];
            let before = found(&window.game);
            match random.below(10) {
                0..4 => {
                    window.act(claim(random.below(6)));
                    owed.extend(&found(&window.game) - &before);
                }
                4 => {
                    window.act(Action::Undo);
                    owed = &owed - &(&before - &found(&window.game));
                }
                5 | 6 => _ = window.keeper.save(&window.game, &sitting, &path, SPARE),
                // An exit, and then a kill.
                7 => {
                    window.keeper.put_away(&window.game, &sitting);
                    *window = Window::open(&folder, None);
                }
                _ => *window = Window::open(&folder, random.pick(&[None, Some(&*path)])),
            }
            assert_eq!(
                &owed - &finds_in_all_files(&folder),
                BTreeSet::new(),
                "{seed}, {step}"
            );
        }
    }
}

#[test]
fn a_win_forgets_only_its_own_game() {
    let folder = TempDir::new().unwrap();
    Window::open(&folder, None).act(claim(0));
    let (mut winner, mut other) = (Window::open(&folder, None), Window::open(&folder, None));
    other.act(Action::Find("tg".into()));
    winner.act(Action::Solve);
    assert_eq!(
        finds_in_all_files(&folder),
        ["cat", "tg"].map(String::from).into()
    );
    other.act(Action::Solve);
    assert_eq!(finds_in_all_files(&folder), BTreeSet::new());
}

#[test]
fn a_save_replaces_only_what_it_holds_too() {
    let set = || Action::Set("1,4=s".parse().unwrap());
    let list = Action::List(["cat"].into_iter().collect());
    for (old, new, is_replaced) in [
        (vec![claim(0)], vec![claim(1), claim(0)], true),
        (vec![claim(0), Action::Undo], vec![claim(1)], true),
        (vec![claim(0)], vec![set(), claim(0)], true),
        (vec![claim(0), claim(1)], vec![claim(0)], false),
        (vec![set()], vec![claim(0)], false),
        (vec![], vec![list], false),
    ] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("g.save");
        fs::write(&path, after(&old)).unwrap();
        let saved = Store::default().save(&path, &after(&new), SPARE);
        assert_eq!(saved.is_ok(), is_replaced, "{old:?} by {new:?}");
        Store::default()
            .save(&path, &after(&new), OtherWork::Replace)
            .unwrap();
    }
}

#[test]
fn insisting_spares_a_read_only_game_and_any_other_file() {
    let folder = TempDir::new().unwrap();
    let (game, notes) = (folder.path().join("g.save"), folder.path().join("notes"));
    fs::write(&game, after(&[])).unwrap();
    fs::write(&notes, "mine").unwrap();
    let mut permissions = game.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&game, permissions).unwrap();
    for (path, cause) in [(game, "read-only"), (notes, "not a saved game")] {
        let refusal = Store::default()
            .save(&path, &after(&[]), OtherWork::Replace)
            .unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn games_that_end_at_once_all_count() {
    let folder = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| store(&folder).change_record(|record| record.add(&Sitting::default())));
        }
    });
    assert_eq!(store(&folder).record().unwrap().solved, 8);
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_and_never_written_over() {
    let folder = TempDir::new().unwrap();
    let (mut store, state) = (store(&folder), folder.path().join("state"));
    let newer = after(&[]).replace("\"version\":2", "\"version\":99");
    fs::create_dir(&state).unwrap();
    for (number, text) in [(1, "{\"form"), (2, &newer)] {
        fs::write(state.join("record.json"), text).unwrap();
        fs::write(state.join("a.save"), text).unwrap();
        store
            .change_record(|record| record.add(&Sitting::default()))
            .unwrap();
        assert!(store.resume(Shelf::Games, "", open).is_none());
        for name in ["record.json", "a.save"] {
            let aside = state.join(format!("{name}.aside-{number}"));
            assert_eq!(fs::read_to_string(aside).unwrap(), text);
        }
    }
    let notes = store.take_notes();
    assert!(notes.len() == 4 && notes[3].contains("newer"), "{notes:?}");
}

#[cfg(unix)]
#[test]
fn the_state_folder_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TempDir::new().unwrap();
    Window::open(&folder, None).act(claim(0));
    let mode = folder
        .path()
        .join("state")
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o700);
}
