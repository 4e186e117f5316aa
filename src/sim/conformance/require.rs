use lab_engine::Fault;

pub(super) fn require(holds: bool, problem: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(problem)) }
}
