"""The scripts of "Copy as Python": their lines, and an expression for each readout."""

_CURVE = """\
def residual(x):
    return -x[0] * np.expm1(-x[1] * t) - y


def jacobian(x):
    return np.column_stack([-np.expm1(-x[1] * t), x[0] * t * np.exp(-x[1] * t)])


def cost(x):
    return np.sum(residual(x) ** 2)


"""

ONE_STEP = (
    _CURVE
    + """\
J, r = jacobian(start), residual(start)
scale = np.maximum(np.linalg.norm(J, axis=0), 1e-8) if scaling == "diagonal" else np.ones(2)
step = ridge(J, -r, lam, penalty=np.diag(scale)).x""",
    {
        "start_cost": "cost(start)",
        "cost": "cost(start + step)",
        "used": "lam",
        "length": "np.linalg.norm(step)",
        "newton_cost": "cost(start + ridge(J, -r, 0).x)",
    },
)

RACE = (
    _CURVE
    + """\
steps = levenberg_marquardt(
    residual, start, jacobian=jacobian, damping=scaling, lam0=1e-3, tolerance=1e-6, max_steps=tries
).steps
marquardt = start + sum(step.step for step in steps if step.accepted)

newton = descent = start
for _ in range(tries):
    if abs(newton[0]) < 20 and -1 < newton[1] < 20:  # until it flies off
        newton = newton + ridge(jacobian(newton), -residual(newton), 0).x
    J = jacobian(descent)
    downhill = -residual(descent) @ J
    step = downhill * (downhill @ downhill) / (np.sum((J @ downhill) ** 2) or 1)
    halved = (descent + step / 2**k for k in range(30))
    descent = next((x for x in halved if cost(x) < cost(descent)), descent)""",
    {
        "start_cost": "cost(start)",
        "cost": "cost(marquardt)",
        "marquardt_cost": "cost(marquardt)",
        "newton_cost": "cost(newton)",
        "descent_cost": "cost(descent)",
        "used": "steps[-1].lam",
        "rejections": "sum(not step.accepted for step in steps)",
    },
)
