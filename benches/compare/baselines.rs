//! The usual ways to search. Each prints what `solve --count` prints.

use std::io::{self, Write};

use aho_corasick::AhoCorasick;
use memchr::memmem::Finder;

const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

pub fn run(name: &str, file: &[u8], words: &str) -> io::Result<()> {
    let rows: Vec<&[u8]> = file
        .trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .skip(1)
        .collect();
    let words: Vec<&str> = words.lines().collect();
    let mut patterns: Vec<(usize, Vec<u8>)> = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let reverse: Vec<u8> = word.bytes().rev().collect();
        patterns.extend((reverse != word.as_bytes()).then_some((index, reverse)));
        patterns.push((index, word.as_bytes().into()));
    }
    let (mut counts, mut out) = (vec![0; words.len()], io::BufWriter::new(io::stdout()));
    match name {
        "textbook" => patterns
            .iter()
            .for_each(|(word, pattern)| counts[*word] += textbook(&rows, pattern)),
        "trie" => {
            counts = bent(&rows, &words);
            return words
                .iter()
                .zip(counts)
                .filter(|found| found.1 > 0)
                .try_for_each(|(word, _)| writeln!(out, "{word}\t1"))
                .and_then(|()| out.flush());
        }
        "memmem" => {
            let lines = laid_out(&rows);
            patterns.iter().for_each(|(word, pattern)| {
                counts[*word] += Finder::new(pattern).find_iter(&lines).count()
            });
        }
        _ => {
            let automaton = AhoCorasick::new(patterns.iter().map(|(_, pattern)| pattern))
                .map_err(io::Error::other)?;
            automaton
                .find_overlapping_iter(&laid_out(&rows))
                .for_each(|found| counts[patterns[found.pattern()].0] += 1);
        }
    }
    words
        .iter()
        .zip(counts)
        .try_for_each(|(word, count)| writeln!(out, "{word}\t{count}"))?;
    out.flush()
}

fn cell(rows: &[&[u8]], row: isize, col: isize) -> Option<u8> {
    rows.get(row as usize)?.get(col as usize).copied()
}

/// From every cell that holds the first letter, walks each way while the letters agree.
fn textbook(rows: &[&[u8]], pattern: &[u8]) -> usize {
    let mut count = 0;
    for (row, letters) in (0..).zip(rows) {
        for (col, _) in (0..)
            .zip(*letters)
            .filter(|(_, letter)| **letter == pattern[0])
        {
            let agrees = |(down, across): &(isize, isize)| {
                (0..).zip(pattern).all(|(step, &letter)| {
                    cell(rows, row + step * down, col + step * across) == Some(letter)
                })
            };
            count += STEPS.into_iter().filter(agrees).count();
        }
    }
    count
}

/// Every row, column and diagonal as a line of one text.
fn laid_out(rows: &[&[u8]]) -> Vec<u8> {
    let (height, width) = (rows.len() as isize, rows[0].len() as isize);
    let mut text = Vec::with_capacity(4 * (rows.len() + 2) * (rows[0].len() + 2));
    for (down, across) in STEPS {
        let top = (0..width).map(|col| (0, col)).filter(|_| down == 1);
        let side = (down..height)
            .map(|row| (row, if across < 0 { width - 1 } else { 0 }))
            .filter(|_| across != 0);
        for (row, col) in top.chain(side) {
            text.extend((0..).map_while(|step| cell(rows, row + step * down, col + step * across)));
            text.push(b'\n');
        }
    }
    text
}

/// A node's child for each letter, then none for a border or a cell in use, then its word from 1.
type Node = [u32; 28];
const CLOSED: u8 = 26;

/// The usual Boggle solver: a trie of the whole list, and a depth-first walk from every cell.
fn bent(rows: &[&[u8]], words: &[&str]) -> Vec<usize> {
    let mut trie: Vec<Node> = vec![[0; 28]];
    for (number, word) in (1..).zip(words) {
        let mut node = 0;
        for letter in word.bytes().map(|letter| usize::from(letter - b'a')) {
            if trie[node][letter] == 0 {
                trie[node][letter] = trie.len() as u32;
                trie.push([0; 28]);
            }
            node = trie[node][letter] as usize;
        }
        trie[node][27] = number;
    }
    let (width, mut found) = (rows[0].len() + 1, vec![0; words.len() + 1]);
    let letters = rows
        .iter()
        .flat_map(|row| row.iter().map(|letter| letter - b'a').chain([CLOSED]));
    let mut grid = [
        vec![CLOSED; width + 1],
        letters.collect(),
        vec![CLOSED; width + 1],
    ]
    .concat();
    (0..grid.len()).for_each(|at| walk(&mut grid, width, at, &trie, 0, &mut found));
    found.split_off(1)
}

fn walk(
    grid: &mut [u8],
    width: usize,
    at: usize,
    trie: &[Node],
    parent: usize,
    found: &mut [usize],
) {
    let (letter, node) = (grid[at], trie[parent][usize::from(grid[at])] as usize);
    if node != 0 {
        (found[trie[node][27] as usize], grid[at]) = (1, CLOSED);
        for next in [at - width, at, at + width]
            .into_iter()
            .flat_map(|middle| middle - 1..middle + 2)
        {
            if trie[node][usize::from(grid[next])] != 0 {
                walk(grid, width, next, trie, node, found);
            }
        }
        grid[at] = letter;
    }
}
