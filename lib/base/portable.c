/* Taylor series on reduced arguments, using only the operations that IEEE 754 rounds one way. */
#include <waygate/portable.h>

#include <math.h>
#include <stddef.h>

/* A value, and what rounding it to a double lost. */
typedef struct precise {
    double high, low;
} precise;

static const precise HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const double HALF_PI_LOWEST = -0x1.f1976b7ed8fbcp-110;
static const precise LOG_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static precise exact_sum(double a, double b) {
    double sum = a + b;
    double part_of_b = sum - a;
    return (precise){sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

/* Halves of 26 bits, whose products are exact. */
static precise halves(double value) {
    double spread = value * (0x1p27 + 1);
    double high = spread - (spread - value);
    return (precise){high, value - high};
}

static precise exact_product(double a, double b) {
    precise x = halves(a), y = halves(b);
    double product = a * b;
    return (precise){product,
                     x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

static precise difference(precise a, precise b) {
    precise high = exact_sum(a.high, -b.high);
    return exact_sum(high.high, high.low + (a.low - b.low));
}

static double polynomial(double x, const double *coefficients, size_t count) {
    double sum = coefficients[--count];
    while (count)
        sum = sum * x + coefficients[--count];
    return sum;
}

#define POLYNOMIAL(x, coefficients)                                                                \
    polynomial(x, coefficients, sizeof(coefficients) / sizeof *(coefficients))

/* These two take up to an eighth of a turn. */
static double small_sine(precise x) {
    static const double terms[] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    double square = x.high * x.high;
    return x.high + (x.high * square * POLYNOMIAL(square, terms) + x.low * (1 - square / 2));
}

static double small_cosine(precise x) {
    static const double terms[] = {
        1.0 / 24,        -1.0 / 720,         1.0 / 40320,         -1.0 / 3628800,
        1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    precise square = exact_product(x.high, x.high);
    precise head = exact_sum(1, -square.high / 2);
    double tail = square.high * square.high * POLYNOMIAL(square.high, terms);
    return head.high + (head.low - square.low / 2 - x.high * x.low + tail);
}

static double sine_after(int quarter_turns, double angle) {
    if (!isfinite(angle))
        return NAN;
    precise rest = {fabs(angle) < 1e15 ? angle : fmod(angle, 4 * HALF_PI.high), 0};
    if (fabs(rest.high) > HALF_PI.high / 2) {
        double turns = floor(rest.high / HALF_PI.high + 0.5);
        rest = difference(rest, exact_product(turns, HALF_PI.high));
        rest = difference(rest, exact_product(turns, HALF_PI.low));
        rest.low -= turns * HALF_PI_LOWEST;
        quarter_turns += (int)((uint64_t)(int64_t)turns % 4);
    }
    double size = quarter_turns & 1 ? small_cosine(rest) : small_sine(rest);
    return quarter_turns & 2 ? -size : size;
}

double wg_sin(double angle) {
    return angle == 0 ? angle : sine_after(0, angle);
}

double wg_cos(double angle) {
    return angle == 0 ? 1 : sine_after(1, angle);
}

/* For 0 < rise <= run: the arctangent of the eighth below the slope, plus that of what is left. */
static precise small_arctangent(double rise, double run) {
    static const precise of_eighths[] = {
        {0, 0},
        {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
        {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
        {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
        {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
        {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
        {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
        {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
        {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
    };
    static const double terms[] = {-1.0 / 3, 1.0 / 5,   -1.0 / 7, 1.0 / 9,  -1.0 / 11,
                                   1.0 / 13, -1.0 / 15, 1.0 / 17, -1.0 / 19};
    double slope = rise / run;
    precise back = exact_product(slope, run);
    double lost = rise > 1e-280 && run < 1e280 ? (rise - back.high - back.low) / run : 0;
    int eighths = (int)(slope * 8);
    double left = (slope - eighths / 8.0) / (1 + slope * eighths / 8);
    precise head = exact_sum(of_eighths[eighths].high, left);
    head.low += of_eighths[eighths].low + lost / (1 + slope * slope) +
                left * left * left * POLYNOMIAL(left * left, terms);
    return head;
}

double wg_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    bool steep = fabs(y) > fabs(x);
    double rise = fabs(steep ? x : y), run = fabs(steep ? y : x);
    precise angle = rise == 0     ? (precise){0, 0}
                    : isinf(rise) ? small_arctangent(1, 1)
                                  : small_arctangent(rise, run);
    if (steep)
        angle = difference(HALF_PI, angle);
    if (signbit(x))
        angle = difference((precise){2 * HALF_PI.high, 2 * HALF_PI.low}, angle);
    return copysign(angle.high + angle.low, y);
}

double wg_asin(double sine) {
    return wg_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double wg_acos(double cosine) {
    return wg_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double wg_exp(double power) {
    static const double terms[] = {1.0 / 2,        1.0 / 6,         1.0 / 24,
                                   1.0 / 120,      1.0 / 720,       1.0 / 5040,
                                   1.0 / 40320,    1.0 / 362880,    1.0 / 3628800,
                                   1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
    if (!(fabs(power) < 746))
        return power < 0 ? 0 : power * INFINITY;
    double doublings = floor(power / LOG_2.high + 0.5);
    precise whole = exact_product(doublings, LOG_2.high);
    whole.low += doublings * LOG_2.low;
    precise rest = difference((precise){power, 0}, whole);
    precise head = exact_sum(1, rest.high);
    double tail = rest.high * rest.high * POLYNOMIAL(rest.high, terms);
    double near_one = head.high + (head.low + rest.low * head.high + tail);

    /* Libraries differ in how ldexp rounds a subnormal result, and a product does not. */
    int half = (int)doublings / 2;
    return doublings == 0 ? near_one : ldexp(near_one, half) * ldexp(1, (int)doublings - half);
}

double wg_hypot(double x, double y) {
    if (isinf(x) || isinf(y))
        return INFINITY;
    if (x == 0 || y == 0)
        return fabs(x + y);
    double size = fabs(x) + fabs(y);
    double scale = size > 0x1p400 ? 0x1p-600 : size < 0x1p-400 ? 0x1p600 : 1;
    precise a = exact_product(x * scale, x * scale), b = exact_product(y * scale, y * scale);
    precise sum = exact_sum(a.high, b.high);
    double root = sqrt(sum.high);
    precise square = exact_product(root, root);
    double excess = (sum.high - square.high) + (sum.low + a.low + b.low - square.low);
    return (root + excess / (2 * root)) / scale;
}
