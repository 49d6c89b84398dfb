//! The zip file round a document's body.

use anyhow::Result;

#[cfg(feature = "documents")]
pub fn pack(body: &str) -> Result<Vec<u8>> {
    use std::io::{Cursor, Write};

    const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
    const SCHEMAS: &str = "http://schemas.openxmlformats.org";
    let link = |kind: &str, target: &str| {
        format!(
            "{DECLARATION}<Relationships xmlns=\"{SCHEMAS}/package/2006/relationships\">\
             <Relationship Id=\"rId1\" Type=\"{SCHEMAS}/officeDocument/2006/relationships/{kind}\" \
             Target=\"{target}\"/></Relationships>"
        )
    };
    let document = format!(
        "{DECLARATION}<w:document xmlns:w=\"{SCHEMAS}/wordprocessingml/2006/main\">\
         <w:body>{body}</w:body></w:document>"
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("[Content_Types].xml", include_str!("content_types.xml")),
        ("_rels/.rels", &link("officeDocument", "word/document.xml")),
        (
            "word/_rels/document.xml.rels",
            &link("styles", "styles.xml"),
        ),
        ("word/styles.xml", include_str!("styles.xml")),
        ("word/document.xml", &document),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(not(feature = "documents"))]
pub fn pack(_: &str) -> Result<Vec<u8>> {
    anyhow::bail!("this build leaves out the documents feature; write a PDF or an SVG")
}
