"""Writes src/math/constants/*.rs: the polynomials and split constants of `simt::math`.

Run `python3 fit.py && cargo fmt` after a change here. It needs mpmath and takes about a minute.
"""

from collections import namedtuple
from pathlib import Path

import mpmath as mp

mp.mp.dps = 130
FOLDER = Path(__file__).parent / "src/math/constants"
HEADER = "//! {}\n//!\n//! `fit.py` writes this file.\n"

# `value` is fitted on `interval`. `weight` turns its error into a relative one of the final result,
# and the polynomial is the shortest that keeps this below `ulps` units of 2^-digits.
Fit = namedtuple("Fit", "name doc value weight interval ulps")


def odd(name, doc, function, limit, ulps):
    """function(x) = x + x^3 P(x^2), for x up to the limit."""
    value = lambda u: (function(mp.sqrt(u)) / mp.sqrt(u) - 1) / u
    weight = lambda u: u * mp.sqrt(u) / function(mp.sqrt(u))
    return Fit(name, f"`{doc} = x + x^3 P(x^2)`.", value, weight, (0, mp.mpf(limit) ** 2), ulps)


def relative(name, doc, value, interval, ulps):
    return Fit(name, doc, value, lambda t: 1 / value(t), interval, ulps)


def quantile(w):
    """The x > 0 whose upper tail q has w = -ln(4 q (1 - q))."""
    q = mp.exp(-w) / (2 * (1 + mp.sqrt(-mp.expm1(-w))))
    return mp.findroot(lambda x: mp.log(mp.ncdf(-x) / q), mp.sqrt(2 * w))


def quantile_per_root(ln_w):
    return quantile(mp.exp(ln_w)) / mp.exp(ln_w / 2)


def fits(digits):
    is_single = digits == 24
    pi_high = rounded(mp.pi, digits)
    pivot, erfc_limit, deepest = (2, 11, 103) if is_single else (4, 28, 745)
    root = mp.sqrt

    def scaled_erfc(q):
        x = pivot * (1 + q) / (1 - q)
        return (1 + 2 * x) * mp.exp(x * x) * mp.erfc(x)

    def log_tail(u):
        return 2 / mp.ln2 * (mp.atanh(root(u)) / root(u) - 1 - u / 3) / u**2

    return [
        Fit("EXP", "`exp(x) = 1 + x + x^2 P(x)`.", lambda x: (mp.expm1(x) - x) / x**2,
            lambda x: x / mp.expm1(x) * x, (-0.3475, 0.3475), 0.35),
        Fit("EXP2", "`2^x = 1 + x P(x)`.", lambda x: (2**x - 1) / x,
            lambda x: x / 2**x, (-0.501, 0.501), 0.2),
        Fit("LN", "`ln(1 + x) = x + x^2 P(x)`.", lambda x: (mp.log1p(x) - x) / x**2,
            lambda x: x**2 / mp.log1p(x), (-0.33334, 0.33334), 0.55 if is_single else 0.2),
        Fit("LN_FINE", "[`LN`] with less error, for sums in which the logarithm nearly cancels.",
            lambda x: (mp.log1p(x) - x) / x**2, lambda x: x**2 / mp.log1p(x), (-0.33334, 0.33334), 0.15),
        Fit("LOG2_TAIL", "`log2((1 + s) / (1 - s)) = LOG2_LINEAR s + LOG2_CUBIC s^3 + s^5 P(s^2)`.",
            log_tail, lambda u: u**2 * mp.ln2 / 2, (0, 0.02945), 2**-8 if is_single else 2**-12),
        relative("RECIPROCAL", "`1 / (2 + x) = P(x)`, to ten bits.", lambda x: 1 / (2 + x),
                 (-0.293, 0.4143), 2 ** (digits - 9)),
        odd("SIN", "sin(x)", mp.sin, 0.8, 0.2),
        Fit("COS", "`cos(x) = 1 + x^2 P(x^2)`.", lambda u: (mp.cos(root(u)) - 1) / u,
            lambda u: u / mp.cos(root(u)), (0, 0.64), 0.75 if is_single else 0.2),
        odd("TAN", "tan(x)", mp.tan, 0.8, 0.4 if is_single else 0.2),
        Fit("SIN_PI", "`sin(pi x) = PI.high x + x P(x^2)`.",
            lambda u: mp.sinpi(root(u)) / root(u) - pi_high,
            lambda u: root(u) / mp.sinpi(root(u)), (0, 0.0625), 0.15),
        Fit("COS_PI", "`cos(pi x) = 1 + x^2 P(x^2)`.", lambda u: (mp.cospi(root(u)) - 1) / u,
            lambda u: u / mp.cospi(root(u)), (0, 0.0625), 0.15),
        odd("ASIN", "asin(x)", mp.asin, 0.5, 0.2),
        odd("ATAN", "atan(x)", mp.atan, 1, 0.35 if is_single else 0.15),
        odd("SINH", "sinh(x)", mp.sinh, 1, 0.5),
        odd("TANH", "tanh(x)", mp.tanh, 0.8, 0.15),
        Fit("ERF", "`erf(x) = x + x P(x^2)`.", lambda u: mp.erf(root(u)) / root(u) - 1,
            lambda u: root(u) / mp.erf(root(u)), (0, 1), 0.3),
        Fit("ERFC", "`(1 + 2 x) exp(x^2) erfc(x) = 1 + P((x - ERFC_PIVOT) / (x + ERFC_PIVOT))`.",
            lambda q: scaled_erfc(q) - 1, lambda q: 1 / scaled_erfc(q),
            (-1, mp.mpf(erfc_limit - pivot) / (erfc_limit + pivot)), 0.3),
        relative("QUANTILE_CENTRE", "`norm_cdf_inv(p) = (2 p - 1) P(w - 3)`, where `w = -ln(4 p (1 - p))`.",
                 lambda t: quantile(t + 3) / root(-mp.expm1(-t - 3)), (-3, 3), 0.6),
        relative("QUANTILE_TAIL", "`|norm_cdf_inv(p)| = sqrt(w) P(ln(w) - 2.75)`, for `w` from 6 to 36.",
                 lambda t: quantile_per_root(t + 2.75), (mp.log(5.99) - 2.75, mp.log(36.01) - 2.75), 0.6),
        relative("QUANTILE_FAR_TAIL", "`|norm_cdf_inv(p)| = sqrt(w) P(ln(w) - 4.75)`, from `w = 36` on.",
                 lambda t: quantile_per_root(t + 4.75), (mp.log(35.99) - 4.75, mp.log(deepest) - 4.75), 0.6),
    ], [
        ("ERFC_PIVOT", "The argument that [`ERFC`] is centred on.", pivot),
        ("ERFC_LIMIT", "From here on, `erfc` rounds to zero.", erfc_limit),
    ]


def rounded(value, digits, rounding="n"):
    return mp.fadd(value, 0, prec=digits, rounding=rounding)


def least_squares(points, powers, emphasis):
    """The coefficients of these powers, by the normal equations."""
    factors = [e * weight**2 for e, (_, _, weight) in zip(emphasis, points)]
    moments = [mp.fdot(factors, (t**k for t, _, _ in points)) for k in range(2 * powers[-1] + 1)]
    right = [mp.fdot(factors, (value * t**k for t, value, _ in points)) for k in powers]
    return list(mp.lu_solve([[moments[j + k] for k in powers] for j in powers], right))


def errors(points, coefficients):
    return [abs((mp.polyval(coefficients[::-1], t) - value) * weight) for t, value, weight in points]


def near_minimax(points, terms):
    """Lawson's algorithm: least squares, with ever more emphasis where the error is large."""
    emphasis = [1] * len(points)
    for _ in range(6):
        misses = errors(points, least_squares(points, range(terms), emphasis))
        emphasis = [e * miss / max(misses) for e, miss in zip(emphasis, misses)]
    return emphasis, max(misses)


def polynomial(fit, digits):
    low, high = map(mp.mpf, fit.interval)
    nodes = [(low + high + (high - low) * mp.cospi((k + 0.5) / 160)) / 2 for k in range(160)]
    points = [(t, fit.value(t), fit.weight(t)) for t in nodes]
    for terms in range(2, 50):
        emphasis, error = near_minimax(points, terms)
        if error * 2**digits < fit.ulps:
            break
    # Round one coefficient at a time, and let the later ones make up for it.
    coefficients = []
    for power in range(terms):
        coefficient = rounded(least_squares(points, range(power, terms), emphasis)[0], digits)
        points = [(t, value - coefficient * t**power, weight) for t, value, weight in points]
        coefficients.append(coefficient)
    print(f"{fit.name}: {terms} terms, {mp.nstr(max(errors(points, [0])) * 2**digits, 2)} ulp")
    return coefficients


def literal(value, digits):
    """The shortest decimal that reads back as the value."""
    texts = (repr(float(f"{float(value):.{count}g}")) for count in range(1, 18))
    return next(text for text in texts if rounded(mp.mpf(text), digits) == value).replace("e-0", "e-")


def write_precision(file, float_type, digits):
    show = lambda values: ", ".join(literal(value, digits) for value in values)
    text = HEADER.format(f"Constants for `{float_type}`. A polynomial `P` has its constant term first.")
    text += "#![allow(clippy::approx_constant)]\n\nuse super::real::Wide;\n"

    def constant(name, doc, rust_type, value):
        return f"\n/// {doc}\npub(super) const {name}: {rust_type} = {value};\n"

    for name, doc, value in [
        ("PI", "Half a turn", mp.pi),
        ("LN_2", "`ln(2)`", mp.ln2),
        ("LOG2_E", "`log2(e)`", 1 / mp.ln2),
        ("LOG2_10", "`log2(10)`", mp.ln10 / mp.ln2),
        ("LOG10_2", "`log10(2)`", mp.ln2 / mp.ln10),
        ("LOG10_E", "`log10(e)`", 1 / mp.ln10),
        ("LOG2_LINEAR", "`2 / ln(2)`", 2 / mp.ln2),
        ("LOG2_CUBIC", "`2 / (3 ln(2))`", 2 / (3 * mp.ln2)),
    ]:
        high = rounded(value, digits)
        parts = f"high: {show([high])}, low: {show([rounded(value - high, digits)])}"
        text += constant(name, f"{doc}.", "Wide", f"Wide {{ {parts} }}")

    parts = []
    for _ in range(3):
        parts.append(rounded(mp.pi / 2 - sum(parts), digits, "d"))
    doc = "`pi / 2` as a sum. Every part is positive, which keeps the sign of a zero."
    text += constant("QUARTER_TURN", doc, f"[{float_type}; 3]", f"[{show(parts)}]")

    polynomials, scalars = fits(digits)
    for name, doc, value in scalars:
        text += constant(name, doc, float_type, show([mp.mpf(value)]))
    for fit in polynomials:
        coefficients = polynomial(fit, digits)
        text += constant(fit.name, fit.doc, f"[{float_type}; {len(coefficients)}]", f"[{show(coefficients)}]")
    (FOLDER / file).write_text(text)


def write_turns():
    with mp.workprec(1400):
        bits = int(mp.floor(mp.ldexp(1 / (2 * mp.pi), 64 * 20)))
    words = ", ".join(f"0x{bits >> 64 * (20 - index) & 2**64 - 1:016x}" for index in range(21))
    text = HEADER.format("The bits of `1 / (2 pi)`, as far as the largest `f64` needs them.")
    text += "\n/// The first word stands before the binary point.\n"
    text += f"pub(super) static TURNS_PER_RADIAN: [u64; 21] = [{words}];\n"
    (FOLDER / "turns.rs").write_text(text)


write_turns()
write_precision("single.rs", "f32", 24)
write_precision("double.rs", "f64", 53)
