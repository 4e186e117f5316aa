/// Runs `work` with the newest instructions that this processor has. The results are the same either way.
///
/// Only what is inlined into `work` gains, so mark it and its hot calls `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the function is safe code that needs only the three features just detected.
        #[allow(unsafe_code, reason = "measured in docs/performance.md")]
        return unsafe { with_avx2(work) };
    }
    work()
}
