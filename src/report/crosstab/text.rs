//! The tables as lines of a terminal. Nothing is cut: a table that is too wide is turned, or else split.

use std::ops::Range;

use lab_text::language::tr;
use lab_text::words::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{AnswerCell, Crosstab, Digest};
use crate::PAGE;

const SCREEN: usize = 100;
/// Wider text goes on in another line, so that two columns always fit beside the labels.
const WIDEST_TEXT: usize = 30;
const GUTTER: &str = "   ";

/// The lines of one cell or label.
type TextBlock = Vec<String>;

impl Digest {
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![String::new(), format!("[{}]", self.heading), tr!("{}.", "{}。", self.finding)];
        lines.extend(self.key.iter().cloned());
        for table in &self.tables {
            let upright = TextTable::new(table);
            let turned = TextTable::new(&table.turned());
            let sheet = if turned.parts().len() < upright.parts().len() { turned } else { upright };
            lines.push(String::new());
            lines.extend((!table.caption.is_empty()).then(|| format!("{}:", table.caption)));
            lines.extend(sheet.lines());
            lines.extend(table.margins.iter().map(|margins| format!("  {margins}")));
        }
        lines.push(String::new());
        lines.extend(self.asides.iter().cloned());
        for note in &self.notes {
            lines.push(note.sign.map_or(note.text.clone(), |sign| format!("{sign} {}", note.text)));
        }
        lines.extend(self.alarms.iter().cloned());
        lines.push(tr!("The details are in {PAGE}.", "詳細は {PAGE} にあります。"));
        lines
    }
}

/// A table as blocks of text. The first row and the first column are its labels.
struct TextTable {
    column_title: String,
    blocks: Vec<Vec<TextBlock>>,
    widths: Vec<usize>,
}

impl TextTable {
    fn new(table: &Crosstab) -> Self {
        let headings = [&table.rows.title].into_iter().chain(&table.columns.labels);
        let mut blocks: Vec<Vec<TextBlock>> = vec![headings.map(|label| wrapped(label)).collect()];
        for (label, cells) in table.rows.labels.iter().zip(&table.cells) {
            blocks.push([wrapped(label)].into_iter().chain(cells.iter().map(|cell| block(cell.as_ref()))).collect());
        }
        let width = |column: usize| blocks.iter().flat_map(|row| &row[column]).map(|line| line.width()).max();
        let widths = (0..blocks[0].len()).map(|column| width(column).unwrap_or(0)).collect();
        Self { column_title: table.columns.title.clone(), blocks, widths }
    }

    /// The runs of columns that fit on the screen beside the labels.
    fn parts(&self) -> Vec<Range<usize>> {
        let mut parts: Vec<Range<usize>> = Vec::new();
        for column in 1..self.widths.len() {
            match parts.last_mut() {
                Some(part) if self.span(part.start..column + 1) <= SCREEN => part.end += 1,
                _ => parts.push(column..column + 1),
            }
        }
        parts
    }

    fn span(&self, columns: Range<usize>) -> usize {
        self.widths[columns].iter().chain(&self.widths[..1]).map(|width| width + GUTTER.len()).sum()
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for part in self.parts() {
            lines.extend((part.start > 1).then(String::new));
            if !self.column_title.is_empty() {
                lines.push(format!("{}{}", " ".repeat(self.widths[0] + 2 * GUTTER.len() - 1), self.column_title));
            }
            let columns: Vec<usize> = [0].into_iter().chain(part).collect();
            for row in &self.blocks {
                let height = columns.iter().map(|&column| row[column].len()).max().unwrap_or(0);
                lines.extend((0..height).map(|line| self.line(row, &columns, line)));
            }
        }
        lines
    }

    fn line(&self, row: &[TextBlock], columns: &[usize], line: usize) -> String {
        let padded = |&column: &usize| {
            let text = row[column].get(line).map_or("", String::as_str);
            format!("{text}{}", " ".repeat(self.widths[column] - text.width()))
        };
        format!("  {}", columns.iter().map(padded).collect::<Vec<_>>().join(GUTTER)).trim_end().to_owned()
    }
}

fn block(cell: Option<&AnswerCell>) -> TextBlock {
    let Some(cell) = cell else { return vec!["-".to_owned()] };
    let mut lines = cell.lines.clone();
    lines[0] = format!("{} {}", lines[0], cell.marks);
    cell.setting.iter().chain(&lines).flat_map(|line| wrapped(line)).collect()
}

/// It breaks where Unicode allows, and inside a word only if that alone is too wide.
fn wrapped(text: &str) -> TextBlock {
    let text = printable(text).replace('\n', " ");
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while rest.width() > WIDEST_TEXT {
        let mut used = 0;
        let overflow = rest.char_indices().find(|(_, character)| {
            used += character.width().unwrap_or(0);
            used > WIDEST_TEXT
        });
        let Some((fits, _)) = overflow else { break };
        let allowed = unicode_linebreak::linebreaks(rest).map(|(at, _)| at).take_while(|&at| at <= fits).last();
        let (line, remainder) = rest.split_at(allowed.unwrap_or(fits));
        lines.push(line.trim_end().to_owned());
        rest = remainder.trim_start();
    }
    lines.extend((!rest.is_empty()).then(|| rest.to_owned()));
    lines
}
