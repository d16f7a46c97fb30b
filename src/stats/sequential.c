#include "stats/sequential.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* The boundary is tightest at about ten times this many values. */
#define MIXTURE_WEIGHT 3.0

double sequential_level(double alpha, size_t count)
{
    double n = fmax(1, (double)count), growth = 1 + n / MIXTURE_WEIGHT;
    return gsl_cdf_ugaussian_Q(sqrt(2 * (1 + MIXTURE_WEIGHT / n) * log(1 + sqrt(growth) / (2 * alpha))));
}
