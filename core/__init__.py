"""Regularised and total least squares, on NumPy alone."""

from .arm import Reach, arm_jacobian, arm_joints, damped_step, reach
from .arx import ARXFit, identify_arx, simulate_arx
from .bayes import Gaussian, kalman, posterior
from .choose import LambdaChoice, LambdaCurves, LambdaSearch, choose_lambda
from .errors import InputError, NoAnswer
from .filtered import FilteredFit
from .filters import BiasVariance, bias_variance, filter_factors, gains
from .iterative import cgls, landweber
from .lasso import LassoFit, LassoPath, lasso, lasso_path
from .line import LineFit, line_corrections, line_cost, tls_line
from .low_rank import LowRank, low_rank
from .marquardt import MarquardtFit, MarquardtStep, levenberg_marquardt
from .negative_ridge import NegativeRidgeFit, negative_ridge
from .ridge import RidgeFit, RidgePath, ridge, ridge_path
from .structured import StructuredFit, structured_tls
from .summary import Summary, summarize
from .tls import TLSFit, tls
from .truncated import truncated_svd, truncated_tls

__all__ = [
    "ARXFit",
    "BiasVariance",
    "FilteredFit",
    "Gaussian",
    "InputError",
    "LambdaChoice",
    "LambdaCurves",
    "LambdaSearch",
    "LassoFit",
    "LassoPath",
    "LineFit",
    "LowRank",
    "MarquardtFit",
    "MarquardtStep",
    "NegativeRidgeFit",
    "NoAnswer",
    "Reach",
    "RidgeFit",
    "RidgePath",
    "StructuredFit",
    "Summary",
    "TLSFit",
    "arm_jacobian",
    "arm_joints",
    "bias_variance",
    "cgls",
    "choose_lambda",
    "damped_step",
    "filter_factors",
    "gains",
    "identify_arx",
    "kalman",
    "landweber",
    "lasso",
    "lasso_path",
    "levenberg_marquardt",
    "line_corrections",
    "line_cost",
    "low_rank",
    "negative_ridge",
    "posterior",
    "reach",
    "ridge",
    "ridge_path",
    "simulate_arx",
    "structured_tls",
    "summarize",
    "tls",
    "tls_line",
    "truncated_svd",
    "truncated_tls",
]
