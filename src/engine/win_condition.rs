use super::Rivalry;

/// Who plays against whom, and which way the scores run.
#[derive(Clone, Copy, Debug, Default)]
pub struct WinCondition {
    pub rivalry: Rivalry,
    pub lowest_wins: bool,
}
