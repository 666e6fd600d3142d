"""Regularised and total least squares, on NumPy alone."""

from .errors import NoAnswer
from .filters import BiasVariance, bias_variance, filter_factors, gains
from .line import LineFit, line_corrections, line_cost, tls_line
from .low_rank import LowRank, low_rank
from .ridge import RidgeFit, RidgePath, ridge, ridge_path
from .tls import TLSFit, tls

__all__ = [
    "BiasVariance",
    "LineFit",
    "LowRank",
    "NoAnswer",
    "RidgeFit",
    "RidgePath",
    "TLSFit",
    "bias_variance",
    "filter_factors",
    "gains",
    "line_corrections",
    "line_cost",
    "low_rank",
    "ridge",
    "ridge_path",
    "tls",
    "tls_line",
]
