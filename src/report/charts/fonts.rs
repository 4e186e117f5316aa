//! Measures text, and turns SVG into PNG. DejaVu Sans is built in; the system's fonts fill its gaps.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

pub(super) const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// Tried before other system fonts, so that kanji take their Japanese forms.
const JAPANESE: [&str; 6] = ["Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic"];

fn built_in(bold: bool) -> &'static [u8] {
    if bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

/// The width of a character in ems, if the built-in font has it.
fn advance(character: char, bold: bool) -> Option<f64> {
    thread_local!(static KNOWN: std::cell::RefCell<std::collections::HashMap<(char, bool), Option<f64>>> = Default::default());
    static FONTS: LazyLock<[Option<FontRef<'static>>; 2]> =
        LazyLock::new(|| [false, true].map(|bold| FontRef::new(built_in(bold)).ok()));
    let measure = || {
        let font = FONTS[usize::from(bold)].as_ref()?;
        let metrics = font.glyph_metrics(Size::new(1000.0), LocationRef::default());
        Some(f64::from(metrics.advance_width(font.charmap().map(character)?)?) / 1000.0)
    };
    KNOWN.with_borrow_mut(|known| *known.entry((character, bold)).or_insert_with(measure))
}

/// The width of `text` in ems. A character from another font counts as full-width.
pub(super) fn ems(text: &str, bold: bool) -> f64 {
    text.chars().map(|character| advance(character, bold).unwrap_or(1.05)).sum()
}

pub(super) struct Rasteriser(FontdbResolver);

impl Rasteriser {
    /// A rasteriser with the fonts that `text` needs, and the characters that no font has.
    pub fn for_text(text: impl Iterator<Item = char>) -> (Self, BTreeSet<char>) {
        let mut fonts = Database::new();
        for bold in [false, true] {
            fonts.load_font_source(Source::Binary(Arc::new(built_in(bold))));
        }
        let mut missing: BTreeSet<char> = text.filter(|c| !c.is_ascii()).collect();
        missing.retain(|&character| advance(character, false).is_none() || advance(character, true).is_none());
        if !missing.is_empty() {
            let mut system = Database::new();
            system.load_system_fonts();
            let mut faces: Vec<_> = system.faces().collect();
            faces.sort_by_key(|face| {
                let preferred = JAPANESE.iter().position(|name| face.families.iter().any(|(family, _)| family == name));
                (preferred.unwrap_or(JAPANESE.len()), face.weight.0.abs_diff(400), &face.post_script_name)
            });
            for face in faces {
                let before = missing.len();
                system.with_face_data(face.id, |data, index| {
                    FontRef::from_index(data, index)
                        .map(|font| missing.retain(|&c| font.charmap().map(c).is_none()))
                        .ok()
                });
                if missing.len() < before {
                    fonts.push_face_info(face.clone());
                }
                if missing.is_empty() {
                    break;
                }
            }
        }
        (Self(FontdbResolver::new(move || fonts)), missing)
    }

    pub fn png(&self, svg: &str) -> io::Result<Vec<u8>> {
        let resolvers = Resolvers { font: &self.0, ..Resolvers::default() };
        let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(io::Error::other)?;
        let size = tree.size().to_int_size();
        let mut pixels =
            Pixmap::new(size.width(), size.height()).ok_or_else(|| io::Error::other("a chart has no area"))?;
        resvg::render(&tree, Transform::default(), &mut pixels.as_mut());
        pixels.encode_png().map_err(io::Error::other)
    }
}
