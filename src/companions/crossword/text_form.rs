//! Our text form: `rows cols`, then a line per word with its row letter, column, direction, answer
//! and clue.

use super::{
    Crossword, CrosswordError, Direction, Entry, LARGEST_SIDE, Square, inconsistent, row_name,
};
use crate::text::{self, excerpt};

pub fn read(text: &str) -> Result<Crossword, CrosswordError> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let Some((number, size)) = lines.next() else {
        return inconsistent("the file is empty");
    };
    let mut crossword =
        empty_board(size).map_err(|problem| CrosswordError::Line(number, problem))?;
    for (number, line) in lines {
        add_word(&mut crossword, line).map_err(|problem| CrosswordError::Line(number, problem))?;
    }
    Ok(crossword)
}

fn empty_board(line: &str) -> Result<Crossword, String> {
    let side = |field: &str| {
        field
            .parse()
            .ok()
            .filter(|side| (1..=LARGEST_SIDE).contains(side))
    };
    match line.split_whitespace().map(side).collect::<Vec<_>>()[..] {
        [Some(rows), Some(cols)] => Ok(Crossword {
            rows,
            cols,
            squares: vec![None; rows * cols],
            ..Crossword::default()
        }),
        _ => Err(format!(
            "expected the rows and columns, each from 1 to {LARGEST_SIDE}, not {}",
            excerpt(line)
        )),
    }
}

fn add_word(crossword: &mut Crossword, line: &str) -> Result<(), String> {
    let (rows, cols) = (crossword.rows, crossword.cols);
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [row, col, direction, answer, clue @ ..] = &fields[..] else {
        return Err("expected a row letter, a column, across or down, an answer and a clue".into());
    };
    let row = (0..rows)
        .find(|&index| row_name(index).eq_ignore_ascii_case(row))
        .ok_or_else(|| {
            format!(
                "{} is not a row from a to {}",
                excerpt(row),
                row_name(rows - 1)
            )
        })?;
    let col = col
        .parse()
        .ok()
        .filter(|&col: &usize| col < cols)
        .ok_or_else(|| format!("{} is not a column from 0 to {}", excerpt(col), cols - 1))?;
    let direction = Direction::named(direction)
        .ok_or_else(|| format!("{} is neither across nor down", excerpt(direction)))?;
    let letters: Vec<&str> = text::written_letters(answer).collect();
    let (room, stride) = if direction == Direction::Across {
        (cols - col, 1)
    } else {
        (rows - row, cols)
    };
    if !text::has_letter(answer) || text::printable(answer) != *answer {
        return Err(format!(
            "the answer {} is not made of letters",
            excerpt(answer)
        ));
    }
    if letters.len() > room {
        return Err(format!(
            "{} leaves the board: it has {} letters and room for {room}",
            excerpt(answer),
            letters.len()
        ));
    }
    let squares: Vec<usize> = (0..letters.len())
        .map(|count| row * cols + col + count * stride)
        .collect();
    for (&index, letter) in squares.iter().zip(letters) {
        let square = Square::new(Some(letter));
        if *crossword.squares[index].get_or_insert(square.clone()) != square {
            let other = crossword
                .entries
                .iter()
                .position(|entry| entry.squares.contains(&index))
                .unwrap_or(0);
            return Err(format!(
                "{} clashes with word {other} at {}",
                excerpt(answer),
                crossword.name_of(index)
            ));
        }
    }
    let label = crossword.entries.len().to_string();
    crossword.entries.push(Entry {
        label,
        direction,
        squares,
        clue: Some(clue.join(" ")),
        ..Entry::default()
    });
    Ok(())
}
