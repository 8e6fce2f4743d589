//! The functions that follow a convolution.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdUnaryOp};

#[derive(Clone, Copy)]
pub enum Activation {
    Ramp(Ramp),
    Gelu,
    Sigmoid,
}

impl Activation {
    pub fn apply(self, values: &mut [f32]) {
        match self {
            Self::Ramp(ramp) => ramp.map_mut(values),
            Self::Gelu => Gelu.map_mut(values),
            Self::Sigmoid => rten_vecmath::Sigmoid {}.map_mut(values),
        }
    }
}

/// `factor * x + offset`, kept from 0 to `most`.
#[derive(Clone, Copy)]
pub struct Ramp {
    pub factor: f32,
    pub offset: f32,
    pub most: f32,
}

impl SimdUnaryOp<f32> for Ramp {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        let ops = isa.f32();
        ops.clamp(ops.mul_add(x, ops.splat(self.factor), ops.splat(self.offset)), ops.zero(), ops.splat(self.most))
    }
}

/// By a polynomial. With its division and its exponential, the exact one takes longer than the convolution before it.
struct Gelu;

impl Gelu {
    /// Further from 0, the normal distribution counts as 0 or 1.
    const REACH: f32 = 4.25;
    /// Of x, x³, x⁵ and so on: a minimax fit to the normal distribution less a half.
    const TERMS: [f32; 9] = [
        0.398_820_28,
        -6.619_172e-2,
        9.719_497_5e-3,
        -1.079_260_5e-3,
        8.851_559e-5,
        -5.149_783_7e-6,
        1.987_303_9e-7,
        -4.518_436e-9,
        4.550_657e-11,
    ];
}

impl SimdUnaryOp<f32> for Gelu {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        let ops = isa.f32();
        let x = ops.max(x, ops.splat(-Self::REACH));
        let near = ops.min(x, ops.splat(Self::REACH));
        let (square, mut sum) = (ops.mul(near, near), ops.splat(Self::TERMS[8]));
        for term in Self::TERMS[..8].iter().rev() {
            sum = ops.mul_add(sum, square, ops.splat(*term));
        }
        ops.mul(x, ops.mul_add(sum, near, ops.splat(0.5)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomial_is_close_to_the_exact_gelu() {
        let places: Vec<f32> = (-3000..3000).map(|step| step as f32 / 100.0).collect();
        let (mut ours, mut exact) = (places.clone(), places.clone());
        Activation::Gelu.apply(&mut ours);
        rten_vecmath::Gelu {}.map_mut(&mut exact);
        for ((place, ours), exact) in places.iter().zip(ours).zip(exact) {
            assert!((ours - exact).abs() < 1e-4 * place.max(1.0), "at {place}: {ours} for {exact}");
        }
    }
}
