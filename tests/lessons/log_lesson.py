"""An own lesson with log axes."""

FILES = {
    "model.py": """
from lsqlab.viz.kit import Axis, Lesson, Pane, Points, Scene, Slider, level, short, xy

class Model(Lesson):
    size = Slider(0.014, bounds=(1e-6, 1), log=True)
    place = Points(((2, 0.001),), fixed=1)

    def scene(self):
        up = Axis(1e-6, 1, log=True, ticks={0.001: "small", 1: "one"})
        return Scene({"logs": Pane(Axis(1, 100, log=True), up), "half": Pane(Axis(0, 100), up)})

    def fill(self, frame):
        frame.marks |= {"dot": xy(10, self.size), "gaps": xy(10, [0, -1, 0.1]), "floor": level(self.size)}
        frame.marks["place"] = xy(*self.place[0])
        frame.readouts["height"] = short(self.place[0][1])
""",
    "figure.py": """
from lsqlab.viz.drawing import Plot

def plots():
    logs, half = Plot("logs", "Logs", ""), Plot("half", "Half", "")
    logs.dots("dot", "ridge")
    logs.dots("place", "data", handles="place")
    logs.line("gaps", "data")
    logs.dots("still", "data", fixed={"x": [100, 10], "y": [0.01, 0]})
    for plot in (logs, half):
        plot.line("floor", "ols")
    return [logs, half]
""",
    "lesson.toml": """
title = "Logs"
headline = "Logs"
lead = "Move it."
readouts = [{ name = "height", label = "Height" }]
presets.one = { title = "One", tabulate = ["size"] }
views.main = { title = "Main", layout = ["logs half"] }

[[questions]]
id = "where"
hide = ["ridge"]
text = "Where is the dot?"
answer = { guess = "dot" }
""",
}


def write(folder, old="", new=""):
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    return folder
