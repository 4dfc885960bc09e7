//! Seeded property tests against a naive solver. They are unit tests so that they can choose the
//! vector back end, and force the methods that only large inputs would otherwise reach.

mod angles;
mod basins;
mod case;
mod check;
mod layers;
mod many;
mod naive;
mod networks;
mod properties;
mod towards;
mod walking;

use fearless_simd::Level;

/// Every back end that this CPU can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let older = {
        use fearless_simd::Simd;
        [best.as_sse2().map(Simd::level), best.as_avx2().map(Simd::level)]
    };
    #[cfg(not(target_arch = "x86_64"))]
    let older: [Option<Level>; 0] = [];
    [best].into_iter().chain(older.into_iter().flatten()).collect()
}
