//! The `optimize` method: batch Bayesian optimisation, with constraints and noisy observations.
//!
//! After a random initial design, each round has three steps:
//!
//! 1. [`surrogate`] fits Gaussian processes to the [`observations`] so far.
//! 2. [`evolution`] searches the posterior mean for a pool of candidates with good [`acquisition`] values.
//! 3. [`optimizer`] allocates the round's games among them by Thompson sampling.
//!
//! The surrogate only proposes: no figure of the answer comes from it. For a survey, see Shahriari and others,
//! "Taking the human out of the loop: a review of Bayesian optimization" (2016).

mod acquisition;
mod budget;
mod candidate;
mod constraint;
mod evolution;
mod gaussian_process;
mod kernel;
mod linear_algebra;
mod observations;
mod optimizer;
mod refusals;
mod sensitivity;
mod surrogate;

pub(crate) use optimizer::Optimizer;
