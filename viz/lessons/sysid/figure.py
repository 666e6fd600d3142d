from lsqlab.viz.drawing import Plot

METHODS = {
    "ls": ("ols", "least squares", "square", ""),
    "tls": ("tls", "TLS", "triangle", "tls"),
    "structured": ("structured", "structured TLS", "circle", "structured"),
}


def _comparison() -> list[Plot]:
    strips = Plot(
        "strips",
        "Estimates from 16 experiments",
        "Sixteen estimates of 𝑥₁ by each of three methods, beside its true value.",
        grid="",
    )
    responses = Plot(
        "responses",
        "Step responses{unstable}",
        "How each method's models, and the true system, respond when the input is switched on.",
        grid="",
    )
    strips.line("true_a1", "truth", width=2, dash="dashed", label="truth", at=0.97)
    for method, (role, label, marker, layer) in METHODS.items():
        strips.dots(f"{method}_strip", role, size=11, marker=marker, alpha=0.7, layer=layer, subject=True)
        strips.note(f"{method}_name", role, label, side=(-0.8, -0.6), layer=layer)
        responses.line(f"{method}_responses", role, width=2, alpha=0.55, layer=layer)
        truth = "" if layer else "truth"
        responses.line(f"{method}_truth", "truth", width=2, dash="dashed", label=truth, at=0.3, layer=layer)
    strips.arrows("bias", "ols", width=3)
    strips.note("bias_name", "ols", "bias", side=(0, -1))
    return [strips, responses]


def _clouds() -> list[Plot]:
    clouds = Plot(
        "clouds", "16 experiments, fitted 3 ways", "Clouds of estimated parameters round the true ones."
    )
    near = Plot("near", "Close to the truth", "The two TLS clouds, enlarged. The structured one is tighter.")
    for method, (role, label, marker, layer) in METHODS.items():
        pin = "pinned" if method == "structured" else ""
        clouds.dots(
            method,
            role,
            size=10,
            marker=marker,
            alpha=0.6,
            label=label,
            side=(0.7, -0.7),
            layer=layer,
            subject=True,
        )
        if method != "ls":
            near.dots(
                method, role, size=10, marker=marker, alpha=0.6, pin=pin, layer=layer, subject=bool(pin)
            )
    for plot in (clouds, near):
        plot.dots("truth", "truth", size=26, marker="star", hollow=True, label="truth", side=(-0.7, 0.7))
    return [clouds, near]


def _record() -> list[Plot]:
    record = Plot("record", "One noisy experiment", "The measured input and output against time.")
    record.line("input", "muted", width=1.5, label="input", at=0.75, subject=True)
    record.line("output", "data", width=2.5, label="output", at=0.15, subject=True)
    record.dots("lit", "residual", size=16, hollow=True, label="out[{sample}]", layer="record")

    matrix = Plot(
        "matrix",
        "Its equations: a Toeplitz matrix",
        "The data matrix, in which one sample repeats along a diagonal.",
        grid="",
    )
    matrix.tiles("matrix", "structured", negative="other")
    matrix.note("entries", "data", "{#}", decimals=2, side=(0, 0))
    matrix.line("lit_cells", "residual", width=4)
    return [record, matrix]


def plots() -> list[Plot]:
    return [*_comparison(), *_clouds(), *_record()]
