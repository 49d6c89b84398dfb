//! An equation of Word or PowerPoint, as it would be typed on one line.

use super::xml::{Element, Xml};
use crate::read::error::ReadError;
use crate::read::source::flow::{Budget, Script};

/// The children of an element: each one's name, and its text or, for a property, its value.
struct Parts(Vec<(String, String)>);

pub fn text(xml: &mut Xml, element: &Element, budget: &mut Budget) -> Result<String, ReadError> {
    if element.name() == "t" {
        return xml.text(element);
    }
    let parts = Parts::read(xml, element, budget)?;
    let (base, scripts) = (parts.get("e"), parts.scripts());
    Ok(match element.name() {
        "f" => format!(
            "{}/{}",
            grouped(parts.get("num")),
            grouped(parts.get("den"))
        ),
        "sSup" | "sSub" | "sSubSup" => format!("{base}{scripts}"),
        "sPre" => format!("{scripts}{base}"),
        "rad" => format!(
            "{}√{}",
            scripted(parts.get("deg"), Script::Raised),
            grouped(base)
        ),
        "nary" => format!("{}{scripts} {base}", parts.get_or("chr", "∫")),
        "func" => format!("{} {base}", parts.get("fName")),
        "limLow" => format!("{base}{}", scripted(parts.get("lim"), Script::Lowered)),
        "limUpp" => format!("{base}{}", scripted(parts.get("lim"), Script::Raised)),
        "acc" => format!("{base}{}", parts.get_or("chr", "\u{302}")),
        "d" => {
            let inside = parts.joined("e", parts.get_or("sepChr", "|"));
            format!(
                "{}{inside}{}",
                parts.get_or("begChr", "("),
                parts.get_or("endChr", ")")
            )
        }
        "m" => parts.joined("mr", "; "),
        "mr" => parts.joined("e", " "),
        "eqArr" => parts.joined("e", "; "),
        _ => parts.in_order(),
    })
}

impl Parts {
    fn read(xml: &mut Xml, element: &Element, budget: &mut Budget) -> Result<Self, ReadError> {
        let mut parts = Vec::new();
        while let Some(child) = xml.child(element)? {
            budget.spend(1, 0)?;
            match child.name() {
                "del" | "moveFrom" | "Fallback" => {}
                name if name.ends_with("Pr") => {
                    while let Some(property) = xml.child(&child)? {
                        if is_sign(property.name()) {
                            budget.spend(1, 0)?;
                            let value = property.get("val").unwrap_or_default();
                            parts.push((property.name().into(), value.chars().take(1).collect()));
                        }
                    }
                }
                name => {
                    let text = text(xml, &child, budget)?;
                    budget.spend(0, text.len())?;
                    parts.push((name.into(), text));
                }
            }
        }
        Ok(Self(parts))
    }

    fn get_or<'a>(&'a self, name: &str, usual: &'a str) -> &'a str {
        self.0
            .iter()
            .find(|(own, _)| own == name)
            .map_or(usual, |(_, text)| text)
    }

    fn get(&self, name: &str) -> &str {
        self.get_or(name, "")
    }

    fn joined(&self, name: &str, separator: &str) -> String {
        let named = self.0.iter().filter(|(own, _)| own == name);
        named
            .map(|(_, text)| text.as_str())
            .collect::<Vec<_>>()
            .join(separator)
    }

    fn scripts(&self) -> String {
        scripted(self.get("sub"), Script::Lowered) + &scripted(self.get("sup"), Script::Raised)
    }

    fn in_order(&self) -> String {
        let mut all = String::new();
        for (name, text) in self.0.iter().filter(|(name, _)| !is_sign(name)) {
            // One and a half is not `11/2`.
            if name == "f" && all.ends_with(char::is_alphanumeric) {
                all.push(' ');
            }
            all += text;
        }
        all
    }
}

fn is_sign(property: &str) -> bool {
    matches!(property, "chr" | "begChr" | "sepChr" | "endChr")
}

/// In brackets, unless it is one term.
fn grouped(text: &str) -> String {
    let is_one_term = text.chars().all(|c| c.is_alphanumeric() || c == '.');
    if is_one_term {
        text.into()
    } else {
        format!("({text})")
    }
}

fn scripted(text: &str, script: Script) -> String {
    let sign = if script == Script::Raised { '^' } else { '_' };
    script
        .of(text)
        .unwrap_or_else(|| format!("{sign}{}", grouped(text)))
}
