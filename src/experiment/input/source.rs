//! Where a setting was written, and errors that point there.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use lab_engine::Invalid;
use miette::{Diagnostic, LabeledSpan, NamedSource, SourceCode};

/// One file of an experiment, or one command-line override.
#[derive(Clone, Debug)]
pub(crate) struct SourceFile(Arc<NamedSource<Arc<str>>>);

impl SourceFile {
    pub fn new(name: &str, text: impl Into<Arc<str>>) -> Self {
        Self(Arc::new(NamedSource::new(name, text.into())))
    }

    pub fn text(&self) -> &str {
        self.0.inner()
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span { source: self.clone(), bytes }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Span {
    source: SourceFile,
    bytes: Range<usize>,
}

impl Span {
    /// A warning that begins with this place, as `FILE:LINE`.
    pub fn warning(&self, message: &str) -> String {
        let before = self.source.text().get(..self.bytes.start).unwrap_or_default();
        format!("{}:{}: {message}", self.source.0.name(), before.matches('\n').count() + 1)
    }

    pub fn start(&self) -> usize {
        self.bytes.start
    }

    pub fn text(&self) -> &str {
        self.source.text().get(self.bytes.clone()).unwrap_or_default()
    }

    pub fn error(&self, message: impl Into<String>) -> InputError {
        InputError { span: Some(self.clone()), ..InputError::new(message) }
    }

    /// Shows a refusal here, narrowed to the bytes at fault when this is a string written without escapes.
    pub fn refuse(&self, invalid: Invalid) -> InputError {
        let plain = !self.text().contains(['\\', '\n']) && !self.text().starts_with("\"\"\"");
        let narrowed = invalid.within.clone().filter(|_| plain && self.text().starts_with(['"', '\'']));
        let inside = self.bytes.start + 1;
        let bytes = narrowed.map_or(self.bytes.clone(), |within| inside + within.start..inside + within.end);
        InputError { span: Some(self.source.span(bytes)), ..invalid.into() }
    }
}

/// Bad input: its cause, its place, and how to put it right.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    message: String,
    help: Option<String>,
    span: Option<Span>,
}

impl InputError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, span: None }
    }

    /// Points at `span`, unless it points somewhere already.
    pub(crate) fn or_at(self, span: &Span) -> Self {
        Self { span: self.span.or_else(|| Some(span.clone())), ..self }
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl From<Invalid> for InputError {
    fn from(invalid: Invalid) -> Self {
        Self { message: invalid.message, help: invalid.help, span: None }
    }
}

impl Diagnostic for InputError {
    fn help(&self) -> Option<Box<dyn Display + '_>> {
        self.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.span.as_ref().map(|span| &*span.source.0 as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label = LabeledSpan::new_primary_with_span(None, self.span.as_ref()?.bytes.clone());
        Some(Box::new(std::iter::once(label)))
    }
}
