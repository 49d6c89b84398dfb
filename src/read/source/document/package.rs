//! The zip file that every document is: its parts, the links between them, and its pictures.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::xml::{Xml, damaged};
use crate::base::memory;
use crate::read::error::ReadError;

/// Of all the XML that is read. Word takes about 400 bytes and 22 tags for a styled cell.
const LARGEST_XML: u64 = 128 << 20;
const MOST_TAGS: usize = 8_000_000;
/// Both in the file and times that one is opened.
const MOST_PARTS: usize = 10_000;
const MOST_LINKS: usize = 100_000;
/// Pictures past these two are passed over.
const MOST_PICTURES: usize = 32;
const LARGEST_PICTURES: u64 = 64 << 20;

struct Link {
    /// The last word of its type, such as `styles`.
    kind: String,
    part: String,
}

/// The relationships of one part, by their ids.
pub struct Links(BTreeMap<String, Link>);

impl Links {
    pub fn part(&self, id: Option<String>) -> Option<&str> {
        Some(&self.0.get(&id?)?.part)
    }

    pub fn of_kind(&self, kind: &str) -> impl Iterator<Item = &str> {
        self.0
            .values()
            .filter(move |link| link.kind == kind)
            .map(|link| link.part.as_str())
    }
}

pub struct Part {
    pub text: String,
    pub links: Links,
}

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// By name in lower case, since writers differ in case and slashes.
    indices: BTreeMap<String, usize>,
    pictures: Vec<usize>,
    unpacked: u64,
    tags: usize,
    opened: usize,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        // Counted by their mark, because opening the archive makes room for them all.
        if memchr::memmem::find_iter(bytes, b"PK\x01\x02")
            .nth(MOST_PARTS)
            .is_some()
        {
            return Err(ReadError::TooMany(MOST_PARTS, "parts"));
        }
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let names = archive.file_names().enumerate();
        let indices = names
            .filter_map(|(at, name)| Some((resolved("", &name.ok()?), at)))
            .collect();
        Ok(Self {
            archive,
            indices,
            pictures: Vec::new(),
            unpacked: 0,
            tags: 0,
            opened: 0,
        })
    }

    pub fn has(&self, part: &str) -> bool {
        self.indices.contains_key(part)
    }

    /// `None` if it is larger than `room`. Reading it to its end checks its checksum.
    fn bytes(&mut self, index: usize, room: u64) -> Result<Option<Vec<u8>>, ReadError> {
        let part = self.archive.by_index(index).map_err(damaged)?;
        if part.size() > room {
            return Ok(None);
        }
        let mut bytes = memory::with_capacity(part.size() as usize)?;
        part.take(room + 1)
            .read_to_end(&mut bytes)
            .map_err(damaged)?;
        Ok((bytes.len() as u64 <= room).then_some(bytes))
    }

    pub fn text(&mut self, part: &str) -> Result<String, ReadError> {
        let &index = self
            .indices
            .get(part)
            .ok_or_else(|| damaged(format!("no {part}")))?;
        let bytes = self.bytes(index, LARGEST_XML - self.unpacked)?;
        let bytes = bytes.ok_or(ReadError::TooLarge("unpacks to", LARGEST_XML >> 20))?;
        self.unpacked += bytes.len() as u64;
        self.tags += bytes
            .iter()
            .filter(|byte| matches!(byte, b'<' | b'&'))
            .count();
        self.opened += 1;
        match () {
            () if self.tags > MOST_TAGS => Err(ReadError::TooMany(MOST_TAGS, "tags")),
            () if self.opened > MOST_PARTS => Err(ReadError::TooMany(MOST_PARTS, "parts")),
            () => String::from_utf8(bytes).map_err(damaged),
        }
    }

    pub fn part(&mut self, name: &str) -> Result<Part, ReadError> {
        Ok(Part {
            text: self.text(name)?,
            links: self.links(name)?,
        })
    }

    /// Those of the package itself, for an empty name.
    pub fn links(&mut self, part: &str) -> Result<Links, ReadError> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let (list, mut links) = (
            resolved(folder, &format!("_rels/{name}.rels")),
            BTreeMap::new(),
        );
        if self.has(&list) {
            let text = self.text(&list)?;
            let (mut xml, root) = Xml::open(&text)?;
            while let Some(link) = xml.child(&root)? {
                let [id, kind, target] =
                    ["Id", "Type", "Target"].map(|name| link.get(name).unwrap_or_default());
                let kind = kind.rsplit('/').next().unwrap_or("").into();
                links.insert(
                    id,
                    Link {
                        kind,
                        part: resolved(folder, &target),
                    },
                );
                if links.len() > MOST_LINKS {
                    return Err(ReadError::TooMany(MOST_LINKS, "links"));
                }
            }
        }
        Ok(Links(links))
    }

    pub fn show_picture(&mut self, part: &str) {
        if let Some(&index) = self.indices.get(&resolved("", part))
            && self.pictures.len() < MOST_PICTURES
            && !self.pictures.contains(&index)
        {
            self.pictures.push(index);
        }
    }

    /// Those that were shown.
    pub fn pictures(mut self) -> Result<Vec<Vec<u8>>, ReadError> {
        let (mut pictures, mut room) = (Vec::new(), LARGEST_PICTURES);
        for index in std::mem::take(&mut self.pictures) {
            let Some(bytes) = self.bytes(index, room)? else {
                continue;
            };
            room -= bytes.len() as u64;
            pictures.push(bytes);
        }
        Ok(pictures)
    }
}

/// The name of the part that `target` means, seen from `folder`.
fn resolved(folder: &str, target: &str) -> String {
    /// No real name is this long, and a link must be cheap to follow.
    const LONGEST_NAME: usize = 500;
    let (folder, mut steps) = (
        if target.starts_with('/') { "" } else { folder },
        Vec::new(),
    );
    if folder.len() + target.len() > LONGEST_NAME {
        return String::new();
    }
    for step in folder.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/").replace("%20", " ").to_ascii_lowercase()
}
