//! The little of CSS that decides whether text is seen, and where its lines end.

use std::collections::HashMap;

/// Later selectors are ignored. The largest frameworks have a tenth of this.
const MOST_SELECTORS: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Display {
    None,
    Inline,
    Block,
    /// Its children stand side by side, each in a box of its own.
    Boxes,
}

/// Of two values the one with the higher rank wins: `!important`, then weight, then order.
type Ranked<T> = Option<((bool, usize, usize), T)>;

#[derive(Clone, Copy, Default)]
pub struct CssStyle {
    pub display: Ranked<Display>,
    pub is_invisible: Ranked<bool>,
    pub keeps_spaces: Ranked<bool>,
    /// Of a CSS grid.
    pub columns: Ranked<usize>,
}

impl CssStyle {
    fn parse(declarations: &str, weight: usize, order: usize) -> Self {
        let mut style = Self::default();
        for (property, value) in declarations
            .split(';')
            .filter_map(|one| one.split_once(':'))
        {
            let rank = (value.contains('!'), weight, order);
            let value = value
                .split('!')
                .next()
                .unwrap_or("")
                .trim()
                .to_ascii_lowercase();
            match property.trim().to_ascii_lowercase().as_str() {
                "display" => style.display = Some((rank, display(&value))),
                "visibility" => style.is_invisible = Some((rank, value != "visible")),
                "white-space" => style.keeps_spaces = Some((rank, value.starts_with("pre"))),
                "grid-template-columns" => style.columns = columns(&value).map(|n| (rank, n)),
                _ => {}
            }
        }
        style
    }

    fn and(self, other: Self) -> Self {
        Self {
            display: self.display.max(other.display),
            is_invisible: self.is_invisible.max(other.is_invisible),
            keeps_spaces: self.keeps_spaces.max(other.keeps_spaces),
            columns: self.columns.max(other.columns),
        }
    }
}

fn display(value: &str) -> Display {
    match value {
        "none" => Display::None,
        "flex" | "grid" => Display::Boxes,
        _ if value.starts_with("inline") => Display::Inline,
        _ => Display::Block,
    }
}

/// Of `repeat(10, 2em)` or `2em 2em 2em`.
fn columns(value: &str) -> Option<usize> {
    match value.strip_prefix("repeat(") {
        Some(rest) => rest.split(',').next()?.trim().parse().ok(),
        None => (!value.contains('(')).then(|| value.split_whitespace().count()),
    }
    .filter(|&count| count > 1)
}

/// The rules of a page's `<style>` elements.
#[derive(Default)]
pub struct Rules {
    /// By the element's name, which may be empty, and then by `.class` or `#id`.
    styles: HashMap<String, HashMap<String, CssStyle>>,
    count: usize,
}

impl Rules {
    pub fn add(&mut self, css: &str) {
        let mut pieces = css.split("/*");
        let first = pieces.next();
        let css: String = first
            .into_iter()
            .chain(pieces.filter_map(|p| Some(p.split_once("*/")?.1)))
            .collect();
        // How many blocks are open that do not hold on every screen, such as `@media print`.
        let (mut skipped, mut selectors) = (0_usize, "");
        for piece in css.split_inclusive(['{', '}']) {
            if let Some(before) = piece.strip_suffix('{') {
                selectors = before.rsplit(';').next().unwrap_or("").trim();
                let is_other = selectors.starts_with('@') && selectors != "@media screen";
                skipped += usize::from(skipped > 0 || is_other);
            } else if skipped > 0 {
                skipped -= 1;
            } else {
                self.add_rule(std::mem::take(&mut selectors), piece.trim_end_matches('}'));
            }
        }
    }

    fn add_rule(&mut self, selectors: &str, declarations: &str) {
        // For `.class`, `.class.class`, and `#id`.
        let styles = [1, 2, 3].map(|weight| CssStyle::parse(declarations, weight, self.count));
        for selector in selectors
            .split(',')
            .map(str::trim)
            .take(MOST_SELECTORS - self.count)
        {
            let is_simple = selector
                .chars()
                .all(|c| c.is_alphanumeric() || ".#-_".contains(c));
            let Some(last) = selector.rfind(['.', '#']).filter(|_| is_simple) else {
                continue;
            };
            let (name, key) = selector.split_at(last);
            let (name, style) = match styles[1].display {
                _ if !name.contains(['.', '#']) => {
                    (name, styles[2 * key.starts_with('#') as usize])
                }
                // Only the `.open` of `.tab.open` is matched, so it may show but never hide.
                Some((_, Display::None)) | None => continue,
                display => (
                    "",
                    CssStyle {
                        display,
                        ..CssStyle::default()
                    },
                ),
            };
            let of_name = self.styles.entry(name.to_ascii_lowercase()).or_default();
            let known = of_name.entry(key.into()).or_default();
            *known = known.and(style);
            self.count += 1;
        }
    }

    pub fn style(&self, name: &str, id: &str, classes: &str, inline: &str) -> CssStyle {
        let mut style = CssStyle::parse(inline, usize::MAX, 0);
        for styles in ["", name]
            .into_iter()
            .filter_map(|name| self.styles.get(name))
        {
            let classes = classes.split_whitespace().map(|class| [".", class]);
            for key in classes.chain([["#", id]]) {
                style = styles
                    .get(&key.concat())
                    .map_or(style, |&other| style.and(other));
            }
        }
        style
    }
}
