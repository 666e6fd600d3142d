from lsqlab.viz.lessons.kit.plot import Plot

METHODS = {
    "ls": ("ols", "least squares", "square", "dashed"),
    "tls": ("tls", "TLS", "triangle", "dashdot"),
    "structured": ("structured", "structured TLS", "circle", "solid"),
}


def plots() -> list[Plot]:
    clouds = Plot(
        "clouds",
        "16 experiments, fitted 3 ways",
        "Clouds of estimated parameters round the true ones.",
    )
    responses = Plot(
        "responses",
        "Step responses{unstable}",
        "Step responses of the identified models and of the true system.",
    )
    near = Plot("near", "Close to the truth", "The two TLS clouds, enlarged. The structured one is tighter.")
    for method, (role, label, marker, dash) in METHODS.items():
        clouds.dots(method, role, size=10, marker=marker, alpha=0.6, label=label, side=(0.7, -0.7))
        near.dots(
            method, role, size=9, marker=marker, alpha=0.6, pin="pinned" if method == "structured" else ""
        )
        responses.line(f"{method}_responses", role, width=1.5, dash=dash, alpha=0.7, label=label, at=0.05)
    clouds.dots("truth", "truth", size=26, marker="star", hollow=True, label="truth", side=(-0.7, 0.7))
    near.dots("truth", "truth", size=26, marker="star", hollow=True, label="truth", side=(-0.7, 0.7))
    responses.line("true_response", "truth", width=3.5, dash="dotted", label="truth", at=0.9)

    record = Plot("record", "The start of one record", "The measured input and output against time.")
    record.line("input", "muted", width=1.5, label="input u", at=0.75)
    record.line("output", "data", width=2.5, label="output y", at=0.15)
    record.dots("lit", "residual", size=16, hollow=True, label="y[{sample}]")

    matrix = Plot(
        "matrix",
        "Its matrix, y[{sample}] lit",
        "The data matrix, in which one sample repeats along a diagonal.",
    )
    matrix.tiles("matrix", "structured", negative="other")
    matrix.line("lit_cells", "residual", width=5)
    return [clouds, near, responses, record, matrix]
