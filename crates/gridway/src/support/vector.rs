//! Picks vector code at run time.

use fearless_simd::Level;

/// The best vector instructions of this CPU.
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = super::knobs::KNOBS.get().level {
        return level;
    }
    Level::new()
}

/// Compiles an expression for each kind of vector instructions, and runs the one for a level.
/// What it calls must be `#[inline(always)]` to be compiled with it.
///
/// The library's own macro also builds for SSE4.2, which serves too few CPUs to earn its build time.
/// A debug build has the baseline alone, and so takes a third of the time. The unit tests have them all.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {
        match $level {
            #[cfg(any(test, not(debug_assertions)))]
            fearless_simd::Level::Avx512(token) => $crate::support::vector::dispatch!(@with token, $simd => $work),
            #[cfg(any(test, not(debug_assertions)))]
            fearless_simd::Level::Avx2(token) => $crate::support::vector::dispatch!(@with token, $simd => $work),
            level => $crate::support::vector::dispatch!(@with level.as_sse2().expect("every x86-64 CPU has SSE2"), $simd => $work),
        }
    };
    (@with $token:expr, $simd:pat => $work:expr) => {{
        let token = $token;
        let $simd = token;
        fearless_simd::Simd::vectorize(token, #[inline(always)] || $work)
    }};
}

#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch;
